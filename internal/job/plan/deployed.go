package plan

import (
	"context"
	"slices"
	"strings"

	"github.com/nodeuserdata/nodeuserdata/internal/aws/account"
	"github.com/nodeuserdata/nodeuserdata/internal/aws/lookup"
	"github.com/nodeuserdata/nodeuserdata/internal/aws/stacks"
	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/format/rule"
	"github.com/nodeuserdata/nodeuserdata/internal/format/tree"
	"github.com/nodeuserdata/nodeuserdata/internal/job/live"
	"github.com/nodeuserdata/nodeuserdata/internal/node/parts"
	"github.com/nodeuserdata/nodeuserdata/internal/node/render"
	"github.com/nodeuserdata/nodeuserdata/internal/node/spec"
	"github.com/nodeuserdata/nodeuserdata/internal/pool/model"
	"github.com/nodeuserdata/nodeuserdata/internal/stack"
	"github.com/nodeuserdata/nodeuserdata/internal/stack/route"
)

// reader turns the live stacks of one model into the old side of a plan.
type reader struct {
	model    *model.Model
	session  *live.Session
	client   *lookup.Client
	findings report.Findings
}

// Deployed reads the live stacks that the model names, and those that it has left behind.
// The result is of no use if there is an error among the findings.
func Deployed(ctx context.Context, m *model.Model) (Deployment, report.Findings) {
	session, findings := live.Open(ctx, m)
	if session == nil {
		return nil, findings
	}
	all, err := session.List(ctx, m)
	if err != nil {
		return nil, live.Failure(err)
	}
	return FromStacks(ctx, session, m, all)
}

// FromStacks is Deployed for a caller that has listed the region's stacks already.
func FromStacks(ctx context.Context, session *live.Session, m *model.Model, all live.Stacks) (Deployment, report.Findings) {
	r := &reader{model: m, session: session, client: lookup.New()}
	concerned := all.Where(func(found *live.Stack) bool {
		return live.Declares(m, found.Name) || found.BelongsTo(m) && found.Kind != stack.ProviderKind
	})
	concerned = append(concerned, r.underFormerPrefixes(all)...)
	err := session.Load(ctx, concerned...)
	if err != nil {
		return nil, live.Failure(err)
	}
	r.readSizes(ctx, concerned)
	var there Deployment
	for _, found := range concerned {
		if r.comparable(ctx, found) {
			there = append(there, r.snapshot(ctx, found))
		}
	}
	return append(there, r.formerProviders(there, all)...), r.findings.Ignoring(m.Ignore)
}

// readSizes reads the live size of each pool that changes or is left behind.
func (r *reader) readSizes(ctx context.Context, concerned live.Stacks) {
	unchanged := map[string]bool{}
	for _, declared := range stack.All(r.model, stack.Code{}) {
		wanted := route.NewContent(declared.Template.JSON(), declared.Tags)
		unchanged[declared.Name] = concerned.Named(declared.Name).Holds(wanted)
	}
	changing := concerned.Where(func(found *live.Stack) bool { return !unchanged[found.Name] && !found.Status.Busy() })
	r.session.LoadSizes(ctx, changing...)
	unread := changing.Where(func(found *live.Stack) bool { return found.SizeErr != nil })
	if len(unread) == 0 {
		return
	}
	var names []string
	for _, found := range unread {
		names = append(names, found.Label())
	}
	cause := account.Finding(unread[0].SizeErr)
	r.findings.Report(rule.LiveSizeUnread, "",
		"the live size of "+strings.Join(names, ", ")+" is not known, so the plan uses minSize and maxSize: "+cause.Message,
		cause.Fix)
}

// comparable reports whether a stack is there to be compared, and explains an unusual status.
// An orphan's status never fails the plan, since only its deletion is left to do.
func (r *reader) comparable(ctx context.Context, found *live.Stack) bool {
	is := "the stack " + found.Name + " is " + string(found.Status)
	switch {
	case found.Status == stacks.InReview:
		return false
	case !live.Declares(r.model, found.Name):
		if found.Status.Busy() || found.Status.Failed() {
			r.findings.Report(rule.UnfinishedOrphan, "", is+", and the file no longer has it", "check its events in CloudFormation, and delete it")
		}
		return true
	case found.Cluster == "" && found.Name != r.model.ProviderStack:
		r.findings.Error("", "the stack "+found.Name+" exists, but nodeuserdata did not make it",
			"rename the pool, or set stackNamePrefix")
		return false
	case found.Status.Busy():
		r.findings.Error("", is+", so it cannot be compared yet",
			"wait until that ends, and run plan again; deploy waits by itself")
		return false
	}
	r.findings.Add(r.session.Advise(ctx, found)...)
	return found.Exists() && !found.Status.Failed()
}

func (r *reader) snapshot(ctx context.Context, found *live.Stack) *snapshot {
	s := &snapshot{name: found.Name, region: r.model.Region, tags: found.Tags, size: found.Size}
	s.rolledBack = found.Status.RolledBack()
	s.identify(found.Kind, found.Pool)
	if found.Name == r.model.ProviderStack {
		s.identify(stack.ProviderKind, "")
	}
	s.readTemplate(found.Body)
	s.content, s.roleARN, s.unsettled = found.Content(), found.Outputs[stack.RoleARNOutput], found.Unsettled()
	if s.isPool && live.Declares(r.model, s.name) && s.userData.properties == nil {
		r.findings.Error("", "the stack "+s.name+" lacks the resource "+stack.FirstPartID,
			"the stack was changed by hand, so use plan with two files or with --git")
	} else if s.isPool {
		r.renderUserData(ctx, s, found)
	}
	return s
}

// renderUserData renders a live pool's properties as the function would.
func (r *reader) renderUserData(ctx context.Context, s *snapshot, found *live.Stack) {
	lookUp := func(needs spec.Needs) (spec.Facts, report.Findings) {
		facts, findings := r.facts(ctx, s.role, needs)
		s.userData.facts = facts
		return facts, findings
	}
	_, document, _ := render.RunLeniently(tree.From(s.userData.properties), lookUp)
	if document != nil {
		s.userData.data = document.Data
	}
	s.userData.digest = found.Outputs[stack.DigestOutput]
	if s.userData.digest == "" {
		// Without the output, the bytes that this release renders are the best guess.
		s.userData.digest = parts.Digest(s.userData.data)
	}
}

// facts asks AWS only about instance types that the lock no longer has.
func (r *reader) facts(ctx context.Context, poolName string, needs spec.Needs) (spec.Facts, report.Findings) {
	if p := r.model.Pool(poolName); p != nil && needs.Cluster == "" {
		missing := func(name string) bool { _, pinned := p.UserData.Facts.InstanceTypes[name]; return !pinned }
		if !slices.ContainsFunc(needs.InstanceTypes, missing) {
			return p.UserData.Facts, nil
		}
	}
	return r.client.Facts(ctx, needs)
}
