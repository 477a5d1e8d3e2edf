package route

import (
	"cmp"
	"slices"
	"strings"

	"github.com/nodeuserdata/nodeuserdata/internal/pool/model"
	"github.com/nodeuserdata/nodeuserdata/internal/stack"
	"github.com/nodeuserdata/nodeuserdata/internal/stack/parsed"
)

// Shared is the route of the shared stack, which holds access entries and the resources that drain nodes.
// Without its entry a node is cut off from the cluster, and without the queue it is not drained. So the stack gains
// what is new before any pool changes, and loses what is old after the last pool that needs it has changed or gone.
// If no shared stack is wanted, the steps are those that must come before its deletion.
type Shared struct {
	Route
	// First is the number of steps that run before any pool changes. The other steps run after the last pool.
	First int
	// Kept lists the logical IDs that stay in the stack although the file no longer has them.
	// KeptFor names the pools that still need them.
	Kept, KeptFor []string
}

// dependent is a pool, as far as its nodes may depend on the shared stack.
type dependent struct {
	name, roleARN     string
	drains, unsettled bool
}

func (d dependent) needs(resource parsed.Template) bool {
	switch {
	case d.unsettled:
		return true
	case resource.Text("Type") == stack.AccessEntryType:
		return resource.Text("Properties", "PrincipalArn") == d.roleARN
	default:
		return d.drains
	}
}

// ForShared returns the route of the shared stack. The pools are all that run in the cluster or will, as far as they are known.
func ForShared(shared Change, pools []Pool) (s Shared) {
	// A managed pool, or one with iam.accessEntry: false, asks for no entry. But EKS has only one entry for a role,
	// so if the shared stack holds it, the pool uses it.
	var running, untouched, updated []dependent
	for _, pool := range pools {
		d := dependent{
			name: pool.Name, roleARN: cmp.Or(identityOf(pool.Deployed).roleARN, pool.RoleARN),
			drains: pool.Deployed.Template.Hook(model.Terminating) != nil, unsettled: pool.Unsettled,
		}
		running = append(running, d)
		if pool.Wanted.Exists() {
			updated = append(updated, dependent{name: pool.Name, roleARN: identityOf(pool.Wanted).roleARN})
		} else if !pool.Pruned {
			untouched = append(untouched, d)
		}
	}

	now := shared.Deployed
	inherited, _ := stillNeeded(now, shared.Wanted, updated)
	inherited = where(inherited, func(id string) bool { return !shared.Wanted.has(id) })
	if shared.Wanted.Exists() {
		kept, _ := stillNeeded(now, shared.Wanted, running)
		now = s.moveTo(now, keeping(shared.Wanted, now, slices.Concat(kept, inherited)))
		s.First = len(s.Steps)
	}
	unmarked := where(inherited, func(id string) bool { return !isRetained(now, id) })
	if len(unmarked) > 0 {
		step := handOver(now, unmarked)
		s.Steps, now = append(s.Steps, step), step.To
	}
	// An entry that stays in the cluster serves every pool without the stack.
	s.Kept, s.KeptFor = stillNeeded(now.without(inherited), shared.Wanted, slices.Concat(untouched, updated))
	if shared.Wanted.Exists() {
		s.moveTo(now, keeping(shared.Wanted, now, s.Kept))
		s.adviseCDK(shared, running)
	} else if len(unmarked) > 0 {
		s.advise("keep this stack while any pool uses the role of the access entry " + strings.Join(unmarked, ", "))
	}
	return s
}

// adviseCDK names the access entries that one update would take from running nodes.
func (s *Shared) adviseCDK(shared Change, running []dependent) {
	roles := slices.Clone(running)
	for i := range roles {
		roles[i].drains = false
	}
	entries, users := stillNeeded(shared.Deployed, shared.Wanted, roles)
	switch {
	case len(entries) > 0:
		s.advise("this stack is deployed first, which deletes the access entry of the running nodes of " + strings.Join(users, ", ") +
			"; until those nodes are gone, keep a self-managed pool with the old iam.roleArn in the file")
	case s.First > 1:
		s.advise("first deploy the file without the pools whose access entry changes its type; then add them, and deploy again")
	}
}

// stillNeeded returns the resources that the wanted template drops or cannot keep, and that pools still need.
// It also returns those pools' names.
func stillNeeded(deployed, wanted Content, pools []dependent) (ids, users []string) {
	for _, id := range deployed.ids() {
		resource := deployed.resource(id)
		// While the file has a queue, what it drops beside the queue has been superseded.
		superseded := wanted.has(stack.DrainQueueID) && resource.Text("Type") != stack.AccessEntryType
		if superseded || wanted.has(id) && !changesType(deployed, wanted, id) {
			continue
		}
		for _, pool := range pools {
			if pool.needs(resource) {
				ids, users = append(ids, id), append(users, pool.name)
			}
		}
	}
	slices.Sort(users)
	return slices.Compact(ids), slices.Compact(users)
}

func changesType(from, to Content, id string) bool {
	return from.resource(id).Text("Type") == stack.AccessEntryType && to.has(id) && differ(from, to, id, "Type")
}

// keeping returns wanted with some of the deployed resources.
func keeping(wanted, deployed Content, ids []string) Content {
	merged := wanted.with(deployed, ids)
	if !slices.Contains(ids, stack.DrainQueueID) {
		return merged
	}
	// All of the stack's outputs are the queue's.
	return merged.edited(func(t parsed.Template) { copyKeys(t, deployed.Template, "Outputs") })
}

// moveTo adds the steps from one content to another, and returns the second.
func (s *Shared) moveTo(from, to Content) Content {
	// CloudFormation makes a replacement before it deletes the original, and a role cannot have two entries.
	retyped := where(from.ids(), func(id string) bool { return changesType(from, to, id) })
	if len(retyped) > 0 {
		from = from.edited(func(t parsed.Template) {
			resources := t.Object("Resources")
			copyKeys(resources, nil, retyped...)
			if len(resources) == 0 {
				// A template needs a resource, and this one is nothing but a URL.
				resources["Placeholder"] = map[string]any{"Type": "AWS::CloudFormation::WaitConditionHandle"}
			}
		})
		does := "delete " + strings.Join(retyped, ", ") + ", because the type changes and no running pool uses the role"
		s.Steps = append(s.Steps, Step{To: from, Does: does, AfterDrain: true})
	}
	if from.Equal(to) {
		return to
	}
	gained := where(to.ids(), func(id string) bool { return !from.has(id) })
	lost := where(from.ids(), func(id string) bool { return !to.has(id) })
	var parts []string
	if len(gained) > 0 {
		parts = append(parts, "create "+strings.Join(gained, ", "))
	}
	if len(lost) > 0 {
		parts = append(parts, "remove "+strings.Join(lost, ", "))
	}
	does := cmp.Or(strings.Join(parts, ", and "), "update the stack")
	s.Steps = append(s.Steps, Step{To: to, Does: does, AfterDrain: len(lost) > 0})
	return to
}
