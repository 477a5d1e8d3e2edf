package hybrid

import (
	"slices"
	"strings"

	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/format/rule"
	"github.com/nodeuserdata/nodeuserdata/internal/node/render/host"
	"github.com/nodeuserdata/nodeuserdata/internal/node/render/nodeconfig"
	"github.com/nodeuserdata/nodeuserdata/internal/node/spec"
)

// refuse reports what the hybrid nodeadm would stop at or ignore. config holds UserData's fields only, so far.
func refuse(n *spec.Node, config *nodeconfig.Config, f *report.Findings) {
	const (
		noDisks  = "nodeadm does not set up local disks on a hybrid node"
		override = "--hostname-override"
	)
	oneOnly := report.Marked("{Hybrid} already sets a different credential source, and nodeadm allows only one")
	ssm := n.Hybrid.Ssm
	for _, refusal := range []struct {
		applies      bool
		at           report.Path
		message, fix string
	}{
		// A looked-up version would change the bytes under a running stack.
		{
			!n.Has("Cluster.Version"), "Cluster.Version",
			"nodeadm install needs to know which kubelet version to download", `give the cluster's version, such as "1.34"`,
		},
		{n.InstanceStore != "", "InstanceStore", noDisks, report.Marked("name the disks in {Volumes}")},
		{len(n.BootstrapArgs) > 0, "BootstrapArgs", "a hybrid node has no bootstrap script", report.Marked("use {Kubelet}, {Containerd}, or a NodeConfig in {UserData}")},
		{
			slices.ContainsFunc(config.Kubelet.Flags, func(flag string) bool { return strings.HasPrefix(flag, override+"=") }),
			host.FlagSource(n, override), "a hybrid node takes its name from its credentials, and nodeadm refuses " + override,
			report.Marked("remove the flag; with IAM Roles Anywhere, set {NodeName}"),
		},
		{config.Get("instance.localStorage") != nil, "UserData.spec.instance.localStorage", noDisks, report.Marked("name the disks in {Volumes}")},
		{
			config.Get("cluster.enableOutpost") == true, "UserData.spec.cluster.enableOutpost",
			"a local cluster on an Outpost does not support hybrid nodes", "remove it",
		},
		{ssm == nil && config.Get("hybrid.ssm") != nil, "UserData.spec.hybrid.ssm", oneOnly, report.Marked("remove it, or move it to {Hybrid.Ssm}")},
		{ssm != nil && config.Get("hybrid.iamRolesAnywhere") != nil, "UserData.spec.hybrid.iamRolesAnywhere", oneOnly, report.Marked("remove it, or move it to {Hybrid.IamRolesAnywhere}")},
		{
			ssm != nil && ssm.ActivationCodeFile != "" && config.Get("hybrid.ssm.activationCode") != nil,
			"UserData.spec.hybrid.ssm.activationCode", oneOnly, "remove it, so that the code stays out of the user data",
		},
	} {
		if refusal.applies {
			f.Error(refusal.at, refusal.message, refusal.fix)
		}
	}
	if n.Cluster.IPv6() {
		f.Report(rule.HybridIPv6, "Cluster.ServiceCidr",
			"hybrid nodes are designed for IPv4 clusters", "check that EKS supports them in an IPv6 cluster")
	}
}
