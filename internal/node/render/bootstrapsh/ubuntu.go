package bootstrapsh

import (
	"fmt"
	"strings"

	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/format/rule"
	"github.com/nodeuserdata/nodeuserdata/internal/node/spec"
)

// snapSettings are the fields that Ubuntu's bootstrap.sh gives the kubelet's snap as flags, which beat the config file.
var snapSettings = []string{
	"address", "authentication.anonymous.enabled", "authentication.webhook.enabled", "authentication.x509.clientCAFile",
	"authorization.mode", "clusterDomain", "registerNode", "resolvConf",
}

// refuseUbuntu reports what Canonical's image cannot honour, or is not known to.
func refuseUbuntu(n *spec.Node, f *report.Findings) {
	if n.InstanceStore != "" {
		f.Error("InstanceStore", "Ubuntu's bootstrap.sh is not known to set up local disks",
			report.Marked("set them up in {BeforeJoin}, or use AL2023 or Bottlerocket"))
	}
	if n.Cluster.Outpost {
		f.Error("Cluster.Outpost", "Ubuntu's bootstrap.sh is not known to join a local cluster on an Outpost", "use AL2023")
	}
	if n.Cluster.IPv6() && n.Kubelet.Config["clusterDNS"] != nil {
		f.Report(rule.UbuntuReplacesClusterDNS, "Kubelet.Config.clusterDNS",
			"in an IPv6 cluster, some releases of Ubuntu's bootstrap.sh replace this with an address from the service CIDR",
			"check it on a node, or use AL2023")
	}
	for i, unit := range n.Units {
		if unit.Name == "kubelet.service" {
			f.Error(report.Path("Units").Index(i).Field("Name"),
				"Ubuntu's image runs the kubelet from a snap, and has no kubelet.service", "write "+n.KubeletUnit())
		}
	}
}

// refuseSnapUnsafe guards the shell that the snap's wrapper reads the kubelet's flags with.
func refuseSnapUnsafe(flags []string, at report.Path, fix string, f *report.Findings) {
	for _, flag := range flags {
		if i := strings.IndexAny(flag, "<>|&;()$`"); i >= 0 {
			name, _, _ := strings.Cut(flag, "=")
			f.Error(at, fmt.Sprintf("on Ubuntu, a shell would treat the %c in %s as a special character", flag[i], name), fix)
		}
	}
}
