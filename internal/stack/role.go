package stack

import (
	"path"
	"slices"
	"strings"

	"github.com/nodeuserdata/nodeuserdata/internal/pool/model"
	"github.com/nodeuserdata/nodeuserdata/internal/stack/token"
)

// The types of the resources that give a node its identity in the cluster.
const (
	RoleType        = "AWS::IAM::Role"
	ProfileType     = "AWS::IAM::InstanceProfile"
	AccessEntryType = "AWS::EKS::AccessEntry"
)

// nodeRole is the nodes' role as other resources refer to it.
type nodeRole struct {
	arn, name any
}

// addNodeRole adds no resource for a role that exists already.
func (t *Template) addNodeRole(iam model.IAM) nodeRole {
	if iam.Role == nil {
		return nodeRole{arn: iam.RoleARN, name: roleName(iam.RoleARN)}
	}
	properties := objectOf(iam.Role)
	fillInAccount(iam.Role, properties)
	if iam.Role.LaunchHookOf != "" {
		own, _ := properties["Policies"].([]any)
		properties["Policies"] = append([]any{launchHookPolicy(iam.Role.LaunchHookOf)}, own...)
	}
	if iam.Role.MaySignal {
		own, _ := properties["Policies"].([]any)
		signal := inlinePolicy("signal", allow(stackID, "cloudformation:SignalResource"))
		properties["Policies"] = append([]any{signal}, own...)
	}
	id := iam.Role.LogicalID
	t.add(id, RoleType, properties).suppress(roleSuppressions(iam.Role)...)
	return nodeRole{arn: GetAtt{id, "Arn"}, name: Ref(id)}
}

// fillInAccount replaces model.OwnAccount in a role's properties with a reference to the stack's account.
func fillInAccount(role *model.Role, properties Object) {
	i := slices.IndexFunc(role.Policies, func(p model.Policy) bool { return p.Name == model.ReadsPolicy })
	if i < 0 {
		return
	}
	document := properties["Policies"].([]any)[i].(Object)["PolicyDocument"].(Object)
	for n, statement := range role.Policies[i].Document.Statements {
		before, after, found := strings.Cut(statement.Resources[0], model.OwnAccount)
		// An S3 key may hold any text, and its ARN names no account.
		if found && statement.Actions[0] != "s3:GetObject" {
			document["Statement"].([]any)[n].(Object)["Resource"] = []any{Join{before, accountID, after}}
		}
	}
}

func roleName(arn string) any {
	if token.In(arn) {
		return Call{"Fn::Select", []any{1, Object{"Fn::Split": []any{":role/", arn}}}}
	}
	return path.Base(arn)
}

func roleSuppressions(role *model.Role) []suppression {
	suppressions := []suppression{{
		rule:     "AwsSolutions-IAM4",
		findings: `/:iam::aws:policy\/Amazon(EKSWorkerNodePolicy|EKS_CNI_Policy|EC2ContainerRegistryPullOnly|SSMManagedInstanceCore)$/`,
		reason:   "EKS defines what a node needs through these policies, and updates them when that changes.",
	}}
	if slices.ContainsFunc(role.Policies, func(p model.Policy) bool { return p.Name == "cni-ipv6" }) {
		suppressions = append(suppressions, suppression{
			rule:     "AwsSolutions-IAM5",
			findings: `/^Resource::(\*|arn:.*:network-interface\/\*)$/`,
			reason:   "The VPC CNI gives IPv6 addresses and tags to interfaces that do not exist yet.",
		})
	}
	if role.LaunchHookOf != "" {
		suppressions = append(suppressions, launchHookSuppression)
	}
	return suppressions
}

func (t *Template) addAccessEntry(id string, entry model.AccessEntry, roleARN any) {
	properties := objectOf(entry)
	properties["PrincipalArn"] = roleARN
	t.add(id, AccessEntryType, properties)
}
