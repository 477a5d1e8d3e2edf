package shell

import (
	"fmt"
	"strings"

	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
)

// CheckPowerShell returns a *report.LineError for the first string, comment or bracket that is not closed correctly. It is
// not a full parser: where the meaning of a character depends on the grammar, it accepts the script.
func CheckPowerShell(script string) error {
	// PowerShell takes typographic quotes for plain ones.
	text := strings.NewReplacer("‘", "'", "’", "'", "‚", "'", "‛", "'", "“", `"`, "”", `"`, "„", `"`, "\r\n", "\n", "\r", "\n").Replace(script)
	mistake := func(at int, message string) error {
		return &report.LineError{Line: 1 + strings.Count(text[:at], "\n"), Message: message}
	}
	var open []int
	for at := 0; at < len(text); {
		if isAmbiguous(text, at) {
			return nil
		}
		length, what := powerShellToken(text[at:])
		switch c := text[at]; {
		case length < 0:
			return mistake(at, "this "+what+" is never closed")
		case c == '(' || c == '{':
			open = append(open, at)
		case c == ')' || c == '}':
			if len(open) == 0 || (text[open[len(open)-1]] == '(') != (c == ')') {
				return mistake(at, fmt.Sprintf("this %c has no matching opening bracket", c))
			}
			open = open[:len(open)-1]
		}
		at += length
	}
	if len(open) > 0 {
		at := open[len(open)-1]
		return mistake(at, fmt.Sprintf("this %c is never closed", text[at]))
	}
	return nil
}

// isAmbiguous finds --%, which turns parsing off, and a comment mark that touches a word: a#b is one argument, but
// 1#b is a number and a comment.
func isAmbiguous(text string, at int) bool {
	rest := text[at:]
	comment := rest[0] == '#' || strings.HasPrefix(rest, "<#")
	return strings.HasPrefix(rest, "--%") || comment && at > 0 && !strings.ContainsAny(text[at-1:at], " \t\n;(){}")
}

// powerShellToken measures the string, comment, escape or single byte that text starts with. It is -1 for one with no end.
func powerShellToken(text string) (length int, what string) {
	switch {
	case text[0] == '`':
		return 2, ""
	case text[0] == '#':
		line, _, _ := strings.Cut(text, "\n")
		return len(line), ""
	case strings.HasPrefix(text, "<#"):
		return through(text, 2, "#>"), "comment"
	case strings.HasPrefix(text, "${"):
		return bracedVariable(text), "variable name"
	case (strings.HasPrefix(text, "@'") || strings.HasPrefix(text, `@"`)) && strings.HasPrefix(strings.TrimLeft(text[2:], " \t"), "\n"):
		return through(text, 2, "\n"+text[1:2]+"@"), "here-string"
	case text[0] == '\'':
		return through(text, 1, "'"), "string"
	case text[0] == '"':
		return expandableString(text), "string"
	}
	return 1, ""
}

func through(text string, from int, end string) int {
	at := strings.Index(text[from:], end)
	if at < 0 {
		return -1
	}
	return from + at + len(end)
}

func bracedVariable(text string) int {
	for at := 2; at < len(text); at++ {
		switch text[at] {
		case '`':
			at++
		case '}':
			return at + 1
		}
	}
	return -1
}

// expandableString ends a $(...) by counting parentheses, whatever quotes stand in it, as PowerShell does.
func expandableString(text string) int {
	depth := 0
	for at := 1; at < len(text); at++ {
		switch rest := text[at:]; {
		case depth > 0 && rest[0] == '(':
			depth++
		case depth > 0 && rest[0] == ')':
			depth--
		case depth > 0:
		case rest[0] == '`' || strings.HasPrefix(rest, "$$"):
			at++
		case strings.HasPrefix(rest, "$("):
			depth, at = 1, at+1
		case rest[0] == '"':
			return at + 1
		}
	}
	return -1
}
