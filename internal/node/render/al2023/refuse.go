package al2023

import (
	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/format/rule"
	"github.com/nodeuserdata/nodeuserdata/internal/node/render/host"
	"github.com/nodeuserdata/nodeuserdata/internal/node/render/nodeconfig"
	"github.com/nodeuserdata/nodeuserdata/internal/node/spec"
)

// refuse reports what this image cannot honour.
func refuse(n *spec.Node, config *nodeconfig.Config, f *report.Findings) {
	if len(n.BootstrapArgs) > 0 {
		f.Error("BootstrapArgs", "AL2023 has no bootstrap.sh", report.Marked("use {Kubelet}, {InstanceStore} or {Containerd}, or a NodeConfig in {UserData}"))
	}
	if n.Mode == spec.Managed && len(config.Kubelet.Taints) > 0 {
		f.Error(host.TaintSource(n), "taints in user data would replace the node group's own", "set them on the node group")
	}
	if config.Get("cluster.enableOutpost") == true && config.Get("cluster.id") == nil && !n.Cluster.Outpost {
		f.Error("UserData.spec.cluster.enableOutpost",
			"nodeadm needs the cluster's ID for this setting", report.Marked("remove it, and set {Cluster.Outpost}"))
	}
	if config.Get("kubelet.maxPodsExpression") != nil && config.Kubelet.Effective()["maxPods"] != nil {
		f.Report(rule.MaxPodsExpressionUnused, "UserData.spec.kubelet.maxPodsExpression",
			"maxPods is also set, so this is ignored", "keep one of the two")
	}
}
