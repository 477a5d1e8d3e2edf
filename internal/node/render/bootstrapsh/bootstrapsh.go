// Package bootstrapsh writes user data for the images that join through /etc/eks/bootstrap.sh,
// Amazon Linux 2 and Ubuntu: a MIME archive with the user's parts and then one script.
//
// Kubelet.Config is in force from the kubelet's first start. Most fields are merged into kubelet-config.json before
// bootstrap.sh runs. Those that it overwrites, such as maxPods, clusterDNS, evictionHard and kubeReserved, go as flags,
// with its own values for the keys that are left out. Where a flag cannot carry them, a drop-in merges the settings as
// the kubelet starts.
//
// Ubuntu's script also gives the kubelet's snap flags of its own, so there clusterDomain, resolvConf and the like go as
// flags too. Canonical does not publish that script. What is assumed of it comes from a third party's copy and from
// what other tools pass to it.
package bootstrapsh

import (
	"slices"

	"github.com/nodeuserdata/nodeuserdata/internal/format/mime"
	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/node/kubelet"
	"github.com/nodeuserdata/nodeuserdata/internal/node/render/host"
	"github.com/nodeuserdata/nodeuserdata/internal/node/spec"
)

const bootstrapPath = "/etc/eks/bootstrap.sh"

// Render returns the plain document, and the kubelet settings in it.
func Render(n *spec.Node, f *report.Findings) ([]byte, kubelet.Settings) {
	parts := host.UserParts(n, f)
	settings := kubelet.Unite(n.KubeletSettings(), kubelet.Settings{}, n.Cluster.KubeletVersion(), f)
	refuse(n, parts, f)
	host.WarnOfFormat1(n, f)

	s := host.New(n)
	if n.Mode == spec.Managed {
		refuseManaged(n, settings, f)
		prepare(n, s, settings, f)
	} else {
		settings = host.ReserveMemory(n, settings)
		join(n, s, settings, f)
	}
	// EKS refuses an archive with no part, so one script that does nothing is the least.
	if parts = s.After(parts); len(parts) == 0 {
		parts = []mime.Part{{Type: mime.Script, Body: []byte("#!/bin/bash\n")}}
	}
	return mime.Join(parts), settings
}

// join is one script from set-up to signal, so that the first failure stops all the rest.
func join(n *spec.Node, s *host.Script, settings kubelet.Settings, f *report.Findings) {
	plan := planKubelet(n, settings, f)
	plan.flags = openLabelFlag(n, plan.flags)
	s.SignalFailures()
	s.SetUp()
	s.Step("Containerd", func() { writeContainerd(n, s, f) })
	s.Step("Kubelet", func() { plan.writeConfig(n, s) })
	s.ReadInstanceLabels()
	call := slices.Concat([]string{bootstrapPath, n.Cluster.Name}, arguments(n, plan, f))
	s.JoinAndSignal(func() {
		s.ReportErrors()
		s.Step("bootstrap.sh", func() { s.Linef("%s", commandLine(n, call)) })
	})
}

// prepare comes before the call that EKS appends in a part of its own, which runs even if ours failed.
func prepare(n *spec.Node, s *host.Script, settings kubelet.Settings, f *report.Findings) {
	s.Holding(n.KubeletUnit(), func(held *host.Script) {
		held.SetUp()
		held.Step("Containerd", func() { writeContainerd(n, held, f) })
		held.Step("Kubelet", func() { kubeletPlan{config: settings.Config}.writeConfig(n, held) })
		if n.InstanceStore != "" {
			held.Step("InstanceStore", func() { held.Command("setup-local-disks", localDisks(n)) })
		}
	})
	s.ReportErrors()
	s.Reload()
}
