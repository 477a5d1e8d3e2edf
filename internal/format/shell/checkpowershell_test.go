package shell_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/format/shell"
)

// powerShellScripts have a mistake on the given line, or none.
var powerShellScripts = []struct {
	name, script string
	line         int
}{
	{"brackets", "if ($a) { @{ b = (1) } }", 0},
	{"quotes in quotes", "'it''s (' + \"it's `\" { \"\"\"", 0},
	{"subexpression", `"a $(b "c" ('d')) e"`, 0},
	{"comments", "# it's (\n<# \" {\n#> a;# )", 0},
	{"here-strings", "@' \r\nit's (\r\n'@\n@\"\n\" {\n\"@", 0},
	{"braced variable", "${env:ProgramFiles(x86)}; ${a'`}}", 0},
	{"escapes", "echo `( `' a`", 0},
	{"typographic quotes", "echo ‘a(' “b{\"", 0},
	{"hash in a word", "(echo a#b)", 0},
	{"comment touching a number", "$a = 1#b(", 0},
	{"parsing turned off", "cmd --% it's (", 0},
	{"open brace", "a\nif ($b) {\nc", 2},
	{"open parenthesis", "a\n\n(b", 3},
	{"stray brace", "a\n}", 2},
	{"crossed brackets", "{ (\n} )", 2},
	{"open string", "a\n'b\nc", 2},
	{"apostrophe in a string", "echo 'it’s'", 1},
	{"escaped closing quote", "echo \"a`\"", 1},
	{"indented end of a here-string", "a\n@'\nb\n  '@", 2},
	{"open comment", "<# a", 1},
}

func TestCheckPowerShell(t *testing.T) {
	for _, c := range powerShellScripts {
		err, line := shell.CheckPowerShell(c.script), 0
		if mistake, ok := errors.AsType[*report.LineError](err); ok {
			line = mistake.Line
		}
		if line != c.line {
			t.Errorf("%s: got %v, want line %d", c.name, err, c.line)
		}
	}
}

func TestPowerShellAgreesWithTheCheck(t *testing.T) {
	var script, want strings.Builder
	for _, c := range powerShellScripts {
		fmt.Fprintf(&script, "$e = $null; $null = [Management.Automation.Language.Parser]::ParseInput(%s, [ref]$null, [ref]$e)\n\"%s: $($e.Count -eq 0)\".ToLower()\n",
			shell.QuotePowerShell(c.script), c.name)
		fmt.Fprintf(&want, "%s: %t\n", c.name, c.line == 0)
	}
	if diff := cmp.Diff(want.String(), powerShell(t, script.String())); diff != "" {
		t.Error(diff)
	}
}

func FuzzCheckPowerShell(f *testing.F) {
	for _, c := range powerShellScripts {
		f.Add(c.script)
	}
	f.Fuzz(func(t *testing.T, script string) {
		if mistake, ok := errors.AsType[*report.LineError](shell.CheckPowerShell(script)); ok && mistake.Line > len(script) {
			t.Errorf("no such line: %v", mistake)
		}
		if err := shell.CheckPowerShell("echo " + shell.QuotePowerShell(script)); err != nil {
			t.Errorf("quoted text is refused: %v", err)
		}
	})
}
