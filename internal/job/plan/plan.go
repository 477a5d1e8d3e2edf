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
	// Pools has the new file's pools in its order, and then the orphans.
	Pools []Outcome `json:"pools"`
	// Stacks has the provider's stack and the shared one.
	Stacks []Outcome `json:"stacks"`
	// Waves names the pools that deploy side by side. Unchanged pools are left out.
	Waves [][]string `json:"waves"`
	// WorstCase is along the longest chain of pools, and OneAtATime the sum over all.
	WorstCase  Seconds `json:"worstCaseSeconds"`
	OneAtATime Seconds `json:"oneAtATimeSeconds"`
	// References has those whose pin differs between two files.
	References []MovedReference `json:"references,omitempty"`
	// Shared has the shared stack's steps, for deploy to take.
	Shared route.Shared `json:"-"`
}

// Outcome is what happens to one stack.
type Outcome struct {
	// Name is the pool's, or else "provider" or "shared".
	Name         string   `json:"name"`
	Stack        string   `json:"stack"`
	Action       Action   `json:"action"`
	Changes      []Change `json:"changes,omitempty"`
	UserDataDiff string   `json:"userDataDiff,omitempty"`
	Warnings     []string `json:"warnings,omitempty"`
	// Steps is set where deploy needs more than one update, and WithCDK says what to do in their place.
	Steps   []string `json:"steps,omitempty"`
	WithCDK []string `json:"withCdk,omitempty"`
	// Refused has the reasons for which deploy does not make the change.
	Refused  []string `json:"refused,omitempty"`
	refusals report.Findings
	// Route has a pool's steps, for deploy to take.
	Route route.Route `json:"-"`
	// Delete is the command that deletes a stack which the deployment leaves running.
	Delete    string  `json:"delete,omitempty"`
	Wave      int     `json:"wave,omitempty"`
	WorstCase Seconds `json:"worstCaseSeconds,omitempty"`
	// Basis is the sum behind WorstCase, in words.
	Basis string `json:"worstCaseBasis,omitempty"`
	// Capacity has the live size, or else the smallest and the largest that the pool may have.
	Capacity []Capacity `json:"capacity,omitempty"`

	// ignore names the rules that Report passes over.
	ignore []string
}

// Change is one difference between the templates. Old or New is empty where there is no value.
type Change struct {
	Path   string `json:"path"`
	Old    string `json:"old,omitempty"`
	New    string `json:"new,omitempty"`
	Effect Action `json:"effect"`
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
