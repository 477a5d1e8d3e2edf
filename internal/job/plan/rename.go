package plan

import (
	"fmt"
	"slices"
	"strings"

	"github.com/nodeuserdata/nodeuserdata/internal/format/rule"
	"github.com/nodeuserdata/nodeuserdata/internal/pool/model"
)

// fixedNames are the names that a user can choose, and that only one stack can hold.
var fixedNames = []struct {
	ids           []string
	property, key string
	regional      bool
}{
	{[]string{model.RoleID, model.NodeGroupRoleID}, "RoleName", "iam.role.name", false},
	{[]string{model.LaunchTemplateID}, "LaunchTemplateName", "launchTemplate.name", true},
}

// warnOfSuccessions looks at the new stacks beside those that are left running, as after a rename.
// The old nodes must outlive the start of the new ones, so no advice here is to delete them first.
func (p *Plan) warnOfSuccessions(pairs []pair) {
	var left, made []*snapshot
	for _, pair := range pairs {
		if !pair.either().isPool || pair.old != nil && pair.next != nil && sameStack(pair.old, pair.next) {
			continue
		}
		if pair.old != nil {
			left = append(left, pair.old)
		}
		if pair.next != nil {
			made = append(made, pair.next)
		}
	}
	if len(left) == 0 || len(made) == 0 {
		return
	}
	for _, next := range made {
		for _, old := range left {
			warnOfTakenNames(p.Outcome(next.name), old, next)
		}
	}
	warnOfSmallStart(p.Outcome(made[0].name), left, made)
}

func warnOfTakenNames(o *Outcome, old, next *snapshot) {
	if old.account != next.account && old.account != "" && next.account != "" {
		return
	}
	for _, fixed := range fixedNames {
		name := next.fixedName(fixed.ids, fixed.property)
		taken := name != "" && strings.EqualFold(name, old.fixedName(fixed.ids, fixed.property))
		if taken && (!fixed.regional || old.region == next.region) {
			o.Report(rule.NameHeldByOldStack,
				"this will fail: the old stack "+old.name+" uses the "+fixed.property+" "+name+
					", and must keep running until the new nodes have joined",
				"change or remove "+fixed.key)
		}
	}
}

func (s *snapshot) fixedName(ids []string, property string) string {
	i := slices.IndexFunc(ids, func(id string) bool { return s.resources[id] != nil })
	if i < 0 {
		return ""
	}
	return at[string](s.resources[ids[i]], property)
}

// warnOfSmallStart compares totals, since nothing says which new pool takes over from which old one.
func warnOfSmallStart(o *Outcome, left, made []*snapshot) {
	var names []string
	running, starting := 0, 0
	for _, old := range left {
		names = append(names, old.name)
		if old.size != nil {
			running += old.size.Desired
		} else {
			running += old.MinSize()
		}
	}
	for _, next := range made {
		starting += next.MinSize()
	}
	if starting < running {
		o.Report(rule.ReplacementStartsSmall,
			fmt.Sprintf("the new pools start at size %d, which is less than the %d of %s", starting, running, strings.Join(names, ", ")),
			"if the new pools replace the old ones, raise autoScalingGroup.minSize, or let them scale out before you delete the old ones")
	}
}
