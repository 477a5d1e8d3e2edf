package sources

import (
	"path"
	"slices"
	"strings"

	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/format/rule"
	"github.com/nodeuserdata/nodeuserdata/internal/format/tree"
	"github.com/nodeuserdata/nodeuserdata/internal/node/effective"
	"github.com/nodeuserdata/nodeuserdata/internal/node/kubelet"
	"github.com/nodeuserdata/nodeuserdata/internal/node/spec"
)

// layFiles lays the main configuration file, then the drop-ins in order. The join step writes one of those.
func (g *gatherer) layFiles(flags []kubelet.Flag, later []writtenConfig) {
	g.layMainFile(lastFlag(flags, "config"))
	if usesBootstrapScript(g.n) {
		g.layReservations(g.united.Effective()["reservedSystemCPUs"] == nil)
	}
	dropIns := g.dropIns(lastFlag(flags, "config-dir"), len(later) > 0)
	ours := path.Join(g.image.dropIns, g.image.dropIn)
	before := slices.IndexFunc(dropIns, func(file effective.File) bool { return file.Path >= ours })
	if before < 0 || g.image.dropIns == "" {
		before = len(dropIns)
	}
	if usesBootstrapScript(g.n) {
		before = 0
	}
	for _, file := range dropIns[:before] {
		g.layFile(file)
	}
	g.layUnited()
	for _, config := range later {
		config.layOver(g.set)
	}
	for _, file := range dropIns[before:] {
		g.layFile(file)
	}
}

func lastFlag(flags []kubelet.Flag, name string) kubelet.Flag {
	for _, fl := range slices.Backward(flags) {
		if fl.Name == name {
			return fl
		}
	}
	return kubelet.Flag{}
}

func (g *gatherer) layMainFile(flag kubelet.Flag) {
	name := g.image.config
	if flag.Value != "" {
		name = g.hostPath(flag.Value)
	}
	file, written := g.host.File(name)
	if written && !file.Edit && !file.Append && !file.Maybe && g.layFile(file) {
		return
	}
	g.layImageFile()
	if written || flag.Value != "" && !strings.HasPrefix(name, "/etc/kubernetes/kubelet/") {
		g.set.Partial = true
	}
}

// dropIns lists the user's drop-ins, and warns of those that the kubelet does not read.
func (g *gatherer) dropIns(flag kubelet.Flag, laterConfig bool) []effective.File {
	folder := g.image.dropIns
	hasConfig := len(g.united.Config) > 0 || laterConfig
	if flag.Value != "" {
		folder = g.hostPath(flag.Value)
		if folder != g.image.dropIns && hasConfig && g.image.environment != "" {
			g.f.Report(rule.KubeletFileUnread, flag.At,
				"nodeadm gives the kubelet your configuration in "+g.image.dropIns+", which this flag replaces",
				"remove the flag, and write your drop-ins to that folder")
		}
	}
	// EKS gives a managed node a configuration of its own.
	unread := flag.Value == "" && !hasConfig && g.n.Mode != spec.Managed && !g.set.Partial
	var files []effective.File
	for _, file := range g.host.Files {
		switch {
		case folder == "" || !strings.HasPrefix(file.Path, folder+"/"):
			continue
		case path.Ext(file.Path) != ".conf":
			file.Report(g.f, rule.KubeletFileUnread, "the kubelet skips a drop-in whose name does not end in .conf", "rename it")
			continue
		case unread:
			file.Report(g.f, rule.KubeletFileUnread,
				report.Marked("the kubelet reads this folder only if {Kubelet.Config} sets something too"),
				report.Marked("move the settings to {Kubelet.Config}, or add the flag --config-dir=")+folder)
		}
		files = append(files, file)
	}
	return files
}

// hostPath spells a path as the list of the host's files does.
func (g *gatherer) hostPath(name string) string {
	if g.n.AmiFamily == spec.Windows {
		name = strings.ToLower(strings.ReplaceAll(name, `\`, "/"))
	}
	return path.Clean(name)
}

// layFile lays a KubeletConfiguration, and reports whether it could be read.
func (g *gatherer) layFile(file effective.File) bool {
	root, findings := g.budget.Parse("", []byte(file.Content))
	sound := root != nil && root.Kind == tree.Map
	switch {
	case g.budget.Exceeded():
		file.Report(g.f, rule.TooManyAliases, "the kubelet's files have too many YAML aliases to be checked",
			"replace the aliases with their values")
	case !file.Known() || file.Append:
		g.set.Partial = true
	case !sound:
		cause := "it is not a map"
		if len(findings) > 0 {
			cause = findings[0].Message
		}
		file.Report(g.f, rule.KubeletValue, "the kubelet exits because it cannot read "+file.Path+": "+cause,
			"write a KubeletConfiguration, as YAML or JSON")
	case root.Get("kind") == nil || root.Get("apiVersion") == nil:
		file.Report(g.f, rule.KubeletValue, "the kubelet does not start with a configuration file with no kind or no apiVersion",
			"add kind: KubeletConfiguration and apiVersion: kubelet.config.k8s.io/v1beta1")
	}
	if sound {
		g.readConfig(root, file.Origin).layOver(g.set)
	}
	return sound
}
