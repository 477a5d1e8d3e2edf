package sources

import (
	"slices"
	"strings"

	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/format/rule"
	"github.com/nodeuserdata/nodeuserdata/internal/format/unitfile"
	"github.com/nodeuserdata/nodeuserdata/internal/node/effective"
	"github.com/nodeuserdata/nodeuserdata/internal/node/kubelet"
	"github.com/nodeuserdata/nodeuserdata/internal/node/spec"
)

const (
	nodeadmArgs = "NODEADM_KUBELET_ARGS"
	extraArgs   = "KUBELET_EXTRA_ARGS"
)

// variable is one that the user sets for kubelet.service.
type variable struct {
	value  string
	origin effective.Origin
}

// unitFlags gives the flags that the user adds to kubelet.service, in its command or in the variables that it reads.
func (g *gatherer) unitFlags() []kubelet.Flag {
	if g.image.variables == nil || g.n.AmiFamily == spec.Ubuntu && g.n.Hybrid == nil {
		return nil
	}
	unit := g.host.Unit("kubelet.service")
	if unit == nil {
		unit = &effective.Unit{}
	}
	variables := g.variables(unit)
	var flags []kubelet.Flag
	used := g.image.variables
	if commands := unit.Values("ExecStart"); len(commands) > 0 {
		flags, used = g.commandFlags(commands[len(commands)-1])
	}
	for _, name := range used {
		if given, set := variables[name]; set {
			flags = append(flags, g.readFlags(kubelet.SplitFlags(given.value), given.origin)...)
		}
	}
	extra, hasExtra := variables[extraArgs]
	fix := report.Marked("give the flags in {Kubelet.Flags}")
	switch {
	case !hasExtra || extra.value == "":
	case !slices.Contains(used, extraArgs):
		extra.origin.Report(g.f, rule.KubeletFileUnread, "this image's kubelet.service does not read "+extraArgs, fix)
	case usesBootstrapScript(g.n) && len(g.united.Args()) > 0:
		extra.origin.Report(g.f, rule.KubeletFileUnread,
			"bootstrap.sh sets "+extraArgs+" too, and the kubelet gets only one of the two values", fix)
	}
	return flags
}

// commandFlags reads a command of the user's own, and gives the variables that stand in it as words.
func (g *gatherer) commandFlags(command effective.Setting) (flags []kubelet.Flag, used []string) {
	words := unitfile.Command(command.Value)
	if len(words) == 0 || !strings.HasSuffix(words[0].Text, "/kubelet") {
		// A wrapper may pass on any variable.
		g.set.Partial = true
		return nil, []string{extraArgs}
	}
	var arguments []string
	for _, word := range words[1:] {
		if name, isVariable := strings.CutPrefix(word.Text, "$"); isVariable && !strings.HasPrefix(name, "{") {
			used = append(used, name)
		} else {
			arguments = append(arguments, word.Text)
		}
	}
	if !slices.Contains(used, g.image.variables[0]) {
		g.set.Partial = true
	}
	return g.readFlags(arguments, command.File.Origin), used
}

// variables follows systemd, where a file of variables wins over Environment.
func (g *gatherer) variables(unit *effective.Unit) map[string]variable {
	variables := map[string]variable{}
	for _, setting := range unit.Values("Environment") {
		for _, assignment := range kubelet.SplitFlags(setting.Value) {
			name, value, _ := strings.Cut(assignment, "=")
			variables[name] = variable{value, setting.File.Origin}
		}
	}
	names := []string{g.image.environment}
	for _, setting := range unit.Values("EnvironmentFile") {
		names = append(names, strings.TrimPrefix(setting.Value, "-"))
	}
	read := map[string]bool{}
	for _, name := range names {
		file, written := g.host.File(name)
		if !written || read[name] {
			continue
		}
		read[name] = true
		g.set.Partial = g.set.Partial || !file.Known()
		for line := range strings.Lines(file.Content) {
			if name, value, assigns := strings.Cut(strings.TrimSpace(line), "="); assigns {
				variables[name] = variable{strings.Join(kubelet.SplitFlags(value), " "), file.Origin}
			}
		}
	}
	return variables
}
