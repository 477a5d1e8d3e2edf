package effective

import (
	"fmt"
	"strings"

	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
)

// Origin says where the user wrote a value, and when it takes effect.
type Origin struct {
	At report.Path
	// Part is the number of the MIME part in UserData, counted from 1. It is 0 if there is only one part.
	Part int
	// Line is the line that sets the value, if At is a script. Otherwise it is 0.
	Line  int
	Route Route
	Stage Stage
	// Maybe is true if the value is set only under a condition, such as inside an if statement.
	Maybe bool
	// valueLine is set by OnLine.
	valueLine int
}

// OnLine returns the origin for a finding whose message names a line of the value itself.
func (o Origin) OnLine(line int) Origin {
	o.valueLine = line
	return o
}

// Locate sets a finding's Position, and starts its message with it, as in "line 3 of the script in part 2: ".
func (o Origin) Locate(finding report.Finding) report.Finding {
	var place []string
	if o.Line > 0 {
		place = append(place, fmt.Sprintf("line %d of the script", o.Line))
		finding.Position = report.Position{Line: o.Line, In: report.InScript}
	}
	if o.Part > 0 {
		place = append(place, fmt.Sprintf("in part %d", o.Part))
		finding.Position.Part = o.Part
	}
	if len(place) > 0 {
		finding.Message = strings.Join(place, " ") + ": " + finding.Message
	}
	return finding
}

// Report adds a finding at the origin.
func (o Origin) Report(f *report.Findings, rule report.Rule, message, fix string) {
	finding := rule.At(o.At, message, fix)
	finding.Position.Line = o.valueLine
	f.Add(o.Locate(finding))
}

// Refuse is like Report, for a check that is older than named rules for some inputs. If always is set, the finding is
// an error with no rule: it cannot be ignored, and it also fails the function.
func (o Origin) Refuse(f *report.Findings, always bool, rule report.Rule, message, fix string) {
	if always {
		rule = report.Rule{Severity: report.Error}
	}
	o.Report(f, rule, message, fix)
}

// Below returns the origin of a value inside this one.
func (o Origin) Below(path report.Path) Origin {
	o.At = o.At.Join(path)
	return o
}

func (o Origin) by(route Route) Origin {
	o.Route = route
	return o
}

// during moves the origin to a stage. What has no known time stays so.
func (o Origin) during(stage Stage) Origin {
	if o.Stage != Unscheduled {
		o.Stage = stage
	}
	return o
}
