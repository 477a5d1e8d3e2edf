package spec

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/nodeuserdata/nodeuserdata/internal/format/bind"
	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/format/rule"
	"github.com/nodeuserdata/nodeuserdata/internal/node/kubelet"
)

// labelPaths are the instance metadata paths that are known to give a valid label value, besides those below labelFolders.
var (
	labelPaths = []string{
		"ami-id", "ami-launch-index", "autoscaling/target-lifecycle-state", "hostname", "instance-id", "instance-life-cycle",
		"instance-type", "local-hostname", "local-ipv4", "placement/availability-zone", "placement/availability-zone-id",
		"placement/group-name", "placement/host-id", "placement/partition-number", "placement/region", "public-hostname",
		"public-ipv4", "reservation-id", "services/domain", "services/partition", "system",
	}
	labelFolders = []string{"tags/instance/", "network/interfaces/macs/"}
)

// InstanceLabelKeys returns the keys of InstanceLabels, sorted.
func (n *Node) InstanceLabelKeys() []string {
	return slices.Sorted(maps.Keys(n.InstanceLabels))
}

func (n *Node) checkInstanceLabels(f *report.Findings) {
	if len(n.InstanceLabels) > 0 && n.Hybrid != nil {
		f.Error("InstanceLabels", "a hybrid host has no EC2 instance metadata", report.Marked("give the values in {Labels}"))
	}
	for _, key := range n.InstanceLabelKeys() {
		at := report.Path("InstanceLabels").Key(key)
		kubelet.CheckLabelKey(key, at, f)
		checkMetadataPath(n.InstanceLabels[key], at, f)
	}
}

func checkMetadataPath(name string, at report.Path, f *report.Findings) {
	inFolder := func(folder string) bool { return strings.HasPrefix(name, folder) }
	switch {
	case !madeOf(name, alphanumeric+"/-_.:+=,@") || path.Clean("/"+name) != "/"+name || strings.Contains(name, "meta-data/"):
		f.Error(at, report.Quote(name)+" is not an instance metadata path",
			"give what follows /latest/meta-data/, such as placement/availability-zone-id")
	case !slices.Contains(labelPaths, name) && !slices.ContainsFunc(labelFolders, inFolder):
		f.Report(rule.UnknownMetadataPath, at,
			report.Quote(name)+" may not return a valid label value, and then the node does not join",
			bind.Suggest(name, labelPaths))
	}
}

// CheckLabelsSetTwice reports each key of InstanceLabels that has a fixed value too, from any source.
func (n *Node) CheckLabelsSetTwice(fixed map[string]string, f *report.Findings) {
	for _, key := range n.InstanceLabelKeys() {
		if _, found := fixed[key]; found {
			f.Error(report.Path("InstanceLabels").Key(key), "this label is also set to a fixed value", "keep one of the two")
		}
	}
}
