package report

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Findings collects every problem of one job, so that a user sees them all at once.
type Findings []Finding

// Error adds a finding that stops the job.
func (f *Findings) Error(at Path, message, fix string) {
	f.Add(Finding{Severity: Error, Path: at, Message: message, Fix: fix})
}

// Note adds a remark that never stops the job.
func (f *Findings) Note(at Path, message, fix string) {
	f.Add(Finding{Severity: Note, Path: at, Message: message, Fix: fix})
}

// Add appends findings made elsewhere.
func (f *Findings) Add(more ...Finding) {
	for _, finding := range more {
		*f = append(*f, finding.withoutMarks())
	}
}

// Count returns the number of findings of one severity.
func (f Findings) Count(severity Severity) int {
	count := 0
	for _, finding := range f {
		if finding.Severity == severity {
			count++
		}
	}
	return count
}

// HasErrors reports whether any finding stops the job.
func (f Findings) HasErrors() bool {
	return f.Count(Error) > 0
}

// Under moves the findings' paths below prefix.
func (f Findings) Under(prefix Path) Findings {
	return f.mapped(func(finding *Finding) { finding.Path = prefix.Join(finding.Path) })
}

// Inside moves findings about a document embedded as text to the property that holds it.
// Their lines count from the start of that text, so they go into the message.
func (f Findings) Inside(at Path) Findings {
	return f.Under(at).mapped(func(finding *Finding) {
		if finding.Line > 0 {
			finding.Message = fmt.Sprintf("line %d of the text: %s", finding.Line, finding.Message)
			finding.Position = Position{Line: finding.Line, In: InDocument}
		}
		finding.File, finding.Line = "", 0
	})
}

// Strict makes every warning an error.
func (f Findings) Strict() Findings {
	return f.mapped(func(finding *Finding) {
		if finding.Severity == Warning {
			finding.Severity = Error
		}
	})
}

// Sorted orders the findings by file, line and path, and drops repeats.
func (f Findings) Sorted() Findings {
	sorted := slices.Clone(f)
	slices.SortFunc(sorted, func(a, b Finding) int {
		return cmp.Or(
			cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Path, b.Path),
			cmp.Compare(a.Severity, b.Severity), cmp.Compare(a.Message, b.Message))
	})
	return slices.Compact(sorted)
}

// String returns the findings, one on each line.
func (f Findings) String() string {
	lines := make([]string, len(f))
	for i, finding := range f {
		lines[i] = finding.String()
	}
	return strings.Join(lines, "\n")
}

// Err returns the findings that are shown as one error, or nil if none of them is an error.
func (f Findings) Err() error {
	if !f.HasErrors() {
		return nil
	}
	return errors.New(f.Shown().String())
}

func (f Findings) mapped(change func(*Finding)) Findings {
	out := slices.Clone(f)
	for i := range out {
		change(&out[i])
	}
	return out
}
