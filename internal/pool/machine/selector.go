package machine

import (
	"cmp"
	"path"
	"slices"

	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/pool/check"
	"github.com/nodeuserdata/nodeuserdata/internal/pool/config"
	"github.com/nodeuserdata/nodeuserdata/internal/pool/lockfile"
)

// Unselected is the placeholder instance type for a selector whose result is not in the lock file yet.
const Unselected = "selected.type"

const tooWide, narrowIt = "this would match types of every size", "give vCPUs, memoryGiB or gpus"

func checkSelector(c check.Checker, pool *config.Pool) {
	s := pool.InstanceSelector
	if s.VCPUs == 0 && s.MemoryGiB == 0 && s.GPUs == 0 {
		c.Refuse(config.SelectorKey, tooWide, narrowIt)
	}
	c.MatchEach(c.Path(config.SelectorKey+".allow"), s.Allow, check.TypePattern)
	c.MatchEach(c.Path(config.SelectorKey+".deny"), s.Deny, check.TypePattern)

	const message, fix = "instanceSelector picks the pool's types", "remove one of the two"
	c.Exclude(message, fix, "instanceType")
	if pool.AutoScalingGroup.MixedInstances.On() {
		c.Exclude(message, fix, config.MixedKey+".instanceTypes")
	}
	if pool.IsFleet() {
		c.Refuse("spotFleet", message, fix)
	}
}

// standIn has what the image depends on. With no series, no check concludes anything from its name.
func standIn(s config.InstanceSelector, at report.Path) Type {
	t := Type{Name: Unselected, Architecture: s.Arch(), At: at}
	if s.GPUs > 0 {
		t.Accelerator = Nvidia
	}
	return t
}

// Select returns the names of the offered types that match, and those that were too many for a managed pool.
// The smallest come first, then those with the fewest extras such as local disks, then the newest.
func Select(s config.InstanceSelector, offered map[string]lockfile.InstanceType) (chosen, surplus []string) {
	var types []Type
	for name, facts := range offered {
		t, ok := Parse(name)
		t.Facts = facts
		if ok && hasShape(t, s) && isAllowed(t, s) {
			types = append(types, t)
		}
	}
	slices.SortFunc(types, func(x, y Type) int {
		return cmp.Or(
			cmp.Compare(x.Facts.VCPUs, y.Facts.VCPUs),
			cmp.Compare(x.Facts.MemoryMiB, y.Facts.MemoryMiB),
			cmp.Compare(max(len(x.Options), 1), max(len(y.Options), 1)), // the first letter is the processor's
			cmp.Compare(y.Generation, x.Generation),
			cmp.Compare(x.Name, y.Name),
		)
	})
	names := Names(types)
	kept := min(len(names), maxNodeGroupTypes)
	return names[:kept], names[kept:]
}

func hasShape(t Type, s config.InstanceSelector) bool {
	accelerator := ""
	if s.GPUs > 0 {
		accelerator = Nvidia
	}
	return t.Facts.Architecture == s.Arch() &&
		t.Facts.Accelerator == accelerator && t.Facts.Accelerators == s.GPUs &&
		(s.VCPUs == 0 || t.Facts.VCPUs == s.VCPUs) &&
		(s.MemoryGiB == 0 || t.Facts.MemoryMiB == s.MemoryGiB*1024)
}

func isAllowed(t Type, s config.InstanceSelector) bool {
	matches := func(pattern string) bool {
		matched, _ := path.Match(pattern, t.Name) // checkSelector has refused bad patterns
		return matched
	}
	switch {
	case slices.ContainsFunc(s.Deny, matches):
		return false
	case len(s.Allow) > 0:
		return slices.ContainsFunc(s.Allow, matches)
	}
	// A burstable type cannot keep its vCPUs busy, and AL2023 does not start on A1.
	return t.Series != "t" && t.Series != "a"
}
