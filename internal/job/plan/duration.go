package plan

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/nodeuserdata/nodeuserdata/internal/pool/model"
)

// Seconds is a duration.
type Seconds int

const (
	minute Seconds = 60
	// refreshLimit is CloudFormation's timeout for a group, in each direction.
	refreshLimit = 36 * 60 * minute
)

// String rounds up to the minute.
func (s Seconds) String() string {
	minutes := (s + minute - 1) / minute
	if minutes < 60 {
		return fmt.Sprintf("%d min", minutes)
	}
	return strings.TrimSuffix(fmt.Sprintf("%d h %d min", minutes/60, minutes%60), " 0 min")
}

// term is one wait in a sum.
type term struct {
	wait    Seconds
	purpose string
}

// sum writes out the waits that take any time.
func sum(terms ...term) string {
	var words []string
	for _, t := range terms {
		if t.wait > 0 {
			words = append(words, t.wait.String()+" "+t.purpose)
		}
	}
	return cmp.Or(strings.Join(words, " + "), "no wait")
}

// estimate adds up the waits for nodes. Every one runs to its limit, in a pool at its live size or else at its largest.
func (p pair) estimate(o *Outcome) {
	switch {
	case !p.either().isPool:
	case o.Action == Rolled:
		size := p.next.MaxSize()
		if p.old.size != nil {
			size = o.Route.SizeAfter(p.old.size.Desired)
		}
		r := p.roll(size)
		o.WorstCase, o.Basis = r.worstCase, r.basis
	case o.Action == Replaced && sameStack(p.old, p.next):
		o.WorstCase = p.next.creation() + p.old.drain()
		o.Basis = fmt.Sprintf("%s for the new nodes to join + %s for the old ones to drain", p.next.creation(), p.old.drain())
	case o.Action == Replaced || o.Action == Created:
		o.WorstCase = p.next.creation()
		if o.WorstCase > 0 {
			o.Basis = "the wait for the first nodes to join"
		}
	}
	if rolls := o.Route.Rolls(); rolls > 1 && o.Basis != "" {
		o.WorstCase *= Seconds(rolls)
		o.Basis = fmt.Sprintf("%d rolls, each with %s", rolls, o.Basis)
	}
}

// schedule finds the waves and the longest chain. The new file's pools are the first of p.Pools.
func (p *Plan) schedule(next *model.Model) {
	outcomes := map[string]*Outcome{}
	for i, declared := range next.Pools {
		outcomes[declared.Name] = &p.Pools[i]
	}
	done := map[string]Seconds{}
	for _, wave := range next.Waves() {
		var changing []string
		for _, declared := range wave {
			o, start := outcomes[declared.Name], Seconds(0)
			for _, earlier := range declared.After {
				start = max(start, done[earlier])
			}
			done[o.Name] = start + o.WorstCase
			p.WorstCase, p.OneAtATime = max(p.WorstCase, done[o.Name]), p.OneAtATime+o.WorstCase
			if o.Action != Unchanged {
				changing, o.Wave = append(changing, o.Name), len(p.Waves)+1
			}
		}
		if changing != nil {
			p.Waves = append(p.Waves, changing)
		}
	}
}
