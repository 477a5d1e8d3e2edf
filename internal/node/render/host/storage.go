package host

import (
	"slices"
	"strings"

	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/format/rule"
	"github.com/nodeuserdata/nodeuserdata/internal/node/spec"
)

// ImportPause has AL2023's kubelet start only once containerd has the pause image. The image keeps that in
// containerd's default folder, which a volume or another root can hide. root is "" for the default.
func (s *Script) ImportPause(root string) {
	moved := root != "" && strings.TrimSuffix(root, "/") != spec.ContainerdRoot
	covered := slices.ContainsFunc(s.n.Volumes, func(v spec.Volume) bool {
		return v.Holds(spec.ContainerdRoot) || spec.Volume{Path: spec.ContainerdRoot}.Holds(v.Path)
	})
	if !s.n.Uses(spec.PauseImport) || !moved && !covered {
		return
	}
	s.Step("pause image", func() {
		s.runBefore("kubelet.service", "import-pause.sh")
		for _, volume := range s.n.Volumes {
			if moved && volume.Holds(root) {
				s.DropIn("containerd.service", "root.conf", "[Unit]\nRequiresMountsFor="+volume.Path)
			}
		}
	})
}

// RebuildInstanceStore lets nodeadm rebuild the instance store's RAID array after a stop, when a striped volume also
// exists. strategy is nodeadm's strategy for the local disks.
func (s *Script) RebuildInstanceStore(strategy string, f *report.Findings) {
	stripe := slices.IndexFunc(s.n.Volumes, isStriped)
	switch {
	case stripe < 0 || !strings.HasPrefix(strategy, "RAID"):
	case s.n.Uses(spec.InstanceStoreRebuild):
		s.Step("InstanceStore", func() { s.runBefore("nodeadm-run.service", "forget-array.sh") })
	case s.n.Lacks(spec.InstanceStoreRebuild):
		f.Report(rule.StripeBesideInstanceStore, report.Path("Volumes").Index(stripe),
			"with this striped volume, the instance store's RAID array is not rebuilt after a stop and start, so the node does not rejoin",
			spec.UseFormat2())
	}
}

// movesLogs is true for every hybrid host, since a change to its bytes replaces nothing.
func movesLogs(n *spec.Node) bool {
	return n.Uses(spec.LogHandover) || n.Hybrid != nil
}

func holdsOpenLogs(volume spec.Volume) bool {
	return volume.Holds("/var/log/journal") || volume.Holds("/var/log/audit")
}

func isStriped(volume spec.Volume) bool {
	return len(volume.Devices) > 1
}
