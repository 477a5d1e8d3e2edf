package deploy

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/nodeuserdata/nodeuserdata/internal/aws/account"
	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/format/rule"
	"github.com/nodeuserdata/nodeuserdata/internal/stack"
)

// findings says what went wrong in a run, and what is left to do, in the order of the steps.
func (j *Job) findings(ctx context.Context) report.Findings {
	var findings report.Findings
	for _, step := range j.Steps {
		for _, warning := range step.warnings {
			findings.Report(rule.UndeletedResource, report.Path(step.Name),
				"CloudFormation could not delete an old resource, which may still be running: "+warning, "delete it by hand")
		}
		if step.Error != "" {
			findings.Error(report.Path(step.Name), strings.TrimSuffix(step.Error, "."), step.fix)
		}
		findings.Add(step.diagnosisNotes()...)
	}
	running, waiting := j.Steps.with(Running).names(), j.Steps.with(NotStarted).names()
	draining := j.Steps.with(Draining).names()
	if ctx.Err() != nil && len(running)+len(draining)+len(waiting) > 0 {
		findings.Add(stopReason(ctx))
	}
	if len(draining) > 0 {
		findings.Note("", "old nodes may still be draining in "+strings.Join(draining, ", "), "")
	}
	if len(running) > 0 {
		findings.Note("", "CloudFormation keeps working on "+strings.Join(running, ", "),
			"run the same command again to continue")
	}
	if len(waiting) > 0 {
		findings.Note("", "not started: "+strings.Join(waiting, ", "), "")
	}
	return findings.Ignoring(j.model.Ignore)
}

func stopReason(ctx context.Context) report.Finding {
	cause := context.Cause(ctx)
	if errors.Is(cause, context.Canceled) {
		return report.Finding{Severity: report.Error, Message: "interrupted"}
	}
	return account.Finding(cause)
}

// Question asks for approval. It names the account and the region, and every stack that will be deleted.
func (j *Job) Question() string {
	var parts []string
	for _, action := range []Action{Create, Update, Delete} {
		names := j.Steps.doing(action).names()
		switch {
		case len(names) == 0:
		case action == Delete:
			parts = append(parts, "delete "+strings.Join(names, ", "))
		default:
			parts = append(parts, string(action)+" "+countStacks(len(names)))
		}
	}
	return fmt.Sprintf("In the account %s in %s: %s. Go ahead?", j.Account, j.Region, strings.Join(parts, "; "))
}

func countStacks(count int) string {
	if count == 1 {
		return "1 stack"
	}
	return fmt.Sprintf("%d stacks", count)
}

// Summary counts the stacks by what has happened to them.
func (j *Job) Summary() string {
	if j.options.ProviderOnly {
		return j.counts() + "\nIn a template, write: ServiceToken: !ImportValue " + stack.ExportName(j.model.ProviderStack)
	}
	return j.counts()
}

func (j *Job) counts() string {
	if len(j.Steps.Changes()) == 0 {
		return "Nothing to do."
	}
	var parts []string
	done := j.Steps.with(Succeeded)
	for _, action := range []Action{Create, Update, Delete} {
		count := len(done.doing(action).names())
		if count > 0 {
			parts = append(parts, fmt.Sprint(count, " ", pastWords[action]))
		}
	}
	unchanged := j.Steps.with(Unchanged).where(func(step *Step) bool { return !done.touch(step.Stack) })
	if len(unchanged) > 0 {
		parts = append(parts, fmt.Sprint(len(unchanged.names()), " unchanged"))
	}
	return "Done. Stacks: " + strings.Join(parts, ", ") + "."
}

// Preview returns what the user approves: the plan, or for destroy the stacks in the order of their deletion.
func (j *Job) Preview(colour bool) string {
	if j.options.ProviderOnly {
		return j.Plan.Details(colour)
	}
	if j.Plan != nil {
		return j.Plan.Text(colour)
	}
	var out strings.Builder
	for _, step := range j.Steps {
		fmt.Fprintf(&out, "%s (stack %s): to be deleted", step.Name, step.Stack)
		if step.kind == stack.PoolKind && step.from.Body != nil {
			out.WriteString(", with all its nodes")
		}
		out.WriteString("\n")
	}
	return out.String()
}
