package role

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/nodeuserdata/nodeuserdata/internal/format/rule"
	"github.com/nodeuserdata/nodeuserdata/internal/node/spec"
	"github.com/nodeuserdata/nodeuserdata/internal/pool/check"
	"github.com/nodeuserdata/nodeuserdata/internal/pool/model"
)

// sharedRole is an existing role, of which EKS allows one access entry however many pools use it.
type sharedRole struct {
	entry model.AccessEntry
	// wanted is set once a pool leaves the entry to the shared stack.
	wanted bool
	users  []*builder
}

// Registry holds the roles of all the pools of one file.
type Registry struct {
	// Shares is set if the access entries of existing roles go into a shared stack. Otherwise each pool's stack has its own.
	Shares bool
	// existing has the existing roles by ARN, and names the pool that creates each named role.
	existing map[string]*sharedRole
	names    map[string]string
}

// NewRegistry returns a registry with no roles.
func NewRegistry(shares bool) *Registry {
	return &Registry{Shares: shares, existing: map[string]*sharedRole{}, names: map[string]string{}}
}

func (b *builder) checkExistingRole() {
	const key = "iam.roleArn"
	arn, profile := b.Pool.IAM.RoleARN, b.Pool.IAM.InstanceProfile.ARN
	b.Exclude("this is only for a generated role, and the pool uses an existing role", "remove it, and make the change on that role",
		"iam.role", "iam.policy")
	b.Match(b.Path(key), arn, check.RoleARN)
	b.Match(b.Path("iam.instanceProfile.arn"), profile, check.ProfileARN)
	if arn == "" {
		b.Refuse(key, "this is required with instanceProfile, to create the access entry", "set it to the ARN of the instance profile's role")
		return
	}
	if account := b.File.Account; check.AccountID.Matches(account) && check.RoleARN.Matches(arn) && strings.Split(arn, ":")[4] != account {
		b.Refuse(key, "a node's role must be in the cluster's account, "+account, "use a role of that account")
	}
	if b.Signal.On && b.Pool.Family() == spec.Bottlerocket {
		b.Note(b.Path(key), "Bottlerocket signals with the role's credentials", "allow the role cloudformation:SignalResource on the stack "+b.Signal.Stack)
	}
	if b.Signal.LaunchHook != "" {
		b.Note(b.Path(key), "each node completes its launch hook with the role's credentials, and is terminated if it cannot",
			"allow the role autoscaling:DescribeAutoScalingInstances, and autoscaling:CompleteLifecycleAction on the pool's group")
	}
}

func (b *builder) share(entry model.AccessEntry) {
	role := b.Registry.existing[entry.PrincipalARN]
	if role == nil {
		entry.LogicalID = fmt.Sprintf("%s%.6X", model.AccessEntryID, sha256.Sum256([]byte(entry.PrincipalARN)))
		role = &sharedRole{entry: entry}
		b.Registry.existing[entry.PrincipalARN] = role
	}
	role.users = append(role.users, b)
	role.wanted = role.wanted || b.needsEntry()
	switch {
	case role.entry.Type == entry.Type:
	case role.entry.Type != model.WindowsEntry && entry.Type != model.WindowsEntry:
		b.Report(rule.NodeNameAccessEntry, b.Path("iam.roleArn"),
			"the pool "+role.users[0].Pool.Name+" uses this role, and one access entry cannot serve nodes that are named "+
				"by instance ID and by DNS name",
			"give each pool its own role")
		// If the rule is ignored, the nodes that have joined so far keep their access.
		role.entry.Type = model.LinuxEntry
	default:
		b.Refuse("iam.roleArn",
			"the pool "+role.users[0].Pool.Name+" uses this role, and one access entry cannot serve Linux and Windows",
			"give each pool its own role")
	}
}

// SharedEntries returns the access entries for the shared stack, sorted by role. Call it after the last pool.
func (r *Registry) SharedEntries() []model.AccessEntry {
	var entries []model.AccessEntry
	for _, arn := range slices.Sorted(maps.Keys(r.existing)) {
		role := r.existing[arn]
		if !role.wanted {
			continue
		}
		entries = append(entries, role.entry)
		for _, b := range role.users {
			if b.Pool.Managed {
				b.Report(rule.RoleSharedWithManaged, b.Path("iam.roleArn"),
					"a self-managed pool uses this role too, and EKS may delete its access entry with the node group",
					"give managed pools a role of their own")
			}
		}
	}
	return entries
}
