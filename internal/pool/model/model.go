// Package model is a resolved cluster.yaml, with nothing left to decide: stacks, launch templates, groups, roles,
// user data and roll order.
//
// Structs with JSON tags marshal to the CloudFormation properties of the same name. What only a
// template can say, such as a reference from one resource to another, is left out.
package model

import (
	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/format/tree"
	"github.com/nodeuserdata/nodeuserdata/internal/node/spec"
	"github.com/nodeuserdata/nodeuserdata/internal/pool/reference"
)

// Logical IDs in a pool's stack. Changing one would replace the resource in every deployed stack.
const (
	GroupID           = "Workers"
	NodeGroupID       = "NodeGroup"
	LaunchTemplateID  = "WorkersLT"
	RoleID            = "NodeRole"
	NodeGroupRoleID   = "NodeGroupRole"
	InstanceProfileID = "NodeProfile"
	AccessEntryID     = "AccessEntry"
	PlacementGroupID  = "PlacementGroup"
)

// What follows a file's stackNamePrefix in the name of each stack.
const (
	// PoolInfix comes before the pool's name.
	PoolInfix      = "-workers-"
	SharedSuffix   = PoolInfix + "shared"
	ProviderSuffix = "-node-user-data"
)

// The values of nodePoolRollingStrategy, which sets the order in which pools deploy.
const (
	Parallel         = "Parallel"
	Sequential       = "Sequential"
	AvailabilityZone = "AvailabilityZone"
)

// Model is a resolved cluster.yaml.
type Model struct {
	// Path is the file's path, for the commands that messages suggest. It is empty for the default, cluster.yaml.
	Path string `json:"-"`

	ClusterName, Region, Partition string
	// Account is the AWS account ID. It is empty if the file names none, and then any account is accepted.
	Account   string
	StackTags map[string]string
	// StackPrefix is the start of every stack's name.
	StackPrefix string
	// ProviderStack names the provider's stack. It is empty if ServiceToken has the ARN of an existing provider.
	ProviderStack, ServiceToken string
	// Ignore names the rules to ignore in findings that are not about a single pool.
	Ignore []string
	// Shared is nil if the pools need no shared stack.
	Shared *Shared
	// Pools are in the file's order.
	Pools []*Pool
	// References has each use of fromExport, fromStackOutput and fromSsm, with its pinned value.
	References []reference.Use `json:"-"`
}

// Pool is one pool's stack. Exactly one of Group and NodeGroup is set.
type Pool struct {
	Name, StackName string
	StackTags       map[string]string

	// Strategy is Parallel, Sequential or AvailabilityZone.
	Strategy string
	// Zone is the pool's one availability zone; empty if it has several or they are not known.
	Zone string
	// After names the pools that must deploy before this one. Do not change the slice, since several pools may share it.
	After []string
	// Wave is the length of the longest chain of pools that this one waits for. It is 0 if the pool waits for none.
	Wave int
	// UsesShared is set if the pool needs a resource of the shared stack, which must then deploy first.
	UsesShared bool

	// KubernetesVersion is empty if the file gives none. Architecture is that of the instance types, as EC2 spells it.
	KubernetesVersion, Architecture string

	LaunchTemplate LaunchTemplate
	// PlacementStrategy is the strategy of a placement group that the stack creates. If it is empty, the stack creates none.
	PlacementStrategy string
	UserData          UserData
	IAM               IAM
	Group             *Group
	NodeGroup         *NodeGroup

	// Ignore names the rules to ignore in findings about the pool.
	Ignore []string
	// Written is the pool's position in cluster.yaml.
	Written Position
}

// Position is a place in cluster.yaml.
type Position struct {
	File string
	Line int
	Path report.Path
}

// Finding makes a finding about the pool as a whole.
func (p *Pool) Finding(severity report.Severity, message, fix string) report.Finding {
	return report.Finding{File: p.Written.File, Line: p.Written.Line, Path: p.Written.Path, Severity: severity, Message: message, Fix: fix}
}

// Report makes a finding about the pool under a rule.
func (p *Pool) Report(rule report.Rule, message, fix string) report.Finding {
	return rule.At(p.Written.Path, message, fix).In(p.Written.File, p.Written.Line)
}

// UserData is the pool's Custom::NodeUserData.
type UserData struct {
	// Properties has neither ServiceToken nor Part. It has Parts only if the user set it.
	Properties *tree.Node
	// Plain is the document before compression, and Data the bytes that EC2 will hold.
	// Both are nil when a value is not known yet.
	Plain, Data []byte
	// Facts has the lock's data on instance types, if Properties still has a MaxPods to calculate.
	// The function looks up the same data during the deployment.
	Facts  spec.Facts
	Traits Traits
}

// Traits are what the user data decides that the role and the group must know.
type Traits struct {
	// NamedByID is set if a node's name is its instance ID.
	NamedByID bool
	// LocalStorage says how the node uses its instance store, such as RAID0.
	LocalStorage string
}

// Tag is a CloudFormation tag. Lists of tags are sorted by key.
type Tag struct {
	Key   string `json:"Key"`
	Value string `json:"Value"`
}

// Pool gives the pool of this name, or nil.
func (m *Model) Pool(name string) *Pool {
	for _, p := range m.Pools {
		if p.Name == name {
			return p
		}
	}
	return nil
}

// Waves groups the pools by Wave. Those in one wave can deploy at the same time.
func (m *Model) Waves() [][]*Pool {
	var waves [][]*Pool
	for _, p := range m.Pools {
		for len(waves) <= p.Wave {
			waves = append(waves, nil)
		}
		waves[p.Wave] = append(waves[p.Wave], p)
	}
	return waves
}

// CheckProperties runs a check that holds only for some uses of the model on each pool's properties.
func (m *Model) CheckProperties(check func(properties *tree.Node) report.Findings) report.Findings {
	var findings report.Findings
	for _, p := range m.Pools {
		for _, finding := range check(p.UserData.Properties).Ignoring(p.Ignore) {
			finding.Message = "in what becomes " + string(finding.Path) + ": " + finding.Message
			finding.Path = p.Written.Path
			findings.Add(finding)
		}
	}
	return findings
}
