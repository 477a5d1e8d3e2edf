package userdata

import (
	"cmp"
	"strings"

	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/format/tree"
	"github.com/nodeuserdata/nodeuserdata/internal/pool/config"
)

// poolKeys has the properties that a pool sets outside its userData key.
var poolKeys = map[report.Path]report.Path{"AmiFamily": "amiFamily", "Cluster.Version": "kubernetesVersion", "Cluster.Region": "region"}

// translate moves findings about the properties under root to the keys of cluster.yaml that they came from.
func (p *properties) translate(root *tree.Node, findings report.Findings) {
	index := childIndex{}
	for _, finding := range findings.Ignoring(p.File.Ignored(p.Pool)) {
		n, rest := index.walk(root, finding.Path)
		finding.Path = p.origins[n]
		if n.File == "" {
			finding.File, finding.Line = "", 0
		}
		if finding.Path.Within("cluster") && !p.Source.Has(finding.Path) {
			finding.File = p.Pins.File
		}
		// What is left of the path is a key that the user left out, or a place inside text.
		inUserData := finding.Path.Within(p.Path("userData"))
		if inUserData {
			finding.Path = joinAsKeys(finding.Path, rest)
		}
		finding = finding.Respelled(func(mention report.Path) report.Path {
			switch {
			case strings.Contains(string(mention), "["):
				entry, _ := index.walk(root, mention)
				return report.Path(strings.TrimPrefix(string(p.origins[entry]), string(p.At)+"."))
			case inUserData || !strings.Contains(finding.Mentions.Fix, report.Mention(mention)):
				// What only the message names may have come from any of the pool's keys.
				return mention
			default:
				return keyFor(mention)
			}
		})
		finding = p.refuseUnknownOption(finding)
		// The file is refused now, so the pools that follow need not check this shared setting again.
		if finding.Severity == report.Error && finding.Path.Within("kubelet") {
			p.MarkRefused(finding.Path)
		}
		p.Add(finding)
	}
}

// keyFor returns the key with which a pool sets a property, or the property's own name if there is none.
func keyFor(property report.Path) report.Path {
	steps := property.Steps()
	if config.UserDataKey(string(steps[0])) == "" {
		return cmp.Or(poolKeys[property], property)
	}
	return joinAsKeys("userData", steps)
}

// joinAsKeys continues a path with the names of properties, in cluster.yaml's spelling.
func joinAsKeys(at report.Path, steps []report.Path) report.Path {
	for _, step := range steps {
		at = at.Join(report.Path(strings.ToLower(string(step[:1]))) + step[1:])
	}
	return at
}

// childIndex keeps many findings about one large map from costing their square.
type childIndex map[*tree.Node]map[report.Path]*tree.Node

// walk follows a path as far as the tree goes, and returns the steps that are left.
func (index childIndex) walk(n *tree.Node, path report.Path) (*tree.Node, []report.Path) {
	steps := path.Steps()
	for i, step := range steps {
		if index[n] == nil {
			index[n] = childrenOf(n)
		}
		child := cmp.Or(index[n][step], index[n][report.Path(strings.ToLower(string(step)))])
		if child == nil {
			return n, steps[i:]
		}
		n = child
	}
	return n, nil
}

// childrenOf lists a node's children under each step that could lead to them.
func childrenOf(n *tree.Node) map[report.Path]*tree.Node {
	var root report.Path
	children := map[report.Path]*tree.Node{}
	for i, item := range n.Items {
		children[root.Index(i)] = item
	}
	for _, entry := range n.Entries {
		children[report.Path(strings.ToLower(entry.Key))] = entry.Value
		children[root.Key(entry.Key)] = entry.Value
	}
	return children
}
