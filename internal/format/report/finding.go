// Package report holds findings: what is wrong with an input, where, and how to fix it.
package report

import (
	"strconv"
	"strings"
)

// Severity says whether a finding stops the job.
type Severity string

// The severities. A Note says what could not be checked, and never fails a job.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
	Note    Severity = "note"
)

// Finding is one problem. File and Line are set when the input came from a file.
type Finding struct {
	File     string   `json:"file,omitempty" doc:"The file that has the problem."`
	Line     int      `json:"line,omitempty" doc:"The line in that file, counted from 1."`
	Severity Severity `json:"severity" doc:"error, warning or note."`
	Path     Path     `json:"path,omitempty" doc:"The property or key, such as Files[0].Path."`
	Message  string   `json:"message" doc:"The cause."`
	Fix      string   `json:"fix,omitempty" doc:"What to do."`
	Rule     string   `json:"rule,omitempty" doc:"The rule's name. An error with no rule cannot be ignored."`
	// Unknown is set when the problem is an unknown name, so that a caller can give better advice.
	// It describes the name, as in `key` or `feature gate "PodPriority"`.
	Unknown string `json:"-"`
	// Position is the place inside a text that Message names. It is used to find the exact line in a file.
	Position Position `json:"-"`
	// Mentions records the paths that Message and Fix name. Findings.Add fills it in.
	Mentions Mentions `json:"-"`
}

// In returns the finding with its file and line set.
func (f Finding) In(file string, line int) Finding {
	f.File, f.Line = file, line
	return f
}

// String returns "file:line: error: Path: message; fix [rule]", without the pieces that are absent.
func (f Finding) String() string {
	var b strings.Builder
	if f.File != "" {
		b.WriteString(f.File)
		if f.Line > 0 {
			b.WriteString(":" + strconv.Itoa(f.Line))
		}
		b.WriteString(": ")
	}
	b.WriteString(string(f.Severity) + ": ")
	if f.Path != "" {
		b.WriteString(string(f.Path) + ": ")
	}
	b.WriteString(f.Message)
	if f.Fix != "" {
		b.WriteString("; " + f.Fix)
	}
	if f.Rule != "" {
		b.WriteString(" [" + f.Rule + "]")
	}
	return b.String()
}
