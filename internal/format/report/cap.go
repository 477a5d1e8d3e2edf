package report

import (
	"fmt"
	"slices"
)

// MaxShown is the largest number of findings that are shown for one file.
const MaxShown = 200

// Shown returns the findings to print: sorted, and at most MaxShown for each file, with a note that counts the rest.
// Errors are kept before warnings, and warnings before notes, so the result has an error if the whole list does.
func (f Findings) Shown() Findings {
	var shown Findings
	for rest := f.Sorted(); len(rest) > 0; {
		end := slices.IndexFunc(rest, func(finding Finding) bool { return finding.File != rest[0].File })
		if end < 0 {
			end = len(rest)
		}
		shown = append(shown, rest[:end].capped()...)
		rest = rest[end:]
	}
	return shown
}

// capped takes the findings of one file.
func (f Findings) capped() Findings {
	if len(f) <= MaxShown {
		return f
	}
	room := map[Severity]int{Error: min(f.Count(Error), MaxShown)}
	room[Warning] = min(f.Count(Warning), MaxShown-room[Error])
	room[Note] = MaxShown - room[Error] - room[Warning]

	var kept Findings
	left := map[Severity]int{}
	for _, finding := range f {
		if room[finding.Severity] > 0 {
			room[finding.Severity]--
			kept = append(kept, finding)
		} else {
			left[finding.Severity]++
		}
	}
	return append(kept, Finding{
		File:     f[0].File,
		Severity: Note,
		Message: fmt.Sprintf("only %d findings are shown, and %s, %s and %s are hidden", MaxShown,
			counted(left[Error], Error), counted(left[Warning], Warning), counted(left[Note], Note)),
		Fix: "correct these to see the rest",
	})
}

func counted(count int, severity Severity) string {
	if count == 1 {
		return "1 " + string(severity)
	}
	return fmt.Sprintf("%d %ss", count, severity)
}
