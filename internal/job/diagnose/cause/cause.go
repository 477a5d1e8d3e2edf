// Package cause lists the reasons why a node does not join, each with its fix.
package cause

import "regexp"

// Cause is a likely reason. Scripts may rely on its name.
type Cause struct {
	Name     string   `json:"name" doc:"The cause's name, which scripts can rely on."`
	Summary  string   `json:"summary" doc:"The cause, in words."`
	Evidence []string `json:"evidence" doc:"What a node or AWS reported, with secrets masked."`
	Fix      string   `json:"fix" doc:"What to do."`
}

// With returns the cause with this evidence.
func (c Cause) With(evidence ...string) *Cause {
	c.Evidence = evidence
	return &c
}

// In returns the cause with the step that it happened in.
func (c Cause) In(step string) Cause {
	c.Summary += ": " + step
	return c
}

// Sign is a text that points to a cause.
type Sign struct {
	Pattern *regexp.Regexp
	Cause   Cause
}

// When returns the sign for a regular expression.
func When(pattern string, c Cause) Sign {
	return Sign{regexp.MustCompile(pattern), c}
}

// Match returns the cause of the first sign that the text has, or else otherwise.
func Match(text string, signs []Sign, otherwise Cause) Cause {
	for _, sign := range signs {
		if sign.Pattern.MatchString(text) {
			return sign.Cause
		}
	}
	return otherwise
}

// defined lists every cause, for the table in docs/reference/diagnose.md.
var defined []Cause

func define(name, summary, fix string) Cause {
	c := Cause{Name: name, Summary: summary, Fix: fix}
	defined = append(defined, c)
	return c
}
