// Package status reports each stack of a cluster.yaml as it is deployed, and whether it matches the file.
package status

import (
	"cmp"
	"context"
	"strings"

	"github.com/nodeuserdata/nodeuserdata/internal/aws/groups"
	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/job/deploy"
	"github.com/nodeuserdata/nodeuserdata/internal/job/live"
	"github.com/nodeuserdata/nodeuserdata/internal/pool/model"
	"github.com/nodeuserdata/nodeuserdata/internal/stack"
	"github.com/nodeuserdata/nodeuserdata/internal/stack/route"
)

// Match says how a stack compares with the file.
type Match string

// The ways in which a stack can compare with the file.
const (
	Matches     Match = "matches"
	Differs     Match = "differs"
	NotDeployed Match = "not-deployed"
	// Removed is a stack that the file no longer has.
	Removed Match = "removed"
	// Foreign is a stack that has the name of one of the file's stacks, but was not created from this file.
	Foreign Match = "foreign"
)

// Report is the result. Its JSON is the command's --format json.
type Report struct {
	Pools  []*Row `json:"pools" doc:"The file's pools in its order, and then the removed pools."`
	Stacks []*Row `json:"stacks" doc:"The provider's stack and the shared stack."`

	model *model.Model
}

// Row is one stack.
type Row struct {
	Name    string       `json:"name" doc:"The pool's name, or provider, or shared."`
	Stack   string       `json:"stack" doc:"The stack's name."`
	Status  string       `json:"status,omitempty" doc:"CloudFormation's status, if the stack exists."`
	File    Match        `json:"file" doc:"matches, differs, not-deployed, removed, or foreign for a stack that was not made for this file."`
	Size    *groups.Size `json:"size,omitempty" doc:"The pool's size, if its group exists and could be read."`
	Image   string       `json:"image,omitempty" doc:"The deployed template's AMI, or a managed pool's AMI type and release."`
	Version string       `json:"version,omitempty" doc:"The provider's version."`

	found *live.Stack
}

// Read reports on a model's stacks. The report is nil when there is an error among the findings.
func Read(ctx context.Context, m *model.Model) (*Report, report.Findings) {
	session, findings := live.Open(ctx, m)
	if session == nil {
		return nil, findings
	}
	all, err := session.List(ctx, m)
	if err != nil {
		return nil, live.Failure(err)
	}
	provider := all.Named(m.ProviderStack)
	err = session.Load(ctx, provider)
	if err != nil {
		return nil, live.Failure(err)
	}

	// The provider matches whichever way its code was deployed.
	var code stack.Code
	if provider != nil {
		deployed := provider.Template.Properties(stack.FunctionID)
		code = stack.Code{Bucket: deployed.Get("Code", "S3Bucket"), Key: deployed.Get("Code", "S3Key")}
	}
	r := &Report{Pools: []*Row{}, Stacks: []*Row{}, model: m}
	for _, declared := range stack.All(m, code) {
		found := all.Named(declared.Name)
		row := &Row{Name: cmp.Or(declared.Pool, string(declared.Kind)), Stack: declared.Name, File: compare(m, declared, found)}
		r.add(declared.Kind, row, found)
	}
	for _, found := range all {
		if found.BelongsTo(m) && !live.Declares(m, found.Name) && found.Kind != stack.ProviderKind {
			r.add(found.Kind, &Row{Name: found.Label(), Stack: found.Name, File: Removed}, found)
		}
	}
	return r, r.inspect(ctx, session).Ignoring(m.Ignore)
}

func compare(m *model.Model, declared *stack.Stack, found *live.Stack) Match {
	switch {
	case !found.Exists():
		return NotDeployed
	case !found.BelongsTo(m):
		return Foreign
	case found.Holds(route.NewContent(declared.Template.JSON(), declared.Tags)):
		return Matches
	default:
		return Differs
	}
}

func (r *Report) add(kind stack.Kind, row *Row, found *live.Stack) {
	if kind == stack.PoolKind {
		r.Pools = append(r.Pools, row)
	} else {
		r.Stacks = append(r.Stacks, row)
	}
	if found == nil {
		return
	}
	row.Status = string(found.Status)
	if row.File != Foreign {
		row.found = found
	}
	switch {
	case !row.found.Exists():
	case kind == stack.ProviderKind:
		row.Version = deploy.ProviderVersion(found.Template)
	case kind == stack.PoolKind:
		group := found.Template.Properties(model.NodeGroupID)
		row.Image = cmp.Or(
			found.Template.Properties(model.LaunchTemplateID).Text("LaunchTemplateData", "ImageId"),
			strings.TrimSpace(group.Text("AmiType")+" "+group.Text("ReleaseVersion")),
		)
	}
}
