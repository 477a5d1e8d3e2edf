// Package route works out the stack updates that lead safely from the deployed templates to the wanted ones,
// where one update cannot. It calls nothing: plan shows its steps, and deploy takes them.
//
// Each step follows from the template before it and the wanted one, and from no history. So a deployment that
// stops between two steps goes on from there, even if the file has changed meanwhile.
package route

import (
	"slices"

	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
)

// Change is what one stack holds, and what it should hold.
type Change struct {
	// Deployed is zero for a new stack. Wanted is zero for a stack that the deployment does not update.
	Deployed, Wanted Content
}

// Pool is a pool of the cluster, with what is known of it beside its templates.
type Pool struct {
	Name string
	Change
	// RoleARN is the nodes' role, from the deployed stack's output. A pool of another cluster.yaml has only Name and RoleARN.
	RoleARN string
	// Size is the pool's current number of nodes, or nil if that is not known.
	Size *int
	// SameUserData is set when the deployed and the wanted template render the same user data.
	SameUserData bool
	// Pruned is set when the deployment deletes this stack. That happens after the other pools' steps.
	Pruned bool
	// Unsettled is set when the stack is busy or has failed. Its nodes may come from an earlier template,
	// so they may need any resource of the shared stack.
	Unsettled bool
}

// Step is one creation or update of a stack.
type Step struct {
	// To is what the stack holds after the step.
	To Content
	// Does describes the step to the user.
	Does string
	// Rolls is set when the step replaces the nodes.
	Rolls bool
	// AfterDrain is set when the step removes a resource of the shared stack that a draining node may need.
	AfterDrain bool
	// AtSize is nil unless the step depends on the pool's size. Call it with the size just before the step starts.
	// It returns the content to use in place of To, and a refusal if the step is not safe at that size.
	AtSize func(size int) (Content, *Refusal)
}

// Refusal is a change that has no safe steps.
type Refusal struct {
	Rule   report.Rule
	Reason string
	// Fix says what the user can do instead.
	Fix string
}

// Route is the steps of one stack. It has none if the stack holds what is wanted.
// Beside a refusal it has the steps for a user who ignores that rule.
type Route struct {
	Steps    []Step
	Refusals []Refusal
	// Warnings lists what deploy may refuse, depending on a pool size that is not known yet.
	Warnings []Refusal
	// WithCDK says how to make the same change with the CDK, which cannot deploy the templates in between.
	WithCDK []string
	// NewIdentity is set when the nodes are replaced to give them another role or type of access entry.
	NewIdentity bool
}

// Rolls counts the steps that replace the nodes.
func (r Route) Rolls() (count int) {
	for _, step := range r.Steps {
		if step.Rolls {
			count++
		}
	}
	return count
}

func (r *Route) advise(advice string) {
	if !slices.Contains(r.WithCDK, advice) {
		r.WithCDK = append(r.WithCDK, advice)
	}
}
