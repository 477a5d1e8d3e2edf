package plan

import (
	"fmt"
	"slices"

	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/job/live"
	"github.com/nodeuserdata/nodeuserdata/internal/pool/model"
	"github.com/nodeuserdata/nodeuserdata/internal/stack"
	"github.com/nodeuserdata/nodeuserdata/internal/stack/route"
)

// Setting is what a deployment knows beside the stacks that it compares.
type Setting struct {
	// Others lists the cluster's pools that the plan does not compare, such as those that --pool leaves out.
	Others []route.Pool
	// Shared describes the shared stack. It is used only when the plan does not compare that stack.
	Shared route.Change
	// Prune is set when the deployment deletes the stacks that the file no longer has.
	Prune bool
}

// updated describes the pool that the deployment creates or updates.
func (p pair) updated(o *Outcome) route.Pool {
	pool := route.Pool{Name: p.next.role}
	if p.old != nil && sameStack(p.old, p.next) {
		pool = p.old.running()
	}
	pool.Wanted = p.next.content
	pool.SameUserData = !slices.ContainsFunc(o.Changes, func(c Change) bool { return c.Path == "UserData" && c.Effect == Rolled })
	return pool
}

func (s *snapshot) running() route.Pool {
	pool := route.Pool{Name: s.role, Change: route.Change{Deployed: s.content}, RoleARN: s.roleARN, Unsettled: s.unsettled}
	if s.size != nil {
		pool.Size = new(route.Nodes(s.content, s.size.Desired, s.size.InService))
	}
	return pool
}

// findRoute works out a pool's steps. They may roll a pool that a single update would change in place.
func (p pair) findRoute(o *Outcome) {
	if p.next == nil || !p.next.isPool {
		return
	}
	o.Route = route.ForPool(p.updated(o))
	if o.Route.NewIdentity && o.Action != Replaced {
		o.rollForIdentity()
	}
	for _, warning := range o.Route.Warnings {
		o.Report(warning.Rule, warning.Reason, warning.Fix)
	}
	o.refuse(o.Route.Refusals...)
	o.WithCDK = o.Route.WithCDK
	if len(o.Route.Steps) > 1 {
		for _, step := range o.Route.Steps {
			o.Steps = append(o.Steps, step.Does)
		}
	}
}

// identityPaths has the changes for which deploy replaces the nodes, although CloudFormation would not.
var identityPaths = []report.Path{
	model.RoleID + ".RoleName", model.InstanceProfileID + ".Roles", model.AccessEntryID + ".PrincipalArn", model.AccessEntryID + ".Type",
}

func (o *Outcome) rollForIdentity() {
	o.Action = Rolled
	for i, change := range o.Changes {
		if slices.ContainsFunc(identityPaths, report.Path(change.Path).Within) {
			o.Changes[i].Effect = Rolled
		}
	}
}

// duringRoll returns the pair with the template under which deploy replaces the nodes.
// That template may have another update policy, hook or size than the file's own.
func (p pair) duringRoll(o *Outcome) pair {
	steps := o.Route.Steps
	i := slices.IndexFunc(steps, func(step route.Step) bool { return step.Rolls })
	if i < 0 || len(steps) == 1 {
		return p
	}
	next := *p.next
	next.readTemplate(steps[i].To.Body)
	return pair{old: p.old, next: &next}
}

// refuse records changes that deploy does not make, unless the file ignores their rule.
func (o *Outcome) refuse(refusals ...route.Refusal) {
	for _, refusal := range refusals {
		if !slices.Contains(o.ignore, refusal.Rule.Name) {
			o.refusals.Report(refusal.Rule, report.Path(o.Name), refusal.Reason, refusal.Fix)
			o.Refused = append(o.Refused, printable(refusal.Reason+"; "+refusal.Fix)+" ["+refusal.Rule.Name+"]")
		}
	}
}

// Refusals returns an error for each change that has no safe steps.
func (p *Plan) Refusals() (findings report.Findings) {
	for _, o := range p.Pools {
		findings.Add(o.refusals...)
	}
	return findings
}

// joinRoutes works out what depends on all the pools together: the shared stack's steps, and who may take a role.
func (p *Plan) joinRoutes(pairs []pair, next *model.Model, setting Setting) {
	shared, pools := setting.Shared, slices.Clone(setting.Others)
	updated := map[*Outcome]route.Pool{}
	sharedName, count := live.SharedName(next), 0
	for _, pair := range pairs {
		old := pair.old
		if old != nil && old.region != next.Region {
			old = nil
		}
		if !pair.either().isPool {
			if old != nil && old.name == sharedName {
				shared.Deployed = old.content
			}
			if pair.next != nil && pair.next.name == sharedName {
				shared.Wanted = pair.next.content
			}
			continue
		}
		o := &p.Pools[count]
		count++
		if pair.next != nil {
			updated[o] = pair.updated(o)
			pools = append(pools, updated[o])
		}
		if o.Delete != "" && old != nil && old.cluster() == next.ClusterName {
			left := old.running()
			left.Pruned = setting.Prune && old.name == live.PoolName(next, old.role)
			pools = append(pools, left)
		}
	}
	roles := route.NewRoles(shared, pools)
	roleRefused := false
	for o, pool := range updated {
		earlier := len(o.Refused)
		o.refuse(roles.Refusals(pool)...)
		roleRefused = roleRefused || len(o.Refused) > earlier
		if len(o.Refused) > 0 {
			o.Steps = nil // deploy takes none of them
		}
	}
	p.Shared = route.ForShared(shared, pools)
	// No steps of the shared stack make a refused change of role safe, so none are shown.
	if o := p.Outcome(sharedName); o != nil && !roleRefused {
		o.showShared(p.Shared)
	}
}

func (s *snapshot) cluster() string {
	identity, _ := stack.Identify(s.content.Template.Text("Description"))
	return identity.Cluster
}

func (o *Outcome) showShared(shared route.Shared) {
	o.WithCDK = shared.WithCDK
	if len(shared.Steps) == 1 && shared.First == 1 {
		return
	}
	for i, step := range shared.Steps {
		when := "after the pools, "
		if i < shared.First {
			when = "before the pools, "
		}
		o.Steps = append(o.Steps, when+step.Does)
	}
}

// routeLines are what text and Markdown show of the steps.
func (o Outcome) routeLines() (lines []string) {
	for i, step := range o.Steps {
		lines = append(lines, fmt.Sprintf("step %d of deploy: %s", i+1, step))
	}
	for _, advice := range o.WithCDK {
		lines = append(lines, "with the CDK: "+advice)
	}
	return lines
}
