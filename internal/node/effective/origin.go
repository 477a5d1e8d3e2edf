package effective

import (
	"fmt"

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
}

// Say prefixes a message with the position inside the value, as in "line 3 of the script in part 2: ".
func (o Origin) Say(message string) string {
	switch {
	case o.Line > 0 && o.Part > 0:
		return fmt.Sprintf("line %d of the script in part %d: %s", o.Line, o.Part, message)
	case o.Line > 0:
		return fmt.Sprintf("line %d of the script: %s", o.Line, message)
	case o.Part > 0:
		return fmt.Sprintf("in part %d: %s", o.Part, message)
	}
	return message
}

// Report adds a finding at the origin.
func (o Origin) Report(f *report.Findings, rule report.Rule, message, fix string) {
	f.Report(rule, o.At, o.Say(message), fix)
}

// Refuse is like Report, for a check that is older than named rules for some inputs. If always is set, the finding is
// an error with no rule: it cannot be ignored, and it also fails the function.
func (o Origin) Refuse(f *report.Findings, always bool, rule report.Rule, message, fix string) {
	if always {
		f.Error(o.At, o.Say(message), fix)
		return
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
