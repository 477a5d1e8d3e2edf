package windows

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/format/rule"
	"github.com/nodeuserdata/nodeuserdata/internal/format/shell"
	"github.com/nodeuserdata/nodeuserdata/internal/node/kubelet"
	"github.com/nodeuserdata/nodeuserdata/internal/node/spec"
)

const (
	// dropInFolder has forward slashes and no spaces, because it is pasted into a service's command line.
	dropInFolder = "C:/ProgramData/kubernetes/kubelet.conf.d"
	// dropInsSince is the first minor version whose kubelet reads --config-dir unasked.
	dropInsSince = 30
)

// bootstrap ends with the call of Start-EKSBootstrap.ps1. Given the endpoint and the CA, it calls no EKS API.
func bootstrap(n *spec.Node, settings kubelet.Settings, f *report.Findings) []string {
	effective := settings.Effective()
	flags, rest := kubelet.AsFlags(settings.Config)

	// Windows pods get their resolver from the CNI config, which the script writes from this parameter alone.
	dns := n.Cluster.DNS()
	if addresses, _ := effective.Get("clusterDNS").([]any); len(addresses) > 0 {
		dns = fmt.Sprint(addresses[0])
	}
	settings.Flags = slices.DeleteFunc(append(flags, settings.Flags...), func(flag string) bool { return flag == "--cluster-dns="+dns })

	lines := readInstanceLabels(n)
	if len(rest) > 0 {
		lines = append(lines, dropIn(rest, settings.Flags, n.Cluster.KubeletVersion(), f))
		settings.Flags = append(settings.Flags, "--config-dir="+dropInFolder)
	}
	call := []string{`& "$env:ProgramFiles\Amazon\EKS\Start-EKSBootstrap.ps1"`}
	for _, parameter := range [][2]string{
		{"EKSClusterName", n.Cluster.Name},
		{"APIServerEndpoint", n.Cluster.Endpoint},
		{"Base64ClusterCA", n.Cluster.CertificateAuthority},
		{"ServiceCIDR", n.Cluster.ServiceCidr},
		{"DNSClusterIP", dns},
	} {
		if parameter[1] != "" {
			call = append(call, "-"+parameter[0], shell.QuotePowerShell(parameter[1]))
		}
	}
	call = append(call, kubeletExtraArgs(n, settings.Args())...)
	return append(lines, strings.Join(call, " ")+bootstrapArgs(n, f))
}

// dropIn carries the fields that have no flag. The script writes the main config file itself, and takes no input for it.
func dropIn(config kubelet.Config, flags []string, version kubelet.Version, f *report.Findings) string {
	const at = "Kubelet.Config"
	if version.Minor > 0 && version.Minor < dropInsSince {
		tell := f.Error
		if version.LookedUp {
			tell = f.Reporter(rule.WindowsKubeletTooOld)
		}
		tell(at, fmt.Sprintf("a field here has no matching flag, and Windows supports such fields only from Kubernetes 1.%d",
			dropInsSince),
			"upgrade the cluster, or use only fields that have a flag")
	}
	if slices.ContainsFunc(flags, func(flag string) bool { return strings.HasPrefix(flag, "--config-dir=") }) {
		f.Error(at, report.Marked("a field here has no matching flag, so it needs --config-dir, but {Kubelet.Flags} already sets that flag"),
			report.Marked("remove the flag, or move the field into your own folder with {Files}"))
	}
	config["apiVersion"], config["kind"] = "kubelet.config.k8s.io/v1beta1", "KubeletConfiguration"
	text, err := json.Marshal(config)
	if err != nil {
		f.Error(at, "this cannot be written as JSON", "remove numbers that are not finite")
	}
	return writeText(shell.QuotePowerShell(dropInFolder+"/50-user-data.conf"), string(text))
}
