// Package check collects the findings about one part of cluster.yaml, and knows the forms of names, IDs and ARNs.
package check

import (
	"slices"

	"github.com/nodeuserdata/nodeuserdata/internal/format/bind"
	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
)

// Checker reports on the keys below one path. A key may have dots in it, as in waitSignal.enabled.
type Checker struct {
	*report.Findings
	// At is the path that keys are relative to. It is empty for the top level.
	At     report.Path
	Source *bind.Source
	// Tokens returns the CDK tokens in a text, whose values are not known before the deployment.
	Tokens           func(text string) []string
	refused, visited map[report.Path]bool
}

// New returns a checker for the top level.
func New(source *bind.Source, tokens func(string) []string) Checker {
	return Checker{
		Findings: new(report.Findings), Source: source, Tokens: tokens,
		refused: map[report.Path]bool{}, visited: map[report.Path]bool{},
	}
}

// Below returns a checker for the keys below a path, with findings of its own.
func (c Checker) Below(at report.Path) Checker {
	c.At = at
	c.Findings = new(report.Findings)
	return c
}

// IsToken reports whether the text holds a token.
func (c Checker) IsToken(text string) bool {
	return len(c.Tokens(text)) > 0
}

// Path returns the full path of a key.
func (c Checker) Path(key string) report.Path {
	return c.At.Join(report.Path(key))
}

// Has reports whether the user wrote the key.
func (c Checker) Has(key string) bool {
	return c.Source.Has(c.Path(key))
}

// Origin returns the path of the key if the user wrote it, and else that of the top-level key that stands in for it.
func (c Checker) Origin(key string, inherited report.Path) report.Path {
	if !c.Has(key) && c.Source.Has(inherited) {
		return inherited
	}
	return c.Path(key)
}

// Refuse adds an error at a key.
func (c Checker) Refuse(key, message, fix string) {
	c.Error(c.Path(key), message, fix)
}

// Exclude refuses each of the keys that the user wrote.
func (c Checker) Exclude(message, fix string, keys ...string) {
	for _, key := range keys {
		if c.Has(key) {
			c.Refuse(key, message, fix)
		}
	}
}

// Once calls check only the first time for a path, so that a top-level value is not checked again for each pool.
func (c Checker) Once(at report.Path, check func()) {
	if !c.visited[at] {
		c.visited[at] = true
		check()
	}
}

// MarkRefused records that a value has had its error, so that later steps do not report it again.
func (c Checker) MarkRefused(at report.Path) {
	c.refused[at] = true
}

// Refused reports whether MarkRefused was called for the path.
func (c Checker) Refused(at report.Path) bool {
	return c.refused[at]
}

// SortedSet keeps a reordered or repeated entry from rolling a pool. Tokens keep the user's order,
// since their text changes from one synthesis to the next.
func (c Checker) SortedSet(lists ...[]string) []string {
	all := slices.Concat(lists...)
	if !slices.ContainsFunc(all, c.IsToken) {
		slices.Sort(all)
	}
	return slices.Compact(all)
}
