package live

import (
	"slices"
	"strings"

	"github.com/nodeuserdata/nodeuserdata/internal/aws/groups"
	"github.com/nodeuserdata/nodeuserdata/internal/aws/stacks"
	"github.com/nodeuserdata/nodeuserdata/internal/pool/model"
	"github.com/nodeuserdata/nodeuserdata/internal/stack"
	"github.com/nodeuserdata/nodeuserdata/internal/stack/parsed"
)

// Stack is a deployed stack.
type Stack struct {
	stacks.Stack
	// Identity is zero for a stack that this project did not make, or that is still in review.
	stack.Identity
	// Body and Template are nil until the template has been read.
	Body     []byte
	Template parsed.Template
	// Size is nil until LoadSizes has read it. If that read fails, SizeErr has the error.
	Size    *groups.Size
	SizeErr error
}

func newStack(described stacks.Stack) *Stack {
	identity, _ := stack.Identify(described.Description)
	return &Stack{Stack: described, Identity: identity}
}

func (s *Stack) setTemplate(body []byte) {
	s.Body, s.Template = body, parsed.Parse(body)
	if s.Description == "" {
		s.Identity, _ = stack.Identify(s.Template.Text("Description"))
	}
}

// Label returns the pool's name, or else "provider" or "shared". For a stack of someone else's it is the stack's name.
func (s *Stack) Label() string {
	switch s.Kind {
	case "":
		return s.Name
	case stack.PoolKind:
		return s.Pool
	default:
		return string(s.Kind)
	}
}

// Exists reports whether there is a stack with resources in it. s may be nil.
func (s *Stack) Exists() bool {
	return s != nil && !s.Status.Empty()
}

// Prefix returns the stackNamePrefix of the file that made the stack, or "" if its name is not one of ours.
func (s *Stack) Prefix() string {
	suffix := model.PoolInfix + s.Label()
	if s.Kind == stack.ProviderKind {
		suffix = model.ProviderSuffix
	}
	prefix, found := strings.CutSuffix(s.Name, suffix)
	if !found || s.Kind == "" {
		return ""
	}
	return prefix
}

// BelongsTo reports whether the model's file made the stack, whether or not it still declares it.
// The description is not enough, since two files with different prefixes may share a cluster.
func (s *Stack) BelongsTo(m *model.Model) bool {
	sameCluster := s.Cluster == m.ClusterName || s.Kind == stack.ProviderKind
	return sameCluster && s.Prefix() != "" && s.Prefix() == m.StackPrefix
}

func (s *Stack) mayBelongTo(m *model.Model) bool {
	if s.Description == "" {
		return strings.HasPrefix(s.Name, m.StackPrefix+model.PoolInfix) || s.Name == m.StackPrefix+model.ProviderSuffix
	}
	return s.BelongsTo(m) && s.Kind != stack.ProviderKind
}

// Stacks is a list of deployed stacks.
type Stacks []*Stack

// Named returns the stack of this name, or nil.
func (list Stacks) Named(name string) *Stack {
	i := slices.IndexFunc(list, func(s *Stack) bool { return s.Name == name })
	if i < 0 {
		return nil
	}
	return list[i]
}

// Where returns the stacks for which keep is true.
func (list Stacks) Where(keep func(*Stack) bool) Stacks {
	return slices.DeleteFunc(slices.Clone(list), func(s *Stack) bool { return !keep(s) })
}

// Of returns the stacks of one kind that belong to the model's file.
func (list Stacks) Of(m *model.Model, kind stack.Kind) Stacks {
	return list.Where(func(s *Stack) bool { return s.Kind == kind && s.BelongsTo(m) })
}

// Beside returns the stacks of one kind that other files have deployed for the model's cluster.
func (list Stacks) Beside(m *model.Model, kind stack.Kind) Stacks {
	return list.Where(func(s *Stack) bool {
		return s.Kind == kind && s.Exists() && s.Cluster == m.ClusterName && !s.BelongsTo(m)
	})
}

// PoolName returns the name of a pool's stack, whether or not the model's file has that pool.
func PoolName(m *model.Model, pool string) string {
	return m.StackPrefix + model.PoolInfix + pool
}

// SharedName returns the name of the shared stack, whether or not the model's file has one.
func SharedName(m *model.Model) string {
	return m.StackPrefix + model.SharedSuffix
}

// Declares reports whether the model has a stack of this name.
func Declares(m *model.Model, name string) bool {
	return name == m.ProviderStack || m.Shared != nil && name == m.Shared.StackName ||
		slices.ContainsFunc(m.Pools, func(p *model.Pool) bool { return p.StackName == name })
}
