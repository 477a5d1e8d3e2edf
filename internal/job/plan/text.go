package plan

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// The colours of a terminal.
const (
	bold   = "1"
	red    = "31"
	green  = "32"
	yellow = "33"
	cyan   = "36"
)

var (
	actionColours = map[Action]string{InPlace: cyan, Rolled: yellow, Replaced: red, Created: green, Orphaned: red, Deleted: red}
	diffColours   = map[byte]string{'-': red, '+': green, '@': cyan}
	effectWords   = map[Action]string{InPlace: "in place", Rolled: "rolls", Replaced: "replaces"}
)

// painter says whether to use colour.
type painter bool

func (p painter) paint(colour, text string) string {
	if !p || colour == "" {
		return text
	}
	return "\x1b[" + colour + "m" + text + "\x1b[0m"
}

// Text shows the plan for a terminal or a log.
func (p *Plan) Text(colour bool) string {
	return p.Details(colour) + painter(colour).paint(bold, p.summary()) + "\n"
}

// Details returns Text without its last line, which counts the pools.
func (p *Plan) Details(colour bool) string {
	var out strings.Builder
	paint := painter(colour).paint
	for _, o := range slices.Concat(p.Stacks, p.Pools) {
		if o.quiet() {
			continue
		}
		fmt.Fprintf(&out, "%s (stack %s): %s\n", paint(bold, o.Name), o.Stack, paint(actionColours[o.Action], o.Action.words()))
		for _, change := range o.Changes {
			fmt.Fprintf(&out, "  %s %s\n", paint(actionColours[change.Effect], change.label()), change.words())
		}
		for line := range strings.Lines(o.UserDataDiff) {
			fmt.Fprintf(&out, "    %s\n", paint(diffColours[line[0]], strings.TrimSuffix(line, "\n")))
		}
		for _, warning := range o.Warnings {
			fmt.Fprintf(&out, "  %s %s\n", paint(yellow, "warning:"), warning)
		}
		for _, refusal := range o.Refused {
			fmt.Fprintf(&out, "  %s %s\n", paint(red, "deploy refuses:"), refusal)
		}
		for _, line := range o.routeLines() {
			fmt.Fprintf(&out, "  %s\n", line)
		}
		if o.Delete != "" {
			fmt.Fprintf(&out, "  to delete: %s\n", o.Delete)
		}
		if len(o.Capacity) > 0 {
			fmt.Fprintf(&out, "  fewest in service: %s\n", o.fewestInService())
		}
		if o.Basis != "" {
			fmt.Fprintf(&out, "  worst case: %s (%s)\n", o.WorstCase, o.Basis)
		}
		out.WriteString("\n")
	}
	out.WriteString(p.referenceLines())
	for i, wave := range p.Waves {
		fmt.Fprintf(&out, "Wave %d: %s\n", i+1, strings.Join(wave, ", "))
	}
	if p.WorstCase > 0 {
		out.WriteString(p.duration() + "\n")
	}
	return out.String()
}

func (o Outcome) quiet() bool {
	return o.Action == Unchanged && len(o.Warnings)+len(o.Refused)+len(o.Steps) == 0
}

func (a Action) words() string {
	if a == InPlace {
		return "changed in place"
	}
	return string(a)
}

func (c Change) label() string {
	return fmt.Sprintf("%-8s", effectWords[c.Effect])
}

func (c Change) words() string {
	if c.Path == "UserData" {
		return c.Path + ": " + c.New
	}
	return c.Path + ": " + cmp.Or(c.Old, "(none)") + " -> " + cmp.Or(c.New, "(none)")
}

func (p *Plan) duration() string {
	text := fmt.Sprintf("Worst case: %s along the longest chain of pools", p.WorstCase)
	if p.OneAtATime > p.WorstCase {
		text += fmt.Sprintf(", or %s one pool at a time", p.OneAtATime)
	}
	return text + ". A rollback can take as long again."
}

func (p *Plan) summary() string {
	counts := map[Action]int{}
	for _, o := range p.Pools {
		counts[o.Action]++
	}
	var words []string
	for _, action := range []Action{Replaced, Rolled, Created, Deleted, Orphaned, InPlace, Unchanged} {
		if counts[action] > 0 {
			words = append(words, fmt.Sprint(counts[action], " ", action.words()))
		}
	}
	return "Pools: " + cmp.Or(strings.Join(words, ", "), "none") + "."
}
