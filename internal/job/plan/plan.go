// Package plan says what deploying a cluster.yaml will do to the nodes that run now. Both sides, whether from
// a file or from live stacks, become the resources of their templates, and one comparison serves every pair.
package plan

import (
	"slices"

	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/pool/model"
	"github.com/nodeuserdata/nodeuserdata/internal/stack/route"
)

// Action is what a deployment does to a stack, or what one change asks of it.
type Action string

// The actions.
const (
	Unchanged Action = "unchanged"
	InPlace   Action = "in-place"
	Rolled    Action = "rolled"
	Replaced  Action = "replaced"
	Created   Action = "created"
	Orphaned  Action = "orphaned"
	// Deleted takes the place of Orphaned when deploy --prune deletes the stack.
	Deleted Action = "deleted"
)

// actions starts with those that a change can ask for, mildest first.
var actions = []Action{Unchanged, InPlace, Rolled, Replaced, Created, Orphaned}

// Plan is the result. Its JSON is the command's --format json. Secrets are masked before they get here.
type Plan struct {
	Pools      []Outcome        `json:"pools" doc:"The new file's pools in its order, and then the removed pools."`
	Stacks     []Outcome        `json:"stacks" doc:"The provider's stack and the shared stack."`
	Waves      [][]string       `json:"waves" doc:"Lists of the pools that deploy at the same time. Unchanged and removed pools are left out."`
	WorstCase  Seconds          `json:"worstCaseSeconds" doc:"The longest that the deployment can wait for nodes, with no limit on concurrency. API calls and changes in place are not counted."`
	OneAtATime Seconds          `json:"oneAtATimeSeconds" doc:"The same time, with one pool at a time."`
	References []MovedReference `json:"references,omitempty" doc:"The references whose pins differ between the two files."`
	// Shared has the shared stack's steps, for deploy to take.
	Shared route.Shared `json:"-"`
}

// Outcome is what happens to one stack.
type Outcome struct {
	Name         string   `json:"name" doc:"The pool's name, or provider, or shared."`
	Stack        string   `json:"stack" doc:"The stack's name."`
	Action       Action   `json:"action" doc:"created, unchanged, in-place, rolled, replaced or orphaned. With deploy --prune, also deleted."`
	Changes      []Change `json:"changes,omitempty" doc:"The differences between the old and the new stack."`
	UserDataDiff string   `json:"userDataDiff,omitempty" doc:"The diff of the decoded user data, with secrets masked."`
	Warnings     []string `json:"warnings,omitempty" doc:"The warnings about this change."`
	Steps        []string `json:"steps,omitempty" doc:"The stack updates that deploy makes, if one is not enough."`
	WithCDK      []string `json:"withCdk,omitempty" doc:"What to do in place of those steps when you deploy with the CDK."`
	Refused      []string `json:"refused,omitempty" doc:"The reasons why deploy refuses the change."`
	refusals     report.Findings
	// Route has a pool's steps, for deploy to take.
	Route     route.Route `json:"-"`
	Delete    string      `json:"delete,omitempty" doc:"The command that deletes a stack that is left running."`
	Wave      int         `json:"wave,omitempty" doc:"The pool's wave, counted from 1."`
	WorstCase Seconds     `json:"worstCaseSeconds,omitempty" doc:"The longest that this change can wait for nodes."`
	Basis     string      `json:"worstCaseBasis,omitempty" doc:"How that time is calculated, in words."`
	Capacity  []Capacity  `json:"capacity,omitempty" doc:"The capacity during the change: at the live size, or else at the smallest and the largest size."`

	// ignore names the rules that Report passes over.
	ignore []string
}

// Change is one difference between the templates. Old or New is empty where there is no value.
type Change struct {
	Path   string `json:"path" doc:"What changes."`
	Old    string `json:"old,omitempty" doc:"The old value."`
	New    string `json:"new,omitempty" doc:"The new value."`
	Effect Action `json:"effect" doc:"The action that this difference alone causes."`
}

// Compare plans the deployment of next over what is there.
func Compare(there Deployment, next *model.Model) *Plan {
	return CompareIn(Setting{}, there, next)
}

// CompareIn is Compare for a deployment.
func CompareIn(setting Setting, there Deployment, next *model.Model) *Plan {
	p := &Plan{Pools: []Outcome{}, Stacks: []Outcome{}, Waves: [][]string{}}
	pairs := match(there, Declared(next))
	for _, pair := range pairs {
		if pair.either().isPool {
			p.Pools = append(p.Pools, pair.outcome(next.Ignore))
		} else {
			p.Stacks = append(p.Stacks, pair.outcome(next.Ignore))
		}
	}
	p.warnOfSuccessions(pairs)
	p.joinRoutes(pairs, next, setting)
	p.schedule(next)
	return p
}

// With names the pools and other stacks that have one of the actions.
func (p *Plan) With(wanted ...Action) []string {
	var names []string
	for _, o := range slices.Concat(p.Stacks, p.Pools) {
		if slices.Contains(wanted, o.Action) {
			names = append(names, o.Name)
		}
	}
	return names
}

// LeftRunning names the pools whose nodes keep running in a stack that the file no longer has.
func (p *Plan) LeftRunning() []string {
	var names []string
	for _, o := range p.Pools {
		if o.Delete != "" {
			names = append(names, o.Name)
		}
	}
	return names
}

// Add records a change, and raises the action to its effect.
func (o *Outcome) Add(change Change) {
	o.Changes = append(o.Changes, change)
	if slices.Index(actions, change.Effect) > slices.Index(actions, o.Action) {
		o.Action = change.Effect
	}
}

// Report records a warning under a rule, unless the file ignores that rule.
func (o *Outcome) Report(rule report.Rule, message, fix string) {
	if !slices.Contains(o.ignore, rule.Name) {
		o.Warnings = append(o.Warnings, message+"; "+fix+" ["+rule.Name+"]")
	}
}
