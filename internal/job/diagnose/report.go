// Package diagnose says why nodes did not join: from a saved console, or from what AWS knows of a pool.
package diagnose

import (
	"slices"
	"strings"

	"github.com/nodeuserdata/nodeuserdata/internal/job/diagnose/cause"
	"github.com/nodeuserdata/nodeuserdata/internal/job/diagnose/console"
)

// Report is the result. Its JSON is the command's --format json.
type Report struct {
	Causes       []*Found `json:"causes" doc:"The likely causes. The list is empty if none was found."`
	Observations []string `json:"observations" doc:"What else was seen, such as the stack's status and the progress of other nodes."`
}

// Found is a cause, with the evidence of the first instance that has it.
type Found struct {
	cause.Cause
	Instances []string `json:"instances,omitempty" doc:"The instances that have this cause."`
}

func newReport() *Report {
	return &Report{Causes: []*Found{}, Observations: []string{}}
}

// Console reads a saved console. It returns nil for one that is empty.
func Console(saved []byte) *Report {
	reading := console.Read(saved)
	if len(reading.LastLines) == 0 {
		return nil
	}
	r := newReport()
	if reading.Cause != nil {
		r.add(reading.Cause)
	} else {
		r.observe(reading.State)
	}
	return r
}

func (r *Report) add(c *cause.Cause, instances ...string) {
	i := slices.IndexFunc(r.Causes, func(found *Found) bool { return found.Summary == c.Summary })
	if i < 0 {
		r.Causes = append(r.Causes, &Found{Cause: *c, Instances: instances})
		return
	}
	r.Causes[i].Instances = append(r.Causes[i].Instances, instances...)
}

func (r *Report) observe(text string) {
	r.Observations = append(r.Observations, text)
}

// Text returns the report for a person.
func (r *Report) Text() string {
	var paragraphs []string
	for _, found := range r.Causes {
		paragraphs = append(paragraphs, found.text())
	}
	if len(r.Causes) == 0 {
		paragraphs = append(paragraphs, "No cause found.\n")
	}
	if len(r.Observations) > 0 {
		paragraphs = append(paragraphs, "Seen:\n"+indented(r.Observations))
	}
	return strings.Join(paragraphs, "\n")
}

func (f *Found) text() string {
	text := "Likely cause: " + f.Summary + " [" + f.Name + "]\n"
	if len(f.Instances) > 0 {
		text += "Instances: " + strings.Join(f.Instances, ", ") + "\n"
	}
	return text + "Evidence:\n" + indented(f.Evidence) + "Fix: " + f.Fix + "\n"
}

func indented(lines []string) string {
	return "  " + strings.ReplaceAll(strings.Join(lines, "\n"), "\n", "\n  ") + "\n"
}
