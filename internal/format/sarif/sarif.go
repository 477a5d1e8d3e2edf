// Package sarif writes findings in the format that code scanning shows in a pull request.
package sarif

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"net/url"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/format/rule"
)

// SARIF requires a rule for every result. These two are used for findings that have no rule.
const (
	invalidInput = "invalid-input"
	notChecked   = "not-checked"
)

// Source is a file that findings are about.
type Source struct {
	// Path is the file's path, with forward slashes. For code scanning, a relative path starts at the repository's root.
	Path string
	// Lines is the file's text. It may be nil.
	Lines []string
}

// New returns the log of one run. sources has an entry for the File of each finding.
func New(findings report.Findings, sources map[string]Source, version string) *Log {
	rules := descriptors()
	results := []result{}
	for _, finding := range findings {
		id, source := ruleID(finding), sources[finding.File]
		results = append(results, result{
			RuleID:              id,
			RuleIndex:           slices.IndexFunc(rules, func(d descriptor) bool { return d.ID == id }),
			Level:               string(finding.Severity),
			Message:             plain(describe(finding)),
			Locations:           []location{source.locate(max(1, finding.Line))},
			PartialFingerprints: fingerprints(id, source, finding),
		})
	}
	return &Log{
		Schema:  "https://json.schemastore.org/sarif-2.1.0.json",
		Version: "2.1.0",
		Runs: []run{{
			Tool:       tool{driver{Name: "nodeuserdata", Version: version, Rules: rules}},
			ColumnKind: "unicodeCodePoints",
			Results:    results,
		}},
	}
}

func descriptors() []descriptor {
	all := []descriptor{
		newDescriptor(invalidInput, report.Error, "The input is not valid.",
			"The message names the cause and the fix. This error cannot be ignored."),
		newDescriptor(notChecked, report.Note, "A part of the input was not checked.",
			"The message says why. A note never fails the check."),
	}
	for _, r := range rule.All() {
		help := r.Summary + " To ignore this rule, list " + r.Name + " under Ignore, or under ignore in a cluster.yaml."
		all = append(all, newDescriptor(r.Name, r.Severity, r.Summary, help))
	}
	return all
}

func newDescriptor(id string, severity report.Severity, summary, help string) descriptor {
	return descriptor{
		ID:                   id,
		ShortDescription:     plain(summary),
		FullDescription:      plain(summary),
		Help:                 plain(help),
		DefaultConfiguration: configuration{Level: string(severity)},
	}
}

func ruleID(finding report.Finding) string {
	if finding.Severity == report.Note {
		return cmp.Or(finding.Rule, notChecked)
	}
	return cmp.Or(finding.Rule, invalidInput)
}

// describe is the finding's line without what SARIF has fields for.
func describe(finding report.Finding) string {
	bare := report.Finding{Path: finding.Path, Message: finding.Message, Fix: finding.Fix}
	return strings.TrimPrefix(bare.String(), ": ")
}

// plain doubles braces, since in SARIF a single one starts a placeholder.
func plain(text string) message {
	return message{strings.ReplaceAll(strings.ReplaceAll(text, "{", "{{"), "}", "}}")}
}

// locate marks a whole line, since findings have no column.
func (s Source) locate(line int) location {
	width := 0
	if line <= len(s.Lines) {
		width = utf8.RuneCountInString(strings.TrimSuffix(s.Lines[line-1], "\r"))
	}
	uri := url.URL{Path: s.Path}
	if path.IsAbs(s.Path) {
		uri.Scheme = "file"
	}
	return location{physicalLocation{
		ArtifactLocation: artifactLocation{uri.String()},
		Region:           region{StartLine: line, StartColumn: 1, EndLine: line, EndColumn: width + 1},
	}}
}

// fingerprints identify a finding while lines move. GitHub's upload action adds its own primaryLocationLineHash.
func fingerprints(id string, source Source, finding report.Finding) map[string]string {
	digest := sha256.Sum256(fmt.Appendf(nil, "%q %q %q %q", id, source.Path, finding.Path, finding.Message))
	return map[string]string{"finding/v1": fmt.Sprintf("%x", digest[:16])}
}
