package deploy

import (
	"context"
	"fmt"

	"github.com/nodeuserdata/nodeuserdata/internal/aws/stacks"
	"github.com/nodeuserdata/nodeuserdata/internal/job/deploy/progress"
	"github.com/nodeuserdata/nodeuserdata/internal/job/live"
	"github.com/nodeuserdata/nodeuserdata/internal/stack"
)

var operationWords = map[Action]string{Create: "the creation", Update: "the update", Delete: "the deletion"}

// remove deletes a stack, unless another deployment has put it to use since the plan was made.
func (r *runner) remove(ctx context.Context, t *task) error {
	t.line.Set(progress.Working, presentWords[Delete])
	found, _, err := r.getWhenIdle(ctx, t, t.stackID)
	switch {
	case err != nil:
		return err
	case found.Status == stacks.Deleted:
		t.Result = Succeeded
		return nil
	case !found.Holds(t.from):
		t.fix = "run the command again to see the new plan"
		return errChanged
	}
	operation, err := r.session.Client.Delete(ctx, t.stackID, r.options.RoleARN)
	if err != nil {
		return err
	}
	return r.await(ctx, t, operation)
}

// await follows the step's own operation to its end.
func (r *runner) await(ctx context.Context, t *task, operation *stacks.Operation) error {
	t.Result = Running
	ending, err := r.followNodes(ctx, t, operation)
	if err != nil {
		return err
	}
	// A deletion that CloudFormation cancels leaves the stack in its earlier, complete status.
	deleted := ending.Status == stacks.Deleted
	if !ending.Status.Succeeded() || deleted != (t.Action == Delete) {
		return r.failure(t, operationWords[t.Action], ending)
	}
	t.Result = Succeeded
	for _, event := range ending.Leftovers() {
		t.warnings = append(t.warnings, live.Describe(event))
	}
	return nil
}

// failure records an operation that ended badly, and returns its first cause.
func (r *runner) failure(t *task, operation string, ending stacks.Ending) error {
	t.Result = Failed
	status := "the stack " + t.Stack + " is " + string(ending.Status)
	t.fix = status + "; fix the cause, and run the command again"
	if ending.Status.Failed() && t.Action != Delete {
		found := &live.Stack{Identity: stack.Identity{Kind: t.kind, Pool: t.Name}}
		found.Name, found.Status = t.Stack, ending.Status
		t.fix = status + "; " + r.session.Recovery(found)
	}
	cause := live.Cause(ending)
	if cause == "" {
		return fmt.Errorf("%s failed, and its events give no reason", operation)
	}
	return fmt.Errorf("%s failed: %s", operation, cause)
}
