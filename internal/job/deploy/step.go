package deploy

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/nodeuserdata/nodeuserdata/internal/job/live"
	"github.com/nodeuserdata/nodeuserdata/internal/stack"
	"github.com/nodeuserdata/nodeuserdata/internal/stack/route"
)

// Action is what a step does to its stack.
type Action string

// The actions. A step with None changes nothing, but other steps may still wait for it.
const (
	None   Action = "none"
	Create Action = "create"
	Update Action = "update"
	Delete Action = "delete"
)

// Result is how a step ended.
type Result string

// The results. Running means that the command stopped before CloudFormation did.
// Draining means that the command stopped after a roll, while old nodes may still have been draining.
const (
	NotStarted Result = "not-started"
	Running    Result = "running"
	Draining   Result = "draining"
	Failed     Result = "failed"
	Succeeded  Result = "succeeded"
	Unchanged  Result = "unchanged"
)

// Step is one operation on one stack. A stack may have several steps, each after the one before.
type Step struct {
	Name   string `json:"name" doc:"The pool's name, or provider, or shared."`
	Stack  string `json:"stack" doc:"The stack's name."`
	Action Action `json:"action" doc:"create, update, delete or none."`
	Does   string `json:"does,omitempty" doc:"What the step is for."`
	Result Result `json:"result" doc:"succeeded, unchanged, failed or not-started. If the command stopped first, running or draining."`
	Error  string `json:"error,omitempty" doc:"Why the step failed."`

	kind stack.Kind
	// from is what the user was told that the stack holds. The step refuses to start from anything else.
	from, to route.Content
	// previous is the same stack's step before this one. What it has left takes the place of from.
	previous *Step
	// part tells the steps of one stack apart in the progress.
	part string
	// atSize is set when to depends on the pool's size at the step's start.
	atSize func(size int) (route.Content, *route.Refusal)
	// afterDrain is set when the step takes from the shared stack something that a draining node may need.
	afterDrain bool
	// drainFirst names the stacks whose draining nodes the step waits for. With drainAfter it then waits for its own.
	drainFirst []string
	drainAfter bool
	// stackID pins a deletion to the very stack that the plan showed.
	stackID string
	// templateURL is set when the template is too large to send.
	templateURL string
	after       []*Step
	// fix goes with Error. warnings are about a step that succeeded.
	fix      string
	warnings []string
	diagnosis
}

// changeStep returns the step that takes a stack from one content to another.
func changeStep(declared *stack.Stack, from, to route.Content) *Step {
	step := &Step{
		Name: cmp.Or(declared.Pool, string(declared.Kind)), Stack: declared.Name, Action: Update, Result: NotStarted,
		kind: declared.Kind, from: from, to: to,
	}
	switch {
	case !from.Exists():
		step.Action = Create
	case from.Equal(to):
		step.Action, step.Result = None, Unchanged
	}
	return step
}

// routeSteps returns a step for each of a route's, or one that does nothing if there are none.
func routeSteps(declared *stack.Stack, from route.Content, planned []route.Step) (steps Steps) {
	if len(planned) == 0 {
		return Steps{changeStep(declared, from, from)}
	}
	for i, next := range planned {
		step := changeStep(declared, from, next.To)
		step.Does, step.atSize, step.afterDrain = next.Does, next.AtSize, next.AfterDrain
		if i > 0 {
			step.previous, step.after = steps[i-1], []*Step{steps[i-1]}
		} else if isSelfManaged(from) {
			step.drainFirst = []string{declared.Name}
		}
		step.drainAfter = next.Rolls && isSelfManaged(from) && isSelfManaged(next.To)
		steps, from = append(steps, step), next.To
	}
	if len(steps) > 1 {
		for i, step := range steps {
			step.part = fmt.Sprintf(" %d/%d", i+1, len(steps))
		}
	}
	return steps
}

func deleteStep(found *live.Stack, after ...*Step) *Step {
	return &Step{
		Name: found.Label(), Stack: found.Name, Action: Delete, Result: NotStarted,
		kind: found.Kind, from: found.Content(), stackID: found.ID, after: slices.Clone(after),
	}
}

// Steps is a list of steps, each after those that it waits for.
type Steps []*Step

// Changes returns the steps that do something.
func (steps Steps) Changes() Steps {
	return steps.where(func(step *Step) bool { return step.Action != None })
}

// doing returns the steps with an action. It leaves out the updates of a stack that is also created or deleted.
func (steps Steps) doing(action Action) Steps {
	others := steps.where(func(step *Step) bool { return step.Action == Create || step.Action == Delete })
	return steps.where(func(step *Step) bool { return step.Action == action && (action != Update || !others.touch(step.Stack)) })
}

func (steps Steps) with(result Result) Steps {
	return steps.where(func(step *Step) bool { return step.Result == result })
}

func (steps Steps) where(keep func(*Step) bool) Steps {
	return slices.DeleteFunc(slices.Clone(steps), func(step *Step) bool { return !keep(step) })
}

// names lists each stack once.
func (steps Steps) names() []string {
	var names []string
	for i, step := range steps {
		if !steps[:i].touch(step.Stack) {
			names = append(names, step.Name)
		}
	}
	return names
}

func (steps Steps) touch(stackName string) bool {
	return slices.ContainsFunc(steps, func(step *Step) bool { return step.Stack == stackName })
}
