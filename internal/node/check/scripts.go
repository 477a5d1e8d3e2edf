package check

import (
	"strings"

	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/format/rule"
	"github.com/nodeuserdata/nodeuserdata/internal/format/shell"
	"github.com/nodeuserdata/nodeuserdata/internal/node/damage"
	"github.com/nodeuserdata/nodeuserdata/internal/node/effective"
	"github.com/nodeuserdata/nodeuserdata/internal/node/spec"
)

// scripts reports the scripts that cannot run at all.
func (c *checker) scripts() {
	seen := map[string]bool{}
	for _, script := range c.host.Scripts {
		seen[script.Text] = true
		c.script(script)
	}
	// A file with a #! line is meant to be run, even if nothing here does so.
	for _, file := range c.host.Files {
		if strings.HasPrefix(file.Content, "#!") && !file.Append && !seen[file.Content] {
			c.shebang(effective.Script{Origin: file.Origin, Text: file.Content, Executed: true})
		}
	}
}

func (c *checker) script(script effective.Script) {
	// Decoding and rendering check the form and the syntax of BeforeJoin, AfterJoin and UserData's plain scripts.
	checked := script.Route == effective.Property || script.Route == effective.Part && script.At == "UserData"
	if damage.IsBase64(script.Text) && (!checked || c.n.AmiFamily != spec.Windows) {
		script.Report(c.f, rule.ScriptBase64, "this is already base64", "give the plain text, without Fn::Base64")
	}
	if c.n.AmiFamily == spec.Windows {
		return
	}
	c.shebang(script)
	if script.Denied {
		script.Report(c.f, rule.ScriptNotExecutable,
			"this file is run, but its mode is not executable", `give it the mode "0755"`)
	}
	if checked || script.Maybe || !shell.Known(script.Text) {
		return
	}
	if err := shell.Check(script.Text); err != nil {
		script.OnLine(report.LineOf(err)).Report(c.f, rule.ScriptSyntax,
			"the script has a syntax error: "+err.Error(), "correct it")
	}
}

func (c *checker) shebang(script effective.Script) {
	first, _, _ := strings.Cut(script.Text, "\n")
	if !shell.Known(first) {
		return
	}
	if damage.FoldedShebang(script.Text) {
		script.Report(c.f, rule.ScriptFolded, damage.FoldedScript, damage.FoldedFix)
		return
	}
	if message, fix := damage.Shebang(script.Text); message != "" && script.Executed {
		script.Report(c.f, rule.ScriptShebang, message, fix)
	}
}
