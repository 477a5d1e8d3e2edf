package migrate

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/format/tree"
)

// Verdict is what became of a key.
type Verdict string

const (
	// Kept keys are in the new file as they were.
	Kept Verdict = "kept"
	// Translated keys are there under another name or in another form.
	Translated Verdict = "translated"
	// Dropped keys had no effect on workers, or have none on EKS.
	Dropped Verdict = "dropped"
	// Refused keys asked for something that cluster.yaml does not support. They are not in the new file.
	Refused Verdict = "refused"
)

// Entry accounts for one key or list item of the input, and for everything below it.
type Entry struct {
	Path    report.Path
	Line    int
	Verdict Verdict
	// Why gives the cause and what to do. It is empty for most keys that are kept.
	Why string
	// Below is the number of keys nested under Path.
	Below int
}

// String gives "verdict: path: why".
func (e Entry) String() string {
	line := fmt.Sprintf("%s: %s", e.Verdict, e.Path)
	if e.Below > 0 {
		line += fmt.Sprintf(" (and %d below it)", e.Below)
	}
	if e.Why != "" {
		line += ": " + e.Why
	}
	return line
}

// account walks the input, not the draft, so it cannot miss a key.
func account(root *Node) []Entry {
	now := map[*Node]report.Path{}
	root.walk("", func(n *Node, at report.Path) { now[n] = at })

	var entries []Entry
	var visit func(*Node)
	visit = func(n *Node) {
		if n.Parent != nil && n.sharesOneFate() {
			verdict, why := n.fate(now[n])
			entries = append(entries, Entry{Path: n.From, Line: n.Line, Verdict: verdict, Why: why, Below: n.keysBelow()})
			return
		}
		for _, child := range n.Original {
			visit(child)
		}
	}
	visit(root)
	return entries
}

// sharesOneFate reports whether one entry can speak for n and all below it.
func (n *Node) sharesOneFate() bool {
	if n.removed && n.Verdict != "" || n.rewritten {
		return !n.lostKeys(n)
	}
	return !slices.ContainsFunc(n.Original, func(child *Node) bool {
		return n.Kind == tree.Map || child.Verdict != "" || len(child.Original) > 0
	})
}

// lostKeys reports whether anything below n has moved out of top.
func (n *Node) lostKeys(top *Node) bool {
	return slices.ContainsFunc(n.Original, func(child *Node) bool {
		return child.above(func(n *Node) bool { return n == top }) == nil || child.lostKeys(top)
	})
}

// above gives n or its nearest ancestor in the draft that passes the test.
func (n *Node) above(test func(*Node) bool) *Node {
	for n != nil && !test(n) {
		n = n.Parent
	}
	return n
}

func (n *Node) fate(now report.Path) (Verdict, string) {
	if gone := n.above(func(n *Node) bool { return n.removed && n.Verdict != "" }); gone != nil {
		return gone.Verdict, gone.why
	}
	if n.Verdict == Refused || n.above(func(n *Node) bool { return n.moved }) == nil {
		return cmp.Or(n.Verdict, Kept), n.why
	}
	if n.why == "" {
		return Translated, "now " + string(now)
	}
	return Translated, fmt.Sprintf("now %s; %s", now, n.why)
}

func (n *Node) keysBelow() int {
	count := 0
	for _, child := range n.Original {
		if child.Name != "" {
			count++
		}
		count += child.keysBelow()
	}
	return count
}
