package plan

import (
	"maps"
	"slices"

	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/node/mask"
	"github.com/nodeuserdata/nodeuserdata/internal/pool/model"
)

// poolOrder has each resource after those that it refers to.
var poolOrder = []string{
	model.RoleID, model.NodeGroupRoleID, model.InstanceProfileID, model.AccessEntryID, model.PlacementGroupID,
	model.LaunchTemplateID, model.GroupID, model.NodeGroupID,
}

// comparison is the work on one pair.
type comparison struct {
	pair
	*Outcome
	masker mask.Masker
	// replaced has the resources that get a new identity, and so change every reference to them.
	replaced map[string]bool
}

func (p pair) compare(o *Outcome) {
	c := &comparison{pair: p, Outcome: o, replaced: map[string]bool{}}
	moved := !sameStack(p.old, p.next)
	if moved {
		c.Add(Change{Path: "Stack", Old: p.old.address(), New: p.next.address(), Effect: Replaced})
		c.leave(p.old)
	}
	if p.next.isPool {
		c.compareUserData()
	}
	ids := slices.Concat(slices.Collect(maps.Keys(p.old.resources)), slices.Collect(maps.Keys(p.next.resources)))
	slices.Sort(ids)
	slices.SortStableFunc(ids, func(a, b string) int { return slices.Index(poolOrder, a) - slices.Index(poolOrder, b) })
	for _, id := range slices.Compact(ids) {
		c.compareResource(id)
	}
	c.walk(place{path: "StackTags", userKeys: true}, tagObject(p.old.tags), tagObject(p.next.tags), func(change Change) {
		change.Effect = InPlace
		c.Add(change)
	})
	if !moved {
		c.checkUpdate()
	}
}

func (c *comparison) compareResource(id string) {
	old, next := c.old.resources[id], c.next.resources[id]
	if old == nil || next == nil {
		change := Change{Path: id, New: "a new resource", Effect: InPlace}
		if next == nil {
			change.Old, change.New = "a resource", ""
		}
		// A node group cannot become an Auto Scaling group, nor the other way round.
		if id == model.GroupID || id == model.NodeGroupID {
			change.Effect = Replaced
		}
		c.Add(change)
		return
	}
	c.walk(place{path: report.Path(id)}, old, next, func(change Change) {
		var replaces bool
		change.Effect, replaces = effect(c.next.Template, id, report.Path(change.Path))
		c.replaced[id] = c.replaced[id] || replaces
		c.Add(change)
	})
}

func (s *snapshot) address() string {
	address := s.name + " in " + s.region
	if s.account != "" {
		address += " of " + s.account
	}
	return address
}

func tagObject(tags map[string]string) object {
	entries := object{}
	for key, value := range tags {
		entries[key] = value
	}
	return entries
}
