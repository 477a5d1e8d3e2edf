package spec

import (
	"strings"
	"unicode"

	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/format/rule"
	"github.com/nodeuserdata/nodeuserdata/internal/format/tree"
)

// CheckTransport reports values that CloudFormation would change between the template and the function.
func CheckTransport(properties *tree.Node) report.Findings {
	var findings report.Findings
	for at, n := range tree.Walk(properties) {
		if message, fix := WhyGarbled(n.Text); message != "" {
			findings.Add(rule.NotASCII.At(at, message, fix).In(n.File, n.Line))
		}
		if len(n.Entries) == 1 && n.Entries[0].Key == "Ref" {
			findings.Add(report.Finding{
				File: n.File, Line: n.Line, Severity: report.Error, Path: at,
				Message: "CloudFormation reads a map whose only key is Ref as a reference",
				Fix:     "rename the key, or add a second one",
			})
		}
	}
	findings = findings.Ignoring(Ignored(properties))
	if IsStrict(properties) {
		return findings.Strict()
	}
	return findings
}

// WhyGarbled returns the warning for text that CloudFormation may change, or "" for text that is safe.
func WhyGarbled(text string) (message, fix string) {
	if !strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII }) {
		return "", ""
	}
	return "CloudFormation is reported to turn text that is not ASCII into question marks",
		report.Marked("use only ASCII, or give a file's bytes as {Files}[].{ContentBase64}")
}
