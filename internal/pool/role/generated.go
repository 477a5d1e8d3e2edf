package role

import (
	"fmt"
	"strings"

	"github.com/nodeuserdata/nodeuserdata/internal/format/rule"
	"github.com/nodeuserdata/nodeuserdata/internal/pool/check"
	"github.com/nodeuserdata/nodeuserdata/internal/pool/config"
	"github.com/nodeuserdata/nodeuserdata/internal/pool/model"
)

// IAM's limits on one role. maxRolePolicies is a default quota, which AWS can raise to 20.
const (
	maxRoleName     = 64
	maxRolePolicies = 10
	// maxInlineSize is for all inline policies together, without white space.
	maxInlineSize = 10240
)

func (b *builder) generatedRole(reads []model.Read) *model.Role {
	in := b.Pool.IAM.Role
	b.Match(b.Path("iam.role.permissionsBoundary"), in.PermissionsBoundary, check.PolicyARN)
	role := &model.Role{
		LogicalID:           model.RoleID,
		Name:                b.roleName(),
		Trust:               b.trust(),
		PermissionsBoundary: in.PermissionsBoundary,
		MaySignal:           b.Signal.On,
	}
	if b.Signal.LaunchHook != "" {
		role.LaunchHookOf = b.Signal.Resource
	}
	if b.Pool.Managed {
		role.LogicalID = model.NodeGroupRoleID
	}
	names := []string{"AmazonEKSWorkerNodePolicy", "AmazonEC2ContainerRegistryPullOnly"}
	switch {
	case !config.Or(in.CNIPolicy, true):
	case b.IPv6:
		role.Policies = append(role.Policies, b.ipv6Policy())
	default:
		names = append(names, "AmazonEKS_CNI_Policy")
	}
	if b.File.AmazonSsmAgent.On() {
		names = append(names, "AmazonSSMManagedInstanceCore")
	}
	var arns []string
	for _, name := range names {
		arns = append(arns, "arn:"+b.Partition+":iam::aws:policy/"+name)
	}
	for i, policy := range in.ManagedPolicies {
		b.Match(b.Path("iam.role.managedPolicies").Index(i).Field("arn"), policy.ARN, check.PolicyARN)
		arns = append(arns, policy.ARN)
	}
	role.ManagedPolicyARNs = b.SortedSet(arns)
	if len(role.ManagedPolicyARNs) > maxRolePolicies {
		b.Report(rule.ManagedPolicyQuota, b.Path("iam.role.managedPolicies"),
			fmt.Sprintf("the role would have %d managed policies, and the default quota is %d", len(role.ManagedPolicyARNs), maxRolePolicies),
			"merge some, or raise the quota")
	}
	if statements := b.statements(); statements != nil {
		role.Policies = append(role.Policies, model.Policy{Name: "custom", Document: document(statements...)})
	}
	if len(reads) > 0 {
		role.Policies = append(role.Policies, readsPolicy(reads))
	}
	return role
}

// trust lets EC2 assume the role. In China, EKS refuses a node group whose role lacks the second name.
func (b *builder) trust() model.Document {
	var service any = "ec2.amazonaws.com"
	if b.Partition == "aws-cn" {
		service = []string{"ec2.amazonaws.com", "ec2.amazonaws.com.cn"}
	}
	return document(model.Statement{Effect: "Allow", Principal: map[string]any{"Service": service}, Actions: []string{"sts:AssumeRole"}})
}

func (b *builder) roleName() string {
	const key = "iam.role.name"
	if b.Pool.IAM.Role.Name == "" {
		return ""
	}
	b.Match(b.Path(key), b.Pool.IAM.Role.Name, check.RoleName)
	name := b.File.ClusterName + "-" + b.File.Region + "-" + b.Pool.IAM.Role.Name
	if len(name) > maxRoleName && !b.IsToken(name) {
		b.Refuse(key, fmt.Sprintf("the role's full name %s is over %d characters", name, maxRoleName), "shorten it")
	}
	// IAM tells no names apart by letter case.
	if other, taken := b.Registry.names[strings.ToLower(name)]; taken {
		b.Refuse(key, "the pool "+other+" creates a role of this name",
			"choose another, or share an existing role through iam.roleArn")
	}
	b.Registry.names[strings.ToLower(name)] = b.Pool.Name
	b.Report(rule.FixedRoleName, b.Path(key), "if a kube-aws pool is still running, its role already has this name",
		"remove this to get a generated name")
	return name
}
