package route

import (
	"maps"

	"github.com/nodeuserdata/nodeuserdata/internal/pool/model"
	"github.com/nodeuserdata/nodeuserdata/internal/stack"
	"github.com/nodeuserdata/nodeuserdata/internal/stack/parsed"
)

func refreshes(c Content) bool {
	return c.Template.InstanceRefresh() != nil
}

func hasLaunchHook(c Content) bool {
	return c.Template.Hook(model.Launching) != nil
}

// changesGate reports whether an update changes how a roll learns that a node is up.
func changesGate(from, to Content) bool {
	for _, c := range []Content{from, to} {
		// A managed pool has no update policy, and an empty group has no node to wait for.
		if !refreshes(c) && c.Template.RollingUpdate() == nil || c.Template.MaxSize() == 0 {
			return false
		}
	}
	return refreshes(from) != refreshes(to) || hasLaunchHook(from) != hasLaunchHook(to)
}

// policyApart keeps a change of the update policy or the launch hook out of a roll. A rollback runs under the old
// policy with the old user data, and a hook abandons every node that does not complete it. The user data of an
// instance refresh both signals and completes the hook, so the policy changes while the nodes have that user data.
func (w *walker) policyApart(step Step) Step {
	if !step.Rolls || !changesGate(w.now, step.To) {
		return step
	}
	w.advise(newPoolAdvice)
	underOldPolicy := underPolicyOf(w.now, step.To)
	// A change to the mixed instances policy alone starts no roll until the group has its instance refresh.
	if !refreshes(step.To) || hasLaunchHook(w.now) || !w.changesLaunch(underOldPolicy) {
		return w.stepTo(underPolicyOf(step.To, w.now))
	}
	step.To = underOldPolicy
	step.Does += ", under the old update policy"
	return step
}

// underPolicyOf returns c with another template's update policy, and with no launch hook.
func underPolicyOf(other, c Content) Content {
	return c.edited(func(t parsed.Template) {
		group, properties := t.Object("Resources", model.GroupID), t.Properties(model.GroupID)
		mark(group)
		drain := t.Hook(model.Terminating)
		properties[parsed.HooksKey] = []any{drain}
		if drain == nil {
			delete(properties, parsed.HooksKey)
		}

		policy := maps.Clone(other.resource(model.GroupID).Object("UpdatePolicy"))
		group["UpdatePolicy"] = policy
		roll := maps.Clone(other.Template.RollingUpdate())
		if roll == nil {
			return
		}
		policy[parsed.RollingUpdateKey] = roll
		roll["MinInstancesInService"] = min(roll.Int("MinInstancesInService"), t.MaxSize()-1)
		// Of user data that is used as it is, only a CreationPolicy shows that it signals.
		signals := t.Properties(stack.FirstPartID).Get("Signal", "Stack") != nil || group["CreationPolicy"] != nil
		if !signals && other.Template.WaitsForSignals() {
			roll["WaitOnResourceSignals"], roll["PauseTime"] = false, model.BlindPause
			delete(roll, "MinSuccessfulInstancesPercent")
		}
	})
}
