package deploy

import (
	"context"
	"strings"

	"github.com/nodeuserdata/nodeuserdata/internal/aws/stacks"
	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/job/diagnose"
	"github.com/nodeuserdata/nodeuserdata/internal/stack"
)

// launchPause is the time between two looks at a group's launches, in units of Client.Pause: 30 seconds by default.
const launchPause = 120

// diagnosis is what a step has learnt of the nodes that failed. A step that allows some to fail may still succeed.
type diagnosis struct {
	Diagnosis *diagnose.Report `json:"diagnosis,omitempty" doc:"Why nodes did not join."`
	// unread tells of what could not be read.
	unread report.Findings
}

// followNodes follows the step's operation, and reads the console of a node as soon as it fails.
func (r *runner) followNodes(ctx context.Context, t *task, operation *stacks.Operation) (stacks.Ending, error) {
	doing := presentWords[t.Action]
	if t.kind != stack.PoolKind || t.Action == Delete {
		return follow(ctx, operation, t.line, doing)
	}
	watcher := diagnose.Watch(ctx, r.session, launchPause*r.session.Client.Pause)
	defer func() { t.Diagnosis, t.unread = watcher.Stop(ctx) }()
	return follow(ctx, operation, t.line, doing, func(event stacks.Event) { watcher.See(ctx, event) })
}

func (step *Step) diagnosisNotes() (findings report.Findings) {
	if step.Diagnosis == nil {
		return nil
	}
	text := strings.ReplaceAll(strings.TrimSpace(step.Diagnosis.Text()), "\n\n", "\n")
	findings.Note(report.Path(step.Name), "diagnosis:\n  "+strings.ReplaceAll(text, "\n", "\n  "), "")
	for _, note := range step.unread {
		findings.Note(report.Path(step.Name), note.Message, note.Fix)
	}
	return findings
}
