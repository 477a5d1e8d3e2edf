package pool

import (
	"strings"

	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/format/tree"
)

// Placeholder is the prefix that `migrate` writes where the user must supply a value.
const Placeholder = "FILL_IN"

// markUnknowns copies a tree with its tokens and placeholders as Unknown, so that checks go on around them.
// Each placeholder is an error. Empty list items are dropped, as the decoder drops them.
func markUnknowns(root *tree.Node, tokens func(string) []string) (*tree.Node, report.Findings) {
	var findings report.Findings
	var walk func(n *tree.Node, at report.Path) *tree.Node
	walk = func(n *tree.Node, at report.Path) *tree.Node {
		out := *n
		out.Items, out.Entries = nil, nil
		for _, item := range n.Items {
			if !item.Absent() {
				out.Items = append(out.Items, walk(item, at.Index(len(out.Items))))
			}
		}
		for _, entry := range n.Entries {
			entry.Value = walk(entry.Value, at.Field(entry.Key))
			out.Entries = append(out.Entries, entry)
		}
		switch {
		case n.Kind != tree.String:
		case len(tokens(n.Text)) > 0:
			out.Kind = tree.Unknown
		case strings.HasPrefix(n.Text, Placeholder):
			findings.Add(report.Finding{
				File: n.File, Line: n.Line, Severity: report.Error, Path: at,
				Message: report.Quote(n.Text) + " is still to be filled in", Fix: "replace it with the value",
			})
			out.Kind, out.Text = tree.Unknown, ""
		}
		return &out
	}
	if root == nil {
		return nil, nil
	}
	return walk(root, ""), findings
}
