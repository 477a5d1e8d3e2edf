// Package stack turns the model of a cluster.yaml into CloudFormation templates.
// It owns every resource, reference, output, description and dependency, and it calls neither AWS nor the CDK.
// The commands synth, deploy and plan, and the CDK constructs, all start from its templates.
package stack

import (
	"github.com/nodeuserdata/nodeuserdata/internal/pool/model"
)

// Kind says what a stack is for.
type Kind string

// The kinds of stack.
const (
	ProviderKind Kind = "provider"
	SharedKind   Kind = "shared"
	PoolKind     Kind = "pool"
)

// Stack is one CloudFormation stack.
type Stack struct {
	Kind Kind
	// Pool is the pool's name. It is empty unless Kind is PoolKind.
	Pool string
	Name string
	Tags map[string]string
	// After names the stacks that must be deployed before this one.
	After    []string
	Template *Template
}

// All returns the provider's stack, the shared stack and each pool's stack in the file's order.
// A model may lack the first two. No stack refers to another, except through the provider's export.
func All(m *model.Model, code Code) []*Stack {
	var all []*Stack
	if m.ProviderStack != "" {
		provider := Provider(m.ProviderStack, code)
		provider.Tags = m.StackTags
		all = append(all, provider)
	}
	if m.Shared != nil {
		all = append(all, sharedStack(m))
	}
	stackNames := make(map[string]string, len(m.Pools))
	for _, p := range m.Pools {
		stackNames[p.Name] = p.StackName
	}
	for _, p := range m.Pools {
		s := poolStack(m, p)
		for _, earlier := range p.After {
			s.After = append(s.After, stackNames[earlier])
		}
		all = append(all, s)
	}
	return all
}

// Provider returns the stack of the function that answers Custom::NodeUserData.
func Provider(name string, code Code) *Stack {
	template := ProviderTemplate(name, code, DefaultLogRetentionDays)
	template.Description = providerDescription
	return &Stack{Kind: ProviderKind, Name: name, Template: template}
}

func sharedStack(m *model.Model) *Stack {
	template := newTemplate()
	if m.Shared.Drain != nil {
		template = DrainTemplate(m.ClusterName, m.Shared.Drain)
	}
	for _, entry := range m.Shared.AccessEntries {
		template.addAccessEntry(entry.LogicalID, entry, entry.PrincipalARN)
	}
	template.Description = sharedDescription(m.ClusterName)
	return &Stack{Kind: SharedKind, Name: m.Shared.StackName, Tags: m.StackTags, Template: template}
}

func poolStack(m *model.Model, p *model.Pool) *Stack {
	s := &Stack{Kind: PoolKind, Pool: p.Name, Name: p.StackName, Tags: p.StackTags}
	var serviceToken any = m.ServiceToken
	if m.ProviderStack != "" {
		serviceToken = Call{"Fn::ImportValue", ExportName(m.ProviderStack)}
		s.After = append(s.After, m.ProviderStack)
	}
	if p.UsesShared {
		s.After = append(s.After, m.Shared.StackName)
	}
	s.Template = PoolTemplate(p, serviceToken)
	s.Template.Description = poolDescription(p.Name, m.ClusterName)
	return s
}
