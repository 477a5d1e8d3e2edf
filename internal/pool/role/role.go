// Package role gives a pool's nodes their role, instance profile and access entry.
package role

import (
	"github.com/nodeuserdata/nodeuserdata/internal/format/rule"
	"github.com/nodeuserdata/nodeuserdata/internal/node/spec"
	"github.com/nodeuserdata/nodeuserdata/internal/pool/check"
	"github.com/nodeuserdata/nodeuserdata/internal/pool/config"
	"github.com/nodeuserdata/nodeuserdata/internal/pool/model"
)

// Inputs is what a pool's role follows from.
type Inputs struct {
	File      *config.File
	Pool      *config.Pool
	Partition string
	// IPv6 is set if the cluster's services have IPv6 addresses.
	IPv6   bool
	Signal model.Signal
	// NamedByID is set if a node's name is its instance ID.
	NamedByID bool
	// Registry records the roles of the pools that come earlier in the file.
	Registry *Registry
}

type builder struct {
	check.Checker
	Inputs
}

// Resolve returns a generated role or an existing one, with its profile and access entry.
func Resolve(c check.Checker, inputs Inputs) model.IAM {
	b := &builder{c, inputs}
	in := b.Pool.IAM
	entry := model.AccessEntry{LogicalID: model.AccessEntryID, ClusterName: b.File.ClusterName, Type: b.entryType()}
	iam := model.IAM{RoleARN: in.RoleARN, CreateProfile: !b.Pool.Managed && in.InstanceProfile.ARN == ""}
	if b.Pool.Managed {
		b.Exclude("EKS creates the instance profile of a managed node group", "set only iam.roleArn", "iam.instanceProfile")
		if !config.Or(in.AccessEntry, true) {
			b.Refuse("iam.accessEntry", "EKS creates the access entry of a managed node group", "remove it")
		}
	}
	iam.Reads = b.reads()
	if in.RoleARN != "" || in.InstanceProfile.ARN != "" {
		b.checkExistingRole()
		b.noteReads(iam.Reads)
		entry.PrincipalARN = in.RoleARN
	} else {
		iam.Role = b.generatedRole(iam.Reads)
		if b.Pool.Managed && b.NamedByID {
			b.Report(rule.ManagedNodeName, b.Path("userData"),
				"a node that is named by its instance ID needs an access entry of type EC2, and EKS makes one of type EC2_LINUX",
				"give iam.roleArn a role that has such an entry already, or make the pool self-managed")
		}
		b.checkPolicySize(iam.Role)
	}
	if in.RoleARN != "" && b.Registry.Shares {
		b.share(entry)
	} else if b.needsEntry() {
		iam.AccessEntry = &entry
	}
	return iam
}

func (b *builder) needsEntry() bool {
	return !b.Pool.Managed && config.Or(b.Pool.IAM.AccessEntry, true)
}

func (b *builder) entryType() string {
	switch {
	case b.Pool.Family() == spec.Windows:
		return model.WindowsEntry
	case b.NamedByID:
		return model.InstanceIDEntry
	}
	return model.LinuxEntry
}
