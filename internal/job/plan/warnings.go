package plan

import (
	"slices"

	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/format/rule"
	"github.com/nodeuserdata/nodeuserdata/internal/pool/model"
	"github.com/nodeuserdata/nodeuserdata/internal/stack"
	"github.com/nodeuserdata/nodeuserdata/internal/stack/parsed"
	"github.com/nodeuserdata/nodeuserdata/internal/stack/route"
)

// checkUpdate refuses what AWS cannot update, and warns when the drain queue is deleted.
func (c *comparison) checkUpdate() {
	if !sameProvider(c.old.provider, c.next.provider) {
		c.Add(Change{Path: "UserData.ServiceToken", Old: printable(c.old.provider), New: c.next.provider, Effect: InPlace})
		c.refuse(route.Refusal{
			Rule: rule.ImpossibleUpdate, Reason: "the provider changes, and CloudFormation cannot change a resource's ServiceToken",
			Fix: "keep the provider, or give the pool a new name",
		})
	}
	if c.next.Managed() && c.Action != Replaced && c.replaced[model.LaunchTemplateID] {
		c.refuse(route.Refusal{
			Rule: rule.ImpossibleUpdate, Reason: "launchTemplate.name changes, and a node group cannot move to another launch template",
			Fix: "keep launchTemplate.name, or give the pool a new name",
		})
	}
	if c.changes(stack.DrainQueueID) && c.next.resources[stack.DrainQueueID] == nil {
		c.Report(rule.DrainQueueRemoved, "the drain queue is deleted, so nodes that still run will not be drained",
			"to keep it, leave nodeDrainer enabled in at least one pool")
	}
}

// warnOfInterruptions names the changes in place that may replace nodes all the same.
func (p pair) warnOfInterruptions(o *Outcome) {
	const fix = "deploy when it is safe to replace nodes"
	if o.changes(parsed.MixedPolicyPath) {
		o.Report(rule.MixedPolicyChange, "a change to the mixed instances policy is not documented to start a roll, "+
			"but it may interrupt nodes: Auto Scaling replaces some to reach a new On-Demand share", fix)
	}
	if o.changes("StackTags") && p.next.resources[model.PlacementGroupID] != nil {
		o.Report(rule.PlacementGroupTags, "the stack's tags change, and a placement group's tags cannot be updated, "+
			"so CloudFormation may replace the placement group and roll the pool", fix)
	}
	if p.old.rolledBack {
		o.Report(rule.RollAfterRollback, "the last update was rolled back, which can leave a newer version of the launch template, "+
			"so this change may roll the pool", fix)
	}
}

func (o *Outcome) changes(below report.Path) bool {
	return slices.ContainsFunc(o.Changes, func(change Change) bool { return report.Path(change.Path).Within(below) })
}

// sameProvider takes each provider as a function's ARN or as a stack's name.
func sameProvider(a, b string) bool {
	return a == b || parsed.IsFunctionOf(a, b) || parsed.IsFunctionOf(b, a)
}
