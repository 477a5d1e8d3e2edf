package plan

import (
	"fmt"
	"slices"
	"strings"

	"github.com/nodeuserdata/nodeuserdata/internal/format/rule"
	"github.com/nodeuserdata/nodeuserdata/internal/pool/model"
)

// The values of Capacity.At: the pool's current size, its minimum (but at least 1) and its maximum.
const (
	AtLive     = "live"
	AtSmallest = "smallest"
	AtLargest  = "largest"
)

// Capacity is how much of a pool keeps serving during its change, if the pool has one size at the start.
type Capacity struct {
	At       string `json:"at" doc:"live, smallest or largest."`
	Size     int    `json:"size" doc:"The pool's size when the change starts."`
	Fewest   int    `json:"fewestInService" doc:"The fewest nodes in service. Nodes that are draining or have not joined do not count."`
	Surge    int    `json:"surge" doc:"The most nodes that are launched above the size."`
	MayFail  int    `json:"mayFail,omitempty" doc:"How many new nodes may fail to join without failing the roll. They do not count as in service."`
	Missing  int    `json:"missing,omitempty" doc:"How many nodes the live pool already lacks. They do not count as in service."`
	Checked  bool   `json:"readinessChecked" doc:"Whether the change waits for new nodes to be Ready. The other figures assume that they become Ready."`
	Weighted bool   `json:"weighted,omitempty" doc:"Whether the figures are capacity units instead of nodes."`
}

// startingSizes returns the live size, or else the ends of the range that the pool may be in.
func (p pair) startingSizes() []Capacity {
	weighted := p.old.Weighted()
	if live := p.old.size; live != nil {
		c := Capacity{At: AtLive, Size: live.Desired, Weighted: weighted}
		if !weighted {
			c.Missing = max(0, live.Desired-live.InService)
		}
		return []Capacity{c}
	}
	largest := Capacity{At: AtLargest, Size: p.old.MaxSize(), Weighted: weighted}
	// An empty pool has nothing to lose, so the smallest size that matters is one.
	smallest := Capacity{At: AtSmallest, Size: max(p.old.MinSize(), 1), Weighted: weighted}
	if smallest.Size >= largest.Size {
		return []Capacity{largest}
	}
	return []Capacity{smallest, largest}
}

// measure works out the capacity of a pool that keeps its stack. A stack that is left behind keeps all its nodes.
func (p pair) measure(o *Outcome) {
	if p.old == nil || p.next == nil || !p.next.isPool || !sameStack(p.old, p.next) {
		return
	}
	for _, c := range p.startingSizes() {
		size := o.Route.SizeAfter(c.Size)
		switch {
		case c.Size == 0:
			continue
		case o.Action == Rolled:
			// Nodes that a higher minimum adds do not count, since they may not have joined yet.
			r := p.roll(min(size, c.Size))
			c.Fewest, c.Surge, c.MayFail, c.Checked = max(0, r.fewest-c.Missing), r.surge, r.mayFail, r.checked
		case o.Action == Replaced:
			c.Fewest, c.Surge = min(c.Size-c.Missing, size), size
			c.Checked = p.next.Managed() || size == 0 || p.next.creation() > 0 && p.next.signalsJoin()
		case o.Action == InPlace && size < c.Size:
			c.Fewest, c.Checked = min(c.Size-c.Missing, size), true
		default:
			continue
		}
		o.Capacity = append(o.Capacity, c)
	}
	p.warnOfCapacity(o)
}

// warnOfCapacity warns only about a size that is certain: the live one, or that of a pool which cannot scale.
func (p pair) warnOfCapacity(o *Outcome) {
	if o.Action != Rolled || len(o.Capacity) == 0 || p.old.size == nil && p.old.MinSize() != p.old.MaxSize() {
		return
	}
	c := o.Capacity[0]
	size := min(c.Size, o.Route.SizeAfter(c.Size))
	r := p.roll(size)
	if 2*r.fewest < size {
		o.Report(rule.RollEmptiesPool, fmt.Sprintf("the roll may leave %d of %s in service", c.Fewest, c.count(c.Size)),
			p.gentlerRoll())
	}
	if r.surge > 0 && !p.next.Managed() && p.next.InstanceRefresh() == nil && p.next.autoscaled() {
		o.Report(rule.SurgeUndoesScaling,
			fmt.Sprintf("CloudFormation adds nodes for this roll and then sets the size back to %d, "+
				"which undoes a scale-out during the roll; after a rollback the size stays higher", size),
			"deploy when the load is steady, or set rolling.strategy to InstanceRefresh")
	}
	if r.leastTime > refreshLimit {
		o.Report(rule.RefreshTooLong,
			fmt.Sprintf("warm-up, checkpoints and bake time alone take %s, and CloudFormation stops a refresh after %s",
				r.leastTime, refreshLimit),
			"shorten them, or raise rolling.maxHealthyPercentage")
	}
}

func (p pair) gentlerRoll() string {
	switch {
	case p.next.Managed():
		return "update fewer nodes at once, or set rolling.updateStrategy to Default"
	case p.next.InstanceRefresh() != nil:
		return "raise rolling.minHealthyPercentage"
	default:
		return "set autoScalingGroup.minSize to 1 or more and maxSize higher, or lower waitSignal.maxBatchSize, " +
			"or set rolling.strategy to InstanceRefresh"
	}
}

func (s *snapshot) autoscaled() bool {
	return slices.ContainsFunc(at[[]any](s.resources[model.GroupID], "Tags"), func(tag any) bool {
		return at[string](tag, "Key") == "k8s.io/cluster-autoscaler/enabled"
	})
}

func (c Capacity) count(n int) string {
	noun := "node"
	if c.Weighted {
		noun = "capacity unit"
	}
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

// words gives the numbers, with what explains them in brackets.
func (c Capacity) words() string {
	var remarks []string
	if c.Missing > 0 {
		remarks = append(remarks, fmt.Sprintf("%d missing now", c.Missing))
	}
	if c.Surge > 0 {
		remarks = append(remarks, fmt.Sprintf("up to %d extra", c.Surge))
	}
	if c.MayFail > 0 {
		remarks = append(remarks, fmt.Sprintf("%d may never join", c.MayFail))
	}
	text := fmt.Sprintf("%d of %s at its %s size", c.Fewest, c.count(c.Size), c.At)
	if remarks != nil {
		text += " (" + strings.Join(remarks, ", ") + ")"
	}
	return text
}

// fewestInService is the line that text and Markdown show, or "".
func (o Outcome) fewestInService() string {
	var sizes []string
	for _, c := range o.Capacity {
		sizes = append(sizes, c.words())
	}
	text := strings.Join(sizes, ", and ")
	if slices.ContainsFunc(o.Capacity, func(c Capacity) bool { return !c.Checked }) {
		text += "; readiness is not checked, so this assumes that the new nodes become Ready"
	}
	return text
}
