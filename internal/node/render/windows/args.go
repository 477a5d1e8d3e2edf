package windows

import (
	"slices"
	"strings"

	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/format/rule"
	"github.com/nodeuserdata/nodeuserdata/internal/format/shell"
	"github.com/nodeuserdata/nodeuserdata/internal/node/spec"
)

const listParameter = "ExcludedSnatCIDRs"

// parameter is one of Start-EKSBootstrap.ps1's.
type parameter struct {
	name string
	// property names what sets it, if we pass it ourselves. PowerShell refuses a parameter that is given twice.
	property string
	isSwitch bool
}

var parameters = [...]parameter{
	{name: "EKSClusterName", property: report.Mention("Cluster.Name")},
	{name: "APIServerEndpoint", property: report.Mention("Cluster.Endpoint")},
	{name: "Base64ClusterCA", property: report.Mention("Cluster.CertificateAuthority")},
	{name: "ServiceCIDR", property: report.Mention("Cluster.ServiceCidr")},
	{name: "DNSClusterIP", property: report.Marked("clusterDNS in {Kubelet.Config}")},
	{name: "KubeletExtraArgs", property: report.Marked("{Labels}, {Taints} and {Kubelet}")},
	{name: "KubeProxyExtraArgs"},
	{name: listParameter},
	{name: "Endpoint"},
	{name: "ContainerRuntime"},
	{name: "Verbose", isSwitch: true},
}

// bootstrapArgs writes names bare, since PowerShell takes a quoted '-Name' for a value, and quotes every value.
func bootstrapArgs(n *spec.Node, f *report.Findings) string {
	var call strings.Builder
	seen := map[string]bool{}
	for i := 0; i < len(n.BootstrapArgs); i++ {
		word, at := strings.TrimSpace(n.BootstrapArgs[i]), report.Path("BootstrapArgs").Index(i)
		hasValue := i+1 < len(n.BootstrapArgs) && !isName(n.BootstrapArgs[i+1])
		p, known := findParameter(word)
		switch {
		case strings.HasPrefix(word, "--"):
			f.Error(at, "this is an option in the style of bootstrap.sh", report.Marked("give a PowerShell parameter, such as -KubeProxyExtraArgs; kubelet flags belong in {Kubelet.Flags}"))
		case !isName(word):
			f.Error(at, "this value has no parameter name before it", "give -Name and its value as two items")
		case p.property != "":
			f.Error(at, "-"+p.name+" is already passed", "use "+p.property)
		case seen[strings.ToLower(p.name)]:
			f.Error(at, word+" is given twice", "keep one, with its values joined")
		case !known:
			f.Report(rule.UnknownBootstrapArgument, at,
				"the EKS image's Start-EKSBootstrap.ps1 is not known to take "+report.Quote(word)+", and fails on an unknown parameter",
				"use -KubeProxyExtraArgs, -ExcludedSnatCIDRs, -Endpoint or -ContainerRuntime, unless your image adds it")
		case p.isSwitch:
			hasValue = false
		case !hasValue:
			f.Error(at, word+" needs a value", "give it as the next item")
		}
		seen[strings.ToLower(p.name)] = true
		call.WriteString(" -" + p.name)
		if hasValue {
			i++
			call.WriteString(" " + p.quote(n.BootstrapArgs[i]))
		}
	}
	return call.String()
}

// findParameter matches as PowerShell does: in any letter case, and by the start of a name.
func findParameter(word string) (p parameter, known bool) {
	name := strings.TrimPrefix(word, "-")
	i := slices.IndexFunc(parameters[:], func(p parameter) bool {
		return strings.HasPrefix(strings.ToLower(p.name), strings.ToLower(name))
	})
	if i < 0 {
		return parameter{name: name}, false
	}
	return parameters[i], true
}

func (p parameter) quote(value string) string {
	if p.name != listParameter {
		return shell.QuotePowerShell(value)
	}
	items := strings.Split(value, ",")
	for i, item := range items {
		items[i] = shell.QuotePowerShell(strings.TrimSpace(item))
	}
	return strings.Join(items, ",")
}

func isName(word string) bool {
	const letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
	name, dashed := strings.CutPrefix(strings.TrimSpace(word), "-")
	return dashed && name != "" && strings.Contains(letters, name[:1]) && strings.Trim(name, letters+"0123456789") == ""
}
