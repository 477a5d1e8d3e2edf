package stack

import "github.com/nodeuserdata/nodeuserdata/internal/pool/model"

// Logical IDs and output names in a pool's template. Package model has the other logical IDs.
const (
	FirstPartID   = userDataPrefix + "Part1"
	DigestOutput  = "UserDataDigest"
	RoleARNOutput = "NodeRoleArn"

	userDataPrefix = "UserData"
)

// PoolTemplate declares one pool. The model has decided every setting,
// so this adds only the references from one resource to another.
func PoolTemplate(p *model.Pool, serviceToken any) *Template {
	t := newTemplate()
	userData := t.addUserData(userDataPrefix, p.UserData.Properties, serviceToken)
	role := t.addNodeRole(p.IAM)
	t.addLaunchTemplate(p, userData, role)

	var needs []string
	if p.IAM.AccessEntry != nil {
		// Nodes need the entry from their first boot until the last one has drained.
		t.addAccessEntry(model.AccessEntryID, *p.IAM.AccessEntry, role.arn)
		needs = []string{model.AccessEntryID}
	}
	if p.Group != nil {
		t.addGroup(p).DependsOn = needs
	} else {
		t.addNodeGroup(p.NodeGroup, role).DependsOn = needs
	}

	t.Outputs[DigestOutput] = Output{Value: userData.Digest}
	t.Outputs[RoleARNOutput] = Output{Value: role.arn}
	return t
}

func (t *Template) addLaunchTemplate(p *model.Pool, userData Document, role nodeRole) {
	properties := objectOf(p.LaunchTemplate)
	set(properties, "LaunchTemplateData.UserData", userData.Base64)
	if p.IAM.CreateProfile {
		t.add(model.InstanceProfileID, ProfileType, Object{"Roles": []any{role.name}})
		set(properties, "LaunchTemplateData.IamInstanceProfile", Object{"Arn": GetAtt{model.InstanceProfileID, "Arn"}})
	}
	if p.PlacementStrategy != "" {
		t.add(model.PlacementGroupID, "AWS::EC2::PlacementGroup", Object{"Strategy": p.PlacementStrategy})
		set(properties, "LaunchTemplateData.Placement.GroupName", Ref(model.PlacementGroupID))
	}
	t.add(model.LaunchTemplateID, "AWS::EC2::LaunchTemplate", properties).DependsOn = userData.Checks
}
