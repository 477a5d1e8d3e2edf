package migrate

import (
	"regexp"
	"slices"
	"strings"

	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/format/tree"
	"github.com/nodeuserdata/nodeuserdata/internal/pool"
)

// maxRounds limits how often the draft is validated. Another round is needed only when one error hid another.
const maxRounds = 8

var (
	// separable names the lists and maps whose members stand alone, so that one can go and leave the others right.
	separable = []string{"customFiles", "customSystemdUnits", "flags", "nodeLabels", "featureGates", "instanceTags", "stackTags", "tags", "environment"}
	// essential names the keys that such a member cannot do without.
	essential = []string{"path", "name", "value", "content", "template", "type"}

	plainKeys = regexp.MustCompile(`^\w+(\.\w+)*$`)
)

// judge validates the draft and acts on the errors until none is left that it can act on.
func (d *Draft) judge(revise func(*Draft)) {
	for round := 1; ; round++ {
		d.Root.prune()
		nodes := index(d.Root)
		_, findings := pool.Wanted(d.Root.Tree(), nil)
		// A foreign key goes first and alone: other errors may only follow from it.
		foreign := slices.DeleteFunc(slices.Clone(findings), func(f report.Finding) bool { return nodes[f.Path] == nil || !nodes[f.Path].Foreign })
		if len(foreign) > 0 && round < maxRounds {
			findings = foreign
		}
		changed := false
		for _, o := range objections(findings) {
			if round < maxRounds && d.act(nodes, o) {
				changed = true
			}
		}
		if !changed {
			d.passOn(nodes, findings)
			return
		}
		if revise != nil {
			revise(d)
		}
	}
}

// index gives each node by the path that validation has for it.
func index(root *Node) map[report.Path]*Node {
	nodes := map[report.Path]*Node{}
	root.walk("", func(n *Node, at report.Path) {
		nodes[at] = n
		if n.Kind == tree.Map {
			for _, entry := range n.Members() {
				nodes[at.Key(entry.Name)] = entry
			}
		}
	})
	return nodes
}

// locate gives the deepest node on a path, and the rest of the path.
func locate(nodes map[report.Path]*Node, at report.Path) (n *Node, rest string) {
	for known := range at.Lineage() {
		if n = nodes[known]; n != nil {
			return n, strings.TrimPrefix(string(at[len(known):]), ".")
		}
	}
	return nodes[""], string(at)
}

// act answers one objection, and reports whether it changed the draft. A value that is refused becomes a placeholder
// where it can: removing it would put a default in its place, which nobody chose.
func (d *Draft) act(nodes map[report.Path]*Node, o objection) bool {
	n, missing := locate(nodes, o.at)
	why := o.why
	member := n.above(func(n *Node) bool { return n.Parent != nil && slices.Contains(separable, n.Parent.Name) })
	switch {
	case n.removed || n.Question != "" || n.Parent == nil && missing == "":
		return false
	case member != nil && (n == member || n.Parent != member || slices.Contains(essential, n.Name)):
		if n != member {
			why = n.Name + ": " + why
		}
		member.Refuse(why)
		if member.From == "" { // the account covers only the input's keys
			d.Advise(member, report.Finding{Severity: report.Note, Path: o.at, Message: "this is left out: " + why})
		}
	case n.Foreign:
		n.Refuse(why)
	case n.Kind != tree.Map && n.Kind != tree.List:
		n.Reject(why)
	case plainKeys.MatchString(missing) && !strings.Contains(missing, "userData"):
		blank := n.Create(strings.Split(missing, ".")...)
		if blank == nil {
			return false
		}
		blank.Ask(why, "")
	default:
		return false
	}
	return true
}

// passOn hands the user what validation has left to say, apart from the placeholders.
func (d *Draft) passOn(nodes map[report.Path]*Node, findings report.Findings) {
	for _, finding := range findings {
		if n, _ := locate(nodes, finding.Path); n.Question == "" {
			d.Advise(n, finding)
		}
	}
}
