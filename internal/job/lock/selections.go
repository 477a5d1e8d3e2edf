package lock

import (
	"context"
	"fmt"
	"strings"

	"github.com/nodeuserdata/nodeuserdata/internal/aws/lookup"
	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/pool/lockfile"
	"github.com/nodeuserdata/nodeuserdata/internal/pool/machine"
	"github.com/nodeuserdata/nodeuserdata/internal/pool/pins"
)

// pinSelections moves no list, even under UpdateAll: a new list replaces a managed node group,
// and can change maxPods, which nobody expects of an image update.
func (j *job) pinSelections(ctx context.Context) {
	j.next.Selections = map[string][]string{}
	if len(j.wants.Selectors) == 0 {
		return
	}
	var offered map[string]lockfile.InstanceType
	for _, wanted := range j.wants.Selectors {
		key := wanted.Selector.String()
		if pinned := j.old.Selections[key]; len(pinned) > 0 {
			j.next.Selections[key] = pinned
			continue
		}
		if offered == nil {
			if offered = j.selectableTypes(ctx, wanted.At); offered == nil {
				return
			}
		}
		j.next.Selections[key] = j.selection(wanted, offered)
	}
	if j.findings.HasErrors() {
		return
	}
	// The chosen types' facts are wanted too.
	j.updateWants()
}

func (j *job) selection(wanted pins.WantedSelection, offered map[string]lockfile.InstanceType) []string {
	chosen, surplus := machine.Select(wanted.Selector, offered)
	if len(chosen) == 0 {
		j.findings.Error(wanted.At, "no instance type in "+j.next.Region+" matches "+wanted.Selector.String(),
			"change the selector, whose numbers must match a type exactly, or list the instance types by name")
	}
	if len(surplus) > 0 {
		j.findings.Note(wanted.At,
			fmt.Sprintf("a selector keeps %d types, so these are left out: %s", len(chosen), strings.Join(surplus, ", ")),
			"use allow or deny to choose others")
	}
	return chosen
}

// selectableTypes returns nil after an error.
func (j *job) selectableTypes(ctx context.Context, at report.Path) map[string]lockfile.InstanceType {
	j.announce("Listing the instance types of %s", j.next.Region)
	all := j.aws.AllInstanceTypes(ctx, j.next.Region, at, &j.findings)
	if all == nil {
		return nil
	}
	offered := map[string]lockfile.InstanceType{}
	for name, found := range all {
		if isSelectable(&found) {
			offered[name] = instanceTypePin(&found)
		}
	}
	return offered
}

// isSelectable asks for Spot and On-Demand both, so that a pool keeps its list when it changes between them.
// It does not read EC2's mark for the current generation, which types as common as m6i lack.
func isSelectable(t *lookup.InstanceType) bool {
	otherGPU := t.GPUManufacturer != "" && !strings.EqualFold(t.GPUManufacturer, machine.Nvidia)
	return t.Nitro && !t.BareMetal && t.OnDemand && t.Spot && !otherGPU && !t.OtherAccelerator
}
