package deploy

import (
	"context"
	"maps"
	"slices"

	"github.com/nodeuserdata/nodeuserdata/internal/format/rule"
	"github.com/nodeuserdata/nodeuserdata/internal/job/live"
	"github.com/nodeuserdata/nodeuserdata/internal/stack"
)

// warnOfClashes tells when the shared stack gains something that a cluster can have only once,
// and another file's shared stack has it. A change of stackNamePrefix leads to that too.
func (j *Job) warnOfClashes(ctx context.Context, all live.Stacks) {
	steps := j.Steps.Changes().where(func(step *Step) bool { return step.kind == stack.SharedKind })
	if len(steps) == 0 || steps[0].Action == Delete {
		return
	}
	step := steps[0]
	last := steps[len(steps)-1]
	outcome := j.Plan.Outcome(step.Stack)
	others := all.Beside(j.model, stack.SharedKind)
	// If a template cannot be read, only the warning is lost. CloudFormation then fails the stack and rolls it back.
	_ = j.session.Load(ctx, others...)
	for _, other := range others {
		// A resource's logical ID says what it is for, so it is the same in every file.
		for _, id := range slices.Sorted(maps.Keys(other.Template.Object("Resources"))) {
			gained := last.to.Template.Object("Resources", id)
			if step.from.Template.Get("Resources", id) != nil {
				continue
			}
			has := "this will fail: the stack " + other.Name + " has "
			switch gained.Text("Type") {
			case stack.AccessEntryType:
				outcome.Report(rule.SharedStackClash,
					has+"the access entry of "+gained.Text("Properties", "PrincipalArn")+", and a role can have only one",
					"use another role, or set iam.accessEntry to false")
			case "AWS::EKS::PodIdentityAssociation":
				outcome.Report(rule.SharedStackClash, has+"the termination handler's identity, and a cluster can have only one",
					"set experimental.nodeDrainer.enabled to false while that stack exists")
			}
		}
	}
}
