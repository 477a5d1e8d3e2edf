package bootstrapsh

import (
	"slices"

	"github.com/nodeuserdata/nodeuserdata/internal/format/mime"
	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/format/rule"
	"github.com/nodeuserdata/nodeuserdata/internal/node/kubelet"
	"github.com/nodeuserdata/nodeuserdata/internal/node/render/host"
	"github.com/nodeuserdata/nodeuserdata/internal/node/spec"
)

// refuse reports what these images cannot honour in any mode.
func refuse(n *spec.Node, userParts []mime.Part, f *report.Findings) {
	if n.AmiFamily == spec.AL2 {
		f.Report(rule.AL2EndOfLife, "AmiFamily",
			"AL2 AMIs are not published after Kubernetes 1.32, and get no more patches", "move to AL2023 or Bottlerocket")
	}
	if slices.ContainsFunc(userParts, func(part mime.Part) bool { return part.Type == mime.NodeConfig }) {
		f.Error("UserData", "this contains a NodeConfig, which "+string(n.AmiFamily)+" cannot read, because it has no nodeadm",
			report.Marked("move its settings to {Kubelet}, {Labels} and {Taints}, or use {AmiFamily} AL2023"))
	}
	if n.AmiFamily == spec.Ubuntu {
		refuseUbuntu(n, f)
	}
}

// refuseManaged reports what needs a bootstrap.sh call of our own.
func refuseManaged(n *spec.Node, settings kubelet.Settings, f *report.Findings) {
	cause := report.Marked("this needs bootstrap.sh arguments, but in {Mode} Managed EKS calls bootstrap.sh itself")
	pin := report.Marked("pin an AMI and use {Mode} ManagedCustomAmi")
	if len(settings.Labels) > 0 {
		f.Error(host.LabelSource(n), cause, "set them on the node group, or "+pin)
	}
	if len(settings.Taints) > 0 {
		f.Error(host.TaintSource(n), cause, "set them on the node group, or "+pin)
	}
	for at, set := range map[report.Path]bool{
		"Kubelet.Flags": len(settings.Flags) > 0, argumentsAt: len(n.BootstrapArgs) > 0,
		"AfterJoin": len(n.AfterJoin) > 0, "MaxPods": n.MaxPods != nil, "InstanceLabels": len(n.InstanceLabels) > 0,
	} {
		if set {
			f.Error(at, cause, pin)
		}
	}
	if n.Proxy != nil {
		f.Report(rule.ManagedBootstrapWithoutProxy, "Proxy",
			"EKS calls bootstrap.sh without the proxy, and the script must reach EC2 to get the node's name",
			"give the VPC an EC2 endpoint, or "+pin)
	}
	for _, field := range overwritten(n) {
		if settings.Config.Get(field) != nil && (field != "maxPods" || n.MaxPods == nil) {
			f.Error(report.Path("Kubelet.Config").Join(report.Path(field)), "EKS calls bootstrap.sh, which overwrites this", pin)
		}
	}
}
