package route

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/pool/model"
	"github.com/nodeuserdata/nodeuserdata/internal/stack"
)

// maxSteps is about twice the longest route. It ends the search for a template that was edited by hand.
const maxSteps = 16

// newPoolAdvice serves for every step that needs a template which no cluster.yaml gives.
const newPoolAdvice = "one stack update cannot make this change safely, so use `nodeuserdata deploy`; or keep the old pool, " +
	"add the changed pool under a new name, deploy, delete the old pool's stack, and then remove the old pool from the file"

// walker takes one pool from step to step.
type walker struct {
	Pool
	Route
	// now is what the stack holds after the steps so far.
	now Content
}

// ForPool returns the route of a pool that is wanted.
func ForPool(pool Pool) Route {
	w := &walker{Pool: pool, now: pool.Deployed}
	for !w.now.Equal(w.Wanted) {
		step := w.next()
		if len(w.Steps) == maxSteps {
			step = w.stepTo(w.Wanted)
		}
		w.Steps = append(w.Steps, step)
		w.now = step.To
	}
	return w.Route
}

// next starts from the wanted template, and lets each concern hold back what must wait for a later step.
func (w *walker) next() Step {
	if !w.now.has(model.GroupID) && !w.now.has(model.NodeGroupID) {
		return w.sized(w.stepTo(w.Wanted))
	}
	target := w.aroundIdentityInUse()
	step, needed := w.prepareIdentity(target)
	if needed {
		return step
	}
	step = w.stepTo(w.keepingIdentityInUse(target))
	switch {
	case w.replacesGroup(step.To):
	case isManaged(step.To):
		step = w.oneKindOfChange(step)
	default:
		step = w.policyApart(step)
	}
	return w.sized(step)
}

// stepTo returns a step whose words follow from the two templates.
func (w *walker) stepTo(to Content) Step {
	gone := where(identityIDs(w.now), func(id string) bool { return !to.has(id) && !isRetained(w.now, id) })
	step := Step{To: to, Rolls: w.replacesGroup(to) || w.changesLaunch(to) || w.changesVersion(to)}
	var parts []string
	switch profile := identityOf(to).profileID; {
	case !w.now.Exists():
		return Step{To: to, Does: "create the stack"}
	case w.replacesGroup(to):
		step.Does = "replace the group"
		return step
	case w.changesVersion(to):
		parts = append(parts, "roll the nodes to the new version")
	case step.Rolls && profile != "" && profile != identityOf(w.now).profileID:
		parts = append(parts, "roll the nodes to the instance profile "+profile)
	case step.Rolls:
		parts = append(parts, "roll the nodes to the new launch template")
	case changesGate(w.now, to):
		parts = append(parts, "change to the new update policy and hooks")
	}
	if len(gone) > 0 {
		parts = append(parts, "delete "+strings.Join(gone, ", ")+" after the old nodes have drained")
	}
	if len(parts) == 0 {
		parts = append(parts, "apply the final template, which replaces no node")
	}
	step.Does = strings.Join(parts, ", and ")
	return step
}

// launchIDs lists the resources that decide how a node starts, in either template.
func launchIDs(a, b Content) []string {
	return slices.Concat([]string{model.LaunchTemplateID, model.PlacementGroupID}, a.ids(stack.UserDataType), b.ids(stack.UserDataType))
}

// changesLaunch reports whether an update starts a roll for the sake of how nodes start.
func (w *walker) changesLaunch(to Content) bool {
	userData := !w.SameUserData && !w.now.resource(stack.FirstPartID).Equal(to.resource(stack.FirstPartID))
	changes := func(path report.Path) bool { return !reflect.DeepEqual(valueAt(w.now, path), valueAt(to, path)) }
	// The launch template refers to the user data and to the placement group, so it changes with them.
	return userData || replaces(w.now, to, model.PlacementGroupID) || slices.ContainsFunc(to.Template.RollPaths(), changes)
}

// valueAt returns the value at one of the RollPaths. It leaves out a launch template's UserData,
// which only joins the parts, and can change while the bytes stay the same.
func valueAt(c Content, path report.Path) any {
	keys := strings.Split(string(path), ".")
	properties := c.Template.Properties(keys[0])
	if data := maps.Clone(properties.Object("LaunchTemplateData")); data != nil {
		delete(data, "UserData")
		properties = maps.Clone(properties)
		properties["LaunchTemplateData"] = map[string]any(data)
	}
	return properties.Get(keys[1:]...)
}
