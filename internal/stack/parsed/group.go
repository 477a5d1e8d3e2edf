package parsed

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/nodeuserdata/nodeuserdata/internal/pool/model"
)

// Keys of an Auto Scaling group in a template.
const (
	// RollingUpdateKey is a key of the group's UpdatePolicy.
	RollingUpdateKey = "AutoScalingRollingUpdate"
	// HooksKey is the property that lists the lifecycle hooks.
	HooksKey = "LifecycleHookSpecificationList"
)

// Number reads a whole number that a template may write as text. It returns 0 for anything else.
func Number(value any) int {
	n, _ := strconv.Atoi(fmt.Sprint(value))
	return n
}

// Managed reports whether a pool's template has a managed node group.
func (t Template) Managed() bool {
	return t.Properties(model.NodeGroupID) != nil
}

// GroupID returns the logical ID of a pool's managed node group or Auto Scaling group.
func (t Template) GroupID() string {
	if t.Managed() {
		return model.NodeGroupID
	}
	return model.GroupID
}

// Scaling returns the map that holds MinSize and MaxSize, for either kind of group.
func (t Template) Scaling() Template {
	if t.Managed() {
		return t.Properties(model.NodeGroupID).Object("ScalingConfig")
	}
	return t.Properties(model.GroupID)
}

// MinSize returns the group's minimum size.
func (t Template) MinSize() int {
	return t.Scaling().Int("MinSize")
}

// MaxSize returns the group's maximum size.
func (t Template) MaxSize() int {
	return t.Scaling().Int("MaxSize")
}

// Weights returns the fewest and the most capacity units that one node counts for. Without weights, both are 1.
func (t Template) Weights() (lightest, heaviest int) {
	for _, override := range t.Properties(model.GroupID).objects("MixedInstancesPolicy", "LaunchTemplate", "Overrides") {
		weight := max(1, override.Int("WeightedCapacity"))
		lightest, heaviest = min(cmp.Or(lightest, weight), weight), max(heaviest, weight)
	}
	return max(lightest, 1), max(heaviest, 1)
}

// Weighted reports whether the group counts its size in capacity units instead of nodes.
func (t Template) Weighted() bool {
	_, heaviest := t.Weights()
	return heaviest > 1
}

// Hook returns the group's lifecycle hook for model.Launching or model.Terminating, or nil.
func (t Template) Hook(transition string) Template {
	for _, hook := range t.Properties(model.GroupID).objects(HooksKey) {
		if hook["LifecycleTransition"] == transition {
			return hook
		}
	}
	return nil
}

// RollingUpdate returns the group's rolling update policy, or nil.
func (t Template) RollingUpdate() Template {
	return t.Object("Resources", model.GroupID, "UpdatePolicy", RollingUpdateKey)
}

// InstanceRefresh returns the group's instance refresh policy, or nil.
func (t Template) InstanceRefresh() Template {
	return t.Object("Resources", model.GroupID, "UpdatePolicy", "AutoScalingInstanceRefresh")
}

// WaitsForSignals reports whether a rolling update waits for a signal from each new node.
func (t Template) WaitsForSignals() bool {
	return fmt.Sprint(t.RollingUpdate()["WaitOnResourceSignals"]) == "true"
}

// objects returns the maps in the list at a path of keys.
func (t Template) objects(path ...string) (found []Template) {
	items, _ := t.Get(path...).([]any)
	for _, item := range items {
		object, _ := item.(map[string]any)
		found = append(found, object)
	}
	return found
}
