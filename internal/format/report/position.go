package report

import (
	"errors"
	"fmt"
)

// Position is a place inside a text, such as a line of a script.
type Position struct {
	// Part is the number of a MIME part. Part and Line count from 1, and are 0 if they are not known.
	Part, Line int
	In         Scope
}

// Scope says what a Position's Line is a line of.
type Scope int

// The values of Scope.
const (
	// InValue is the value at the finding's path.
	InValue Scope = iota
	// InDocument is the YAML text that the finding's path leads into.
	InDocument
	// InScript is the script in the value, without any header before it, such as <powershell>.
	InScript
)

// LineError is a mistake on one line of a text, counted from 1.
type LineError struct {
	Line    int
	Message string
}

func (e *LineError) Error() string {
	return fmt.Sprintf("line %d: %s", e.Line, e.Message)
}

// LineOf returns the line of a *LineError, or 0 for any other error.
func LineOf(err error) int {
	if mistake, ok := errors.AsType[*LineError](err); ok {
		return mistake.Line
	}
	return 0
}

// ErrorIn is Error for a position inside the text at the path. The message must state the position too.
func (f *Findings) ErrorIn(at Path, position Position, message, fix string) {
	f.Add(Finding{Severity: Error, Path: at, Position: position, Message: message, Fix: fix})
}
