package deploy

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"

	"github.com/nodeuserdata/nodeuserdata/internal/aws/account"
	"github.com/nodeuserdata/nodeuserdata/internal/aws/stacks"
	"github.com/nodeuserdata/nodeuserdata/internal/job/deploy/progress"
	"github.com/nodeuserdata/nodeuserdata/internal/job/live"
)

// maxRaces is how often a step starts again because another deployment got to its stack first.
const maxRaces = 4

var errChanged = errors.New("another deployment changed the stack after the plan was made")

// apply creates or updates a stack. It never overwrites a change that the plan did not know of.
func (r *runner) apply(ctx context.Context, t *task) error {
	for races := 0; ; races++ {
		t.line.Set(progress.Working, "preparing the change set")
		found, ending, err := r.getWhenIdle(ctx, t, t.Stack)
		switch {
		case err != nil:
			return err
		case ending != nil && !ending.Status.Succeeded():
			return r.failure(t, "another deployment's operation", *ending)
		case found.Status.Failed():
			t.fix = r.session.Recovery(found)
			return fmt.Errorf("the stack is now %s", found.Status)
		case found.Holds(t.to):
			t.Result = Unchanged
			return nil
		case !found.Holds(t.from):
			t.fix = "run the command again to see the new plan"
			return errChanged
		}

		err = r.fitToSize(ctx, t, found)
		if err != nil {
			return err
		}
		operation, err := r.start(ctx, t, found)
		switch {
		case errors.Is(err, stacks.ErrNoChanges):
			t.Result, t.to = Unchanged, t.from
			return nil
		case err == nil:
			return r.await(ctx, t, operation)
		case t.Result != NotStarted || races == maxRaces || !r.lostRace(ctx, t, err):
			return err
		}
	}
}

// getWhenIdle reads a stack once it is not busy. It also returns the end of the operation that it waited for, if any.
func (r *runner) getWhenIdle(ctx context.Context, t *task, nameOrID string) (*live.Stack, *stacks.Ending, error) {
	var ending *stacks.Ending
	for {
		found, err := r.session.Get(ctx, nameOrID)
		if err != nil || !found.Status.Busy() {
			return found, ending, err
		}
		latest, err := r.join(ctx, found, t.line)
		if err != nil {
			return nil, nil, err
		}
		ending = &latest
	}
}

// start prepares a change set and executes it.
func (r *runner) start(ctx context.Context, t *task, found *live.Stack) (*stacks.Operation, error) {
	request := stacks.Request{
		Name: t.Stack, Create: !found.Exists(), Body: t.to.Body, URL: t.templateURL, RoleARN: r.options.RoleARN,
	}
	if len(t.to.Tags)+len(found.Tags) > 0 {
		request.Tags = map[string]string{}
		maps.Copy(request.Tags, t.to.Tags)
	}
	if found.Status == stacks.CreationRolledBack {
		request.RoleARN = cmp.Or(request.RoleARN, found.RoleARN)
		err := r.clear(ctx, t, found)
		if err != nil {
			return nil, err
		}
	}
	set, err := r.session.Client.Prepare(ctx, request)
	if err != nil {
		return nil, err
	}
	// An operation that starts from now on makes the change set obsolete. This catches one that came just before it.
	err = r.checkUntouched(ctx, t)
	if err != nil {
		set.Discard(ctx)
		return nil, err
	}
	return set.Execute(ctx)
}

// clear deletes the empty stack that a failed creation has left, since CloudFormation cannot update it.
func (r *runner) clear(ctx context.Context, t *task, found *live.Stack) error {
	operation, err := r.session.Client.Delete(ctx, found.ID, r.options.RoleARN)
	if err != nil {
		return err
	}
	ending, err := follow(ctx, operation, t.line, "deleting the stack of the failed creation")
	if err == nil && ending.Status != stacks.Deleted {
		return r.failure(t, "the deletion of the failed stack", ending)
	}
	return err
}

func (r *runner) checkUntouched(ctx context.Context, t *task) error {
	found, err := r.session.Get(ctx, t.Stack)
	if err == nil && (found.Status.Busy() || !found.Holds(t.from)) {
		return errChanged
	}
	return err
}

// lostRace reports whether start failed because another deployment has begun on the same stack.
func (r *runner) lostRace(ctx context.Context, t *task, err error) bool {
	code, _ := account.Refusal(err)
	switch code {
	case "AlreadyExistsException", "ChangeSetNotFound", "InvalidChangeSetStatus":
		return true
	default:
		return errors.Is(err, errChanged) || errors.Is(r.checkUntouched(ctx, t), errChanged)
	}
}
