package parsed

import (
	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/pool/model"
)

// CreateOnly lists, by logical ID, the properties whose change makes CloudFormation replace a pool's resource.
// They are the createOnlyProperties of each type's schema.
var CreateOnly = map[string][]string{
	model.RoleID:            {"Path", "RoleName"},
	model.NodeGroupRoleID:   {"Path", "RoleName"},
	model.InstanceProfileID: {"InstanceProfileName", "Path"},
	model.PlacementGroupID:  {"PartitionCount", "SpreadLevel", "Strategy", "Tags"},
	model.LaunchTemplateID:  {"LaunchTemplateName"},
	model.GroupID:           {"AutoScalingGroupName", "InstanceId"},
	model.NodeGroupID: {
		"AmiType", "CapacityType", "ClusterName", "DiskSize", "InstanceTypes", "NodeRole", "NodegroupName", "RemoteAccess", "Subnets",
	},
}

// VersionProperties are the properties of a managed node group whose change rolls it to another version.
var VersionProperties = []string{"Version", "ReleaseVersion"}

// MixedPolicyPath is the path of an Auto Scaling group's mixed instances policy.
const MixedPolicyPath report.Path = model.GroupID + ".MixedInstancesPolicy"

// RollPaths lists where a change starts a roll, in an update to this template. VersionProperties start one too.
// Each path is a logical ID, followed by property names.
func (t Template) RollPaths() []report.Path {
	paths := []report.Path{
		// A group names the launch template's latest version, so any change to the launch template counts.
		model.LaunchTemplateID,
		model.GroupID + ".LaunchTemplate",
		model.GroupID + ".VPCZoneIdentifier",
		MixedPolicyPath + ".LaunchTemplate.LaunchTemplateSpecification",
		model.NodeGroupID + ".LaunchTemplate",
	}
	if t.InstanceRefresh() != nil {
		paths = append(paths, MixedPolicyPath)
	}
	return paths
}
