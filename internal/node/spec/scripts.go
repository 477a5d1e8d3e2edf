package spec

import (
	"strings"

	"github.com/nodeuserdata/nodeuserdata/internal/format/bind"
	"github.com/nodeuserdata/nodeuserdata/internal/format/mime"
	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/format/shell"
	"github.com/nodeuserdata/nodeuserdata/internal/format/tree"
)

// Scripts are run in order. Users may give one script in place of a list.
type Scripts []string

// DecodeTree takes a script or a list of them.
func (s *Scripts) DecodeTree(d *bind.Decoder, n *tree.Node, at report.Path) {
	switch {
	case n.Kind == tree.List:
		d.Decode(n, (*[]string)(s), at)
	case n.Scalar():
		*s = Scripts{bind.Text(n.Text)}
	default:
		d.Mismatch(n, at, `a script or a list of scripts; in YAML, put a script that contains ": " after |`)
	}
}

// ScriptPath names script i of a property as the user wrote it: with an index only if it was a list.
func (n *Node) ScriptPath(property report.Path, i int) report.Path {
	if n.Has(property.Index(i)) {
		return property.Index(i)
	}
	return property
}

func (n *Node) checkScripts(f *report.Findings) {
	// Windows runs PowerShell, which its renderer checks.
	if n.AmiFamily == Windows || n.AmiFamily == "" {
		return
	}
	for property, scripts := range map[report.Path]Scripts{"BeforeJoin": n.BeforeJoin, "AfterJoin": n.AfterJoin} {
		for i, script := range scripts {
			checkScript(script, n.ScriptPath(property, i), f)
			// A #! line counts only at the very start.
			if trimmed := strings.TrimLeft(script, " \t\n"); strings.HasPrefix(trimmed, "#!") {
				scripts[i] = trimmed
			}
		}
	}
}

func checkScript(script string, at report.Path, f *report.Findings) {
	switch form := mime.Detect(script); form {
	case mime.FormArchive, mime.FormCloudConfig, mime.FormNodeConfig:
		f.Error(at, "this is "+string(form)+", not a script", report.Marked("give it as {UserData}"))
	case mime.FormPowerShell:
		f.Error(at, "this is "+string(form), report.Marked("write a Linux script, or set {AmiFamily} to Windows"))
	default:
		if err := shell.Check(script); err != nil {
			f.ErrorIn(at, report.Position{Line: report.LineOf(err)},
				"the script has a syntax error: "+err.Error(), "correct it, or name another interpreter in a #! line")
		}
	}
}
