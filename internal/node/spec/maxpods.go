package spec

import (
	"math"
	"strings"

	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/format/rule"
	"github.com/nodeuserdata/nodeuserdata/internal/node/kubelet"
)

// MaxPods holds the inputs for computing how many pods the VPC CNI has addresses for.
type MaxPods struct {
	InstanceTypes    []string `json:"InstanceTypes" required:"true" doc:"The pool's instance types. The type that fits the fewest pods sets the limit."`
	PrefixDelegation bool     `json:"PrefixDelegation" doc:"Whether the VPC CNI uses prefix delegation. Also set it for an IPv6 cluster."`
	CustomNetworking bool     `json:"CustomNetworking" doc:"Whether the VPC CNI uses custom networking, so that pods do not use the primary network interface."`
}

const instanceTypesAt report.Path = "MaxPods.InstanceTypes"

func (n *Node) checkMaxPods(f *report.Findings) {
	if n.MaxPods == nil {
		return
	}
	if len(n.MaxPods.InstanceTypes) == 0 {
		f.Error(instanceTypesAt, "the list is empty", "name each instance type of the pool")
	}
	for i, name := range n.MaxPods.InstanceTypes {
		if !madeOf(name, lowerCase+digits+".-") || strings.Count(name, ".") != 1 {
			f.Error(instanceTypesAt.Index(i), report.Quote(name)+" is not an instance type", "write it in lower case, such as m7i.large")
		}
	}
	if n.MaxPods.CustomNetworking && n.AmiFamily == Windows {
		f.Error("MaxPods.CustomNetworking", "Windows nodes do not support custom networking", "remove it")
	}
	_, fixed := n.Kubelet.Config["maxPods"]
	for _, flag := range n.Kubelet.Flags {
		fixed = fixed || strings.HasPrefix(flag, "--max-pods")
	}
	if fixed && n.Known("Kubelet.Config.maxPods") {
		f.Error("MaxPods", report.Marked("{Kubelet} already sets the number of pods"), report.Marked("keep either {MaxPods}, or maxPods in {Kubelet.Config}"))
	}
}

func (m *MaxPods) count(family Family, types map[string]InstanceType, f *report.Findings) int {
	fewest := math.MaxInt32
	for i, name := range m.InstanceTypes {
		t, found := types[name]
		if !found {
			f.Error(instanceTypesAt.Index(i), "EC2 has no instance type "+report.Quote(name)+" in this region", "check its spelling")
			continue
		}
		if m.PrefixDelegation && !t.Nitro {
			f.Report(rule.PrefixesNeedNitro, instanceTypesAt.Index(i),
				name+" is not a Nitro type, so it cannot use prefix delegation and lowers maxPods", "use Nitro types only")
		}
		fewest = min(fewest, m.pods(family, t))
	}
	return fewest
}

func (m *MaxPods) pods(family Family, t InstanceType) int {
	network := kubelet.Network{
		VCPUs: t.VCPUs, Interfaces: t.Interfaces, AddressesPerInterface: t.AddressesPerInterface,
		Prefixes: m.PrefixDelegation && t.Nitro, CustomNetworking: m.CustomNetworking,
	}
	if family != Windows {
		return kubelet.MaxPods(network)
	}
	// Windows uses one interface, and runs none of the two host-network pods that the Linux count adds.
	network.Interfaces = 1
	addresses := t.AddressesPerInterface - 1
	if network.Prefixes {
		addresses *= 16
	}
	return min(addresses, kubelet.MaxPods(network))
}
