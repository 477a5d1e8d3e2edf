package shell

import (
	"errors"
	"fmt"
	"path"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
)

// Check returns the first syntax error of a bash script, as a *report.LineError. A script with no #! line counts as bash,
// as does one for sh, which is bash on Amazon Linux and RHEL. Scripts for other interpreters pass.
func Check(script string) error {
	if !isBash(script) {
		return nil
	}
	err := parseAsBashWould(script)
	if err == nil {
		return nil
	}
	if mistake, ok := errors.AsType[syntax.ParseError](err); ok {
		return &report.LineError{Line: int(mistake.Pos.Line()), Message: fmt.Sprintf("%.100s", mistake.Text)}
	}
	if foreign, ok := errors.AsType[syntax.LangError](err); ok {
		return &report.LineError{Line: int(foreign.Pos.Line()), Message: "bash does not have " + foreign.Feature}
	}
	return &report.LineError{Line: 1, Message: err.Error()}
}

// parseAsBashWould tries (( again as two subshells where it fails as arithmetic. bash does, and the library does not.
func parseAsBashWould(script string) error {
	const retries = 16
	_, err := parse(script)
	for range retries {
		mistake, ok := errors.AsType[syntax.ParseError](err)
		if !ok {
			break
		}
		at := strings.LastIndex(script[:min(int(mistake.Pos.Offset())+len("$(("), len(script))], "((")
		if at < 0 {
			break
		}
		script = script[:at+1] + " " + script[at+1:]
		_, retried := parse(script)
		if again, ok := errors.AsType[syntax.ParseError](retried); ok && again.Pos.Offset() <= mistake.Pos.Offset()+1 {
			break
		}
		err = retried
	}
	return err
}

func parse(script string) (*syntax.File, error) {
	return syntax.NewParser(syntax.Variant(syntax.LangBash)).Parse(strings.NewReader(script), "")
}

// isBash reports whether script has no #! line, or one that names bash, sh or dash.
func isBash(script string) bool {
	line, _, _ := strings.Cut(script, "\n")
	command, found := strings.CutPrefix(line, "#!")
	if !found {
		return true
	}
	for word := range strings.FieldsSeq(command) {
		name := path.Base(word)
		if name != "env" && word[0] != '-' && !strings.Contains(word, "=") {
			return name == "bash" || name == "sh" || name == "dash"
		}
	}
	return true
}
