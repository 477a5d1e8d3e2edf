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

// The rolling strategies.
const (
	Parallel         = "Parallel"
	Sequential       = "Sequential"
	AvailabilityZone = "AvailabilityZone"
)

// Model is a resolved cluster.yaml.
type Model struct {
	// Path is the CONFIG that a suggested command must name. It is empty for the default, cluster.yaml.
	Path string `json:"-"`

	ClusterName, Region, Partition string
	// Account is empty when the stacks may go to any account.
	Account   string
	StackTags map[string]string
	// StackPrefix starts the name of every stack of the file.
	StackPrefix string
	// ProviderStack is empty when ServiceToken names a provider that is already deployed.
	ProviderStack, ServiceToken string
	// Ignore names the rules to pass over in findings that are about no one pool.
	Ignore []string
	// Shared is nil when the pools share nothing.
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
	// After names the pools whose stacks deploy first. Pools may share the slice.
	After []string
	// Wave counts from 0: the length of the longest chain of pools that this one waits for.
	Wave int
	// UsesShared is set when the shared stack must deploy first.
	UsesShared bool

	// KubernetesVersion is empty if the file gives none. Architecture is that of the instance types, as EC2 spells it.
	KubernetesVersion, Architecture string

	LaunchTemplate LaunchTemplate
	// PlacementStrategy, if set, asks for a placement group, whose name goes into Placement.GroupName.
	PlacementStrategy string
	UserData          UserData
	IAM               IAM
	Group             *Group
	NodeGroup         *NodeGroup

	// Ignore names the rules to pass over in findings about the pool.
	Ignore []string
	// Written is where cluster.yaml has the pool.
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
	// Facts has the lock's instance types for a MaxPods that plain values could not replace. The resource looks up the same.
	Facts  spec.Facts
	Traits Traits
}

// Traits are what the user data decides that the role and the group must know.
type Traits struct {
	// NamedByID says that a node takes its instance's ID as its name.
	NamedByID bool
	// LocalStorage is what the node does with its instance store, such as RAID0.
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
