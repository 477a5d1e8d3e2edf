package windows

import (
	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/node/spec"
)

// refuse reports each property that Windows cannot honour, in any mode or in this one.
func refuse(n *spec.Node, f *report.Findings) {
	eksJoins := report.Marked("in {Mode} Managed, EKS calls Start-EKSBootstrap.ps1 itself, after your user data")
	pinAMI := report.Marked("pin an AMI in the launch template and use {Mode} ManagedCustomAmi")
	managed := n.Mode == spec.Managed
	for _, rule := range []struct {
		applies      bool
		at           report.Path
		message, fix string
	}{
		{
			n.Cluster.IPv6(), "Cluster.ServiceCidr",
			"EKS does not support Windows nodes in an IPv6 cluster", "use an IPv4 cluster, or a Linux family",
		},
		{
			n.Cluster.Outpost, "Cluster.Outpost", "Start-EKSBootstrap.ps1 cannot join a local cluster on an Outpost",
			report.Marked("use {AmiFamily} AL2023"),
		},
		{
			n.Containerd.Config != "", "Containerd.Config", "the Windows image has no way to merge containerd settings",
			report.Marked(`use {RegistryMirrors}, or edit $env:ProgramFiles\containerd\config.toml in {BeforeJoin}`),
		},
		{
			n.InstanceStore != "", "InstanceStore", "the Windows image cannot put pods on local disks",
			report.Marked("prepare them in {BeforeJoin}, with New-StoragePool or Initialize-Disk"),
		},
		{
			len(n.Units) > 0, "Units", "Windows has no systemd",
			report.Marked("call New-Service or Register-ScheduledTask in {BeforeJoin}"),
		},
		{
			len(n.Volumes) > 0, "Volumes", "this supports only Linux devices and filesystems",
			report.Marked("call Initialize-Disk, New-Partition and Format-Volume in {BeforeJoin}"),
		},
		{len(n.Sysctl) > 0, "Sysctl", "Windows has no sysctl", report.Marked("set the registry or call netsh in {BeforeJoin}")},

		{managed && len(n.Labels) > 0, "Labels", eksJoins, "set the labels on the node group, or " + pinAMI},
		{managed && len(n.InstanceLabels) > 0, "InstanceLabels", eksJoins, pinAMI},
		{managed && len(n.Taints) > 0, "Taints", eksJoins, "set the taints on the node group, or " + pinAMI},
		{managed && len(n.Kubelet.Config) > 0 && n.Has("Kubelet.Config"), "Kubelet.Config", eksJoins, pinAMI},
		{managed && len(n.Kubelet.Flags) > 0, "Kubelet.Flags", eksJoins, pinAMI},
		{managed && n.MaxPods != nil, "MaxPods", eksJoins, pinAMI},
		{managed && len(n.BootstrapArgs) > 0, "BootstrapArgs", eksJoins, pinAMI},
		{managed && len(n.AfterJoin) > 0, "AfterJoin", eksJoins, pinAMI},
	} {
		if rule.applies {
			f.Error(rule.at, rule.message, rule.fix)
		}
	}
}
