// Package progress shows what several stacks are doing at once: one live line each on a terminal,
// and a plain line for each change anywhere else.
package progress

import (
	"fmt"
	"io"
	"sync"
	"time"
)

// Phase is how far a line's work has come.
type Phase int

// The phases. Stopped means that the work was interrupted, or never started.
const (
	Waiting Phase = iota
	Working
	Succeeded
	Failed
	Stopped
)

// Output is where progress goes.
type Output struct {
	Writer io.Writer
	// Size returns a terminal's columns and rows. It is nil when Writer is not a terminal.
	Size   func() (width, height int)
	Colour bool
}

// Board is a set of lines. It is safe for concurrent use.
type Board struct {
	out   Output
	mutex sync.Mutex
	lines []*Line
	// drawn is the number of rows that the last drawing took.
	drawn      int
	stop, done chan struct{}
}

// Line is the progress of one stack.
type Line struct {
	board        *Board
	name, text   string
	phase        Phase
	began, ended time.Time
}

// Start returns an empty board. Nothing else may write to the output until Stop.
func Start(out Output) *Board {
	b := &Board{out: out, stop: make(chan struct{}), done: make(chan struct{})}
	go b.refresh()
	return b
}

// Add appends a line that is waiting. Only a terminal shows it before its work begins.
func (b *Board) Add(name string) *Line {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	line := &Line{board: b, name: name, text: "waiting"}
	b.lines = append(b.lines, line)
	return line
}

// Set changes what the line says.
func (l *Line) Set(phase Phase, text string) {
	l.board.mutex.Lock()
	defer l.board.mutex.Unlock()
	if phase == l.phase && text == l.text {
		return
	}
	l.phase, l.text = phase, text
	if phase == Working && l.began.IsZero() {
		l.began = time.Now()
	}
	if phase > Working {
		l.ended = time.Now()
	}
	if l.board.out.Size != nil || phase == Waiting {
		return
	}
	if phase > Working && !l.began.IsZero() {
		text += " (" + l.elapsed() + ")"
	}
	fmt.Fprintf(l.board.out.Writer, "%s: %s\n", l.name, text)
}

// Fail ends the line. A terminal shows the cause at once, since the other lines may take an hour more.
// Plain output has had it already, or gets it with the findings.
func (l *Line) Fail(cause string) {
	if l.board.out.Size == nil {
		l.Set(Failed, "failed")
	} else {
		l.Set(Failed, cause)
	}
}

func (l *Line) elapsed() string {
	switch {
	case l.began.IsZero():
		return ""
	case l.ended.IsZero():
		return time.Since(l.began).Truncate(time.Second).String()
	default:
		return l.ended.Sub(l.began).Truncate(time.Second).String()
	}
}

// Stop leaves every line on the terminal in its last state.
func (b *Board) Stop() {
	close(b.stop)
	<-b.done
}
