package sources

import (
	"slices"
	"strings"

	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/format/shell"
	"github.com/nodeuserdata/nodeuserdata/internal/format/tree"
	"github.com/nodeuserdata/nodeuserdata/internal/node/effective"
	"github.com/nodeuserdata/nodeuserdata/internal/node/kubelet"
	"github.com/nodeuserdata/nodeuserdata/internal/node/kubelet/merged"
)

// writtenConfig is a configuration that the user writes on the node.
type writtenConfig struct {
	config kubelet.Config
	origin effective.Origin
}

func (w writtenConfig) layOver(set *merged.Set) {
	origin := merged.Origin{At: w.origin.At, By: merged.Written}
	if w.origin.Maybe {
		origin.By = merged.Assumed
	}
	set.LayConfig(w.config, merged.From(origin))
}

// nodeadmFiles reads the NodeConfigs in /etc/eks/nodeadm.d, which nodeadm lays over those in the user data.
func (g *gatherer) nodeadmFiles() (configs []writtenConfig, flags []kubelet.Flag) {
	for _, document := range g.host.NodeConfigs {
		if document.Route != effective.Indirect {
			continue
		}
		section := document.Root.Get("spec").Get("kubelet")
		if config := section.Get("config"); config != nil {
			configs = append(configs, g.readConfig(config, document.Origin))
		}
		if items := section.Get("flags"); items != nil {
			var words []string
			for _, item := range items.Items {
				words = append(words, item.Text)
			}
			flags = append(flags, g.readFlags(kubelet.SplitFlags(strings.Join(words, " ")), document.Origin)...)
		}
	}
	return configs, flags
}

func (g *gatherer) readConfig(n *tree.Node, origin effective.Origin) writtenConfig {
	var found report.Findings
	config := kubelet.ReadWrittenConfig(withUnknowns(n), origin.At, g.set.Version, &found)
	g.reportAt(found, origin)
	return writtenConfig{config: config, origin: origin}
}

// readFlags passes over a flag whose value only the node knows, or that needs quotes.
func (g *gatherer) readFlags(words []string, origin effective.Origin) []kubelet.Flag {
	var plain []string
	for i := 0; i < len(words); i++ {
		word := words[i]
		takesNext := strings.HasPrefix(word, "-") && !strings.Contains(word, "=")
		if takesNext && i+1 < len(words) && !strings.HasPrefix(words[i+1], "-") {
			i++
			word += "=" + words[i]
		}
		if shell.Known(word) && !strings.ContainsAny(word, " \t\\\"'$") {
			plain = append(plain, word)
		} else if !strings.HasPrefix(word, "--node-labels=") {
			g.set.Partial = true
		}
	}
	var found report.Findings
	flags := kubelet.ReadWrittenFlags(plain, origin.At, g.set.Version, &found)
	g.reportAt(found, origin)
	return flags
}

func (g *gatherer) reportAt(found report.Findings, origin effective.Origin) {
	for _, finding := range found {
		g.f.Add(origin.Locate(finding))
	}
}

// withUnknowns copies a tree, and marks the values that a script works out as it runs.
func withUnknowns(n *tree.Node) *tree.Node {
	if !shell.Known(n.Text) {
		return &tree.Node{Kind: tree.Unknown}
	}
	copied := *n
	copied.Items, copied.Entries = slices.Clone(n.Items), nil
	for i, item := range n.Items {
		copied.Items[i] = withUnknowns(item)
	}
	for _, entry := range n.Entries {
		if shell.Known(entry.Key) && entry.Value != nil {
			entry.Value = withUnknowns(entry.Value)
			copied.Entries = append(copied.Entries, entry)
		}
	}
	return &copied
}
