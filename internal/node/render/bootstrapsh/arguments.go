package bootstrapsh

import (
	"cmp"
	"slices"
	"strings"

	"github.com/nodeuserdata/nodeuserdata/internal/format/bind"
	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/format/rule"
	"github.com/nodeuserdata/nodeuserdata/internal/node/spec"
)

const argumentsAt report.Path = "BootstrapArgs"

// The options of AL2's bootstrap.sh. Each takes one value.
var (
	booleanOptions = []string{"--enable-docker-bridge", "--enable-local-outpost", "--mount-bpf-fs", "--use-max-pods"}
	textOptions    = []string{
		"--apiserver-endpoint", "--aws-api-retry-attempts", "--b64-cluster-ca", "--cluster-id", "--container-runtime",
		"--containerd-config-file", "--dns-cluster-ip", "--docker-config-json", "--ip-family", "--kubelet-extra-args", "--local-disks",
		"--pause-container-account", "--pause-container-version", "--service-ipv4-cidr", "--service-ipv6-cidr",
	}
)

// option is one that we pass. from is the property behind it, or "" for a default that BootstrapArgs may replace.
type option struct {
	name, value, from string
}

// arguments gives the words that follow the cluster's name.
func arguments(n *spec.Node, plan kubeletPlan, f *report.Findings) []string {
	given := readArguments(n, f)
	var words []string
	for _, own := range ownOptions(n, plan) {
		i, repeated := given[own.name]
		switch {
		case !repeated:
			words = append(words, own.name, own.value)
		case own.from != "" && n.BootstrapArgs[i+1] != own.value:
			f.Error(argumentsAt.Index(i), own.name+" conflicts with "+own.from+", and would replace it", "set it in "+own.from+" only")
		}
	}
	if i, replaces := given["--containerd-config-file"]; replaces && n.Containerd.Config != "" {
		f.Error(argumentsAt.Index(i), report.Marked("this file would replace {Containerd.Config}"), "keep one of the two")
	}
	return append(words, n.BootstrapArgs...)
}

// ownOptions always gives the DNS address and the IP family: with an endpoint and a CA the script
// asks EKS nothing, and would guess both.
func ownOptions(n *spec.Node, plan kubeletPlan) []option {
	c := n.Cluster
	options := []option{
		{"--apiserver-endpoint", c.Endpoint, "Cluster.Endpoint"},
		{"--b64-cluster-ca", c.CertificateAuthority, "Cluster.CertificateAuthority"},
		{"--dns-cluster-ip", cmp.Or(strings.Join(plan.dns, ","), c.DNS()), ""},
		{"--ip-family", "ipv4", ""},
	}
	if len(plan.dns) > 0 {
		options[2].from = "Kubelet.Config.clusterDNS"
	}
	if n.Has("Cluster.ServiceCidr") && n.Known("Cluster.ServiceCidr") {
		options[3].from = "Cluster.ServiceCidr"
	}
	if c.IPv6() {
		options[3].value = "ipv6"
		options = append(options, option{"--service-ipv6-cidr", c.ServiceCidr, "Cluster.ServiceCidr"})
	}
	if c.Outpost {
		options = append(options, option{"--enable-local-outpost", "true", "Cluster.Outpost"}, option{"--cluster-id", c.ID, "Cluster.Id"})
	}
	if n.InstanceStore != "" {
		options = append(options, option{"--local-disks", localDisks(n), "InstanceStore"})
	}
	if plan.setsMaxPods {
		options = append(options, option{"--use-max-pods", "false", "Kubelet.Config.maxPods"})
	}
	if len(plan.flags) > 0 {
		options = append(options, option{"--kubelet-extra-args", strings.Join(plan.flags, " "), "Kubelet.Flags"})
	}
	return options
}

func localDisks(n *spec.Node) string {
	return strings.ToLower(n.InstanceStore)
}

// readArguments gives the index of each option that has its value. The script takes any word that
// it does not know as a stray positional argument and says nothing, so each is checked here.
func readArguments(n *spec.Node, f *report.Findings) map[string]int {
	given, words := map[string]int{}, n.BootstrapArgs
	known := slices.Concat(booleanOptions, textOptions)
	for i := 0; i < len(words); i++ {
		at, name := argumentsAt.Index(i), words[i]
		hasValue := i+1 < len(words) && (!strings.HasPrefix(words[i+1], "--") || name == "--kubelet-extra-args")
		if cut := strings.IndexAny(name, "= "); cut > 0 && strings.HasPrefix(name, "--") {
			f.Error(at,
				"bootstrap.sh needs an option and its value as separate arguments", "give "+name[:cut]+" and its value as two items")
			continue
		}
		switch {
		case !n.Known(at):
		case !strings.HasPrefix(name, "--"):
			f.Error(at,
				"this value has no option before it, so bootstrap.sh would ignore it", "give an option such as --container-runtime, then its value")
			continue
		case !slices.Contains(known, name):
			f.Report(rule.UnknownBootstrapArgument, at,
				"the EKS image's bootstrap.sh ignores "+report.Quote(name), bind.Suggest(name, known))
		case !hasValue:
			f.Error(at, name+" needs a value", "give it as the next item, such as true for a switch")
		case name == "--kubelet-extra-args":
			f.Error(at, "this would replace the kubelet's other flags, labels and taints", report.Marked("give each flag in {Kubelet.Flags}"))
		case slices.Contains(booleanOptions, name) && words[i+1] != "true" && words[i+1] != "false":
			f.Error(argumentsAt.Index(i+1), name+" takes true or false", report.Marked("use one of them; a number of pods goes in {Kubelet.Config.maxPods}"))
		case name == "--container-runtime" && words[i+1] != "containerd" && !hasDocker(n):
			f.Error(argumentsAt.Index(i+1),
				"from Kubernetes 1.24, bootstrap.sh fails unless the runtime is containerd", report.Marked("remove the option, or set {Cluster.Version} if the cluster is older"))
		default:
			given[name] = i
		}
		if hasValue {
			i++
		}
	}
	return given
}

func hasDocker(n *spec.Node) bool {
	version := n.Cluster.KubeletVersion()
	return version.Minor > 0 && version.Minor < 24 && !version.LookedUp || !n.Known("Cluster.Version")
}
