package route

import (
	"fmt"
	"strconv"

	"github.com/nodeuserdata/nodeuserdata/internal/format/rule"
	"github.com/nodeuserdata/nodeuserdata/internal/pool/model"
	"github.com/nodeuserdata/nodeuserdata/internal/stack/parsed"
)

const keepSizeKey = "autoScalingGroup.keepSize"

func bounds(c Content) (least, most int) {
	return c.Template.MinSize(), c.Template.MaxSize()
}

// sized makes a step leave the pool at its running size, as far as the new minimum and maximum allow.
func (w *walker) sized(step Step) Step {
	least, most := bounds(step.To)
	replaced := w.replacesGroup(step.To)
	wanted := step.To.Template.Scaling()
	switch {
	case !isManaged(step.To):
		if !replaced || most == least {
			break
		}
		// A count of nodes says nothing of the size in a fleet's own units.
		if step.To.Template.Weighted() {
			return w.unlessItShrinks(step, "raise minSize for this deployment")
		}
		w.advise("first set minSize to the pool's running size, and deploy; then set it back, and deploy again")
		return w.atRunningSize(step)
	case wanted["DesiredSize"] != nil:
		// CloudFormation sends the desired size with any change to ScalingConfig.
		if w.now.Exists() && most > least && (replaced || !w.now.Template.Scaling().Equal(wanted)) {
			return w.unlessItShrinks(step, "set "+keepSizeKey+" to true")
		}
	case !w.now.Exists():
		w.advise("first deploy without " + keepSizeKey + ", since EKS creates no node group without a size; then add it, and deploy again")
		step.To = withSize(step.To, least)
		step.Does += ", with minSize as the desired size"
	case replaced:
		w.advise("first remove " + keepSizeKey + ", set minSize to the pool's running size, and deploy; then undo both, and deploy again")
		return w.atRunningSize(step)
	case w.mayBeOutside(least, most):
		// EKS refuses a minimum above the desired size, and a maximum below it (aws/containers-roadmap#1637).
		w.advise("if the pool's size is outside the new minSize and maxSize, first move it inside with `aws eks update-nodegroup-config`")
		step.Does = "change the node group's settings"
		return w.atRunningSize(step)
	}
	return step
}

func (w *walker) mayBeOutside(least, most int) bool {
	oldLeast, oldMost := bounds(w.now)
	narrows := least > oldLeast || most < oldMost
	return narrows && (w.Size == nil || *w.Size < least || *w.Size > most)
}

// atRunningSize gives a step a desired size. The step after it leaves that out again, which changes no size.
func (w *walker) atRunningSize(step Step) Step {
	unsized := step.To
	step.AtSize = func(size int) (Content, *Refusal) { return withSize(unsized, size), nil }
	step.Does += ", at the pool's running size"
	// Until the size is known, the largest stands for it.
	_, most := bounds(unsized)
	step.To = withSize(unsized, most)
	if w.Size != nil {
		step.To = withSize(unsized, *w.Size)
		step.Does += " (now " + strconv.Itoa(*w.Size) + ")"
	}
	if !w.replacesGroup(unsized) {
		step.Does += " or the nearest size from minSize to maxSize"
	}
	return step
}

func withSize(c Content, size int) Content {
	least, most := bounds(c)
	size = min(max(size, least), most)
	return c.edited(func(t parsed.Template) {
		if isManaged(c) {
			t.Scaling()["DesiredSize"] = size
			return
		}
		t.Scaling()["DesiredCapacity"] = strconv.Itoa(size)
		// The old group goes as soon as the new one counts as created, so that must wait for every node.
		group := t.Object("Resources", model.GroupID)
		if signal := group.Object("CreationPolicy", "ResourceSignal"); signal != nil {
			signal["Count"] = size
		} else if t.WaitsForSignals() && size > 0 {
			timeout := t.RollingUpdate().Text("PauseTime")
			group["CreationPolicy"] = model.CreationPolicy{ResourceSignal: model.ResourceSignal{Count: size, Timeout: timeout}}
		}
	})
}

// unlessItShrinks refuses a step that sets the size to the minimum while the pool runs more nodes.
func (w *walker) unlessItShrinks(step Step, fix string) Step {
	least, _ := bounds(step.To)
	to := step.To
	step.AtSize = func(size int) (Content, *Refusal) {
		if size <= least {
			return to, nil
		}
		return to, &Refusal{
			Rule:   rule.PoolWouldShrink,
			Reason: fmt.Sprintf("this change shrinks the pool to minSize (%d), but the pool runs %d nodes", least, size),
			Fix:    fix + "; to shrink the pool on purpose, scale it in first",
		}
	}
	switch {
	case len(w.Warnings)+len(w.Refusals) > 0:
	case w.Size == nil:
		w.Warnings = append(w.Warnings, Refusal{
			Rule:   rule.PoolWouldShrink,
			Reason: fmt.Sprintf("this change may shrink the pool to minSize (%d), so deploy refuses it if the pool is larger", least),
			Fix:    fix,
		})
	default:
		_, refusal := step.AtSize(*w.Size)
		if refusal != nil {
			w.Refusals = append(w.Refusals, *refusal)
		}
	}
	return step
}

// SizeAfter returns the size that the steps give a pool which has the given size before them.
func (r Route) SizeAfter(size int) int {
	for _, step := range r.Steps {
		if step.AtSize != nil {
			to, _ := step.AtSize(size)
			// A template with no desired size starts its group at the minimum.
			size = max(to.Template.Scaling().Int("DesiredSize"), to.Template.Scaling().Int("DesiredCapacity"))
		}
		least, most := bounds(step.To)
		size = min(max(size, least), most)
	}
	return size
}

// Nodes returns a deployed pool's size for Pool.Size, from its desired size and its instances in service.
func Nodes(deployed Content, desired, inService int) int {
	if deployed.Template.Weighted() {
		return inService
	}
	return desired
}
