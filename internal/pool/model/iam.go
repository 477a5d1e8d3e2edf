package model

// IAM is who the nodes are. Exactly one of Role and RoleARN is set.
type IAM struct {
	// Role is generated in the pool's stack.
	Role *Role
	// RoleARN is a role that exists already.
	RoleARN string
	// Reads are the rights that the nodes need for their files. A generated role gets them.
	Reads []Read `json:"-"`
	// CreateProfile asks for an instance profile that holds the role.
	CreateProfile bool
	// AccessEntry belongs to the pool's own stack, and the group must depend on it. It is nil where the
	// shared stack, EKS or the user has the entry.
	AccessEntry *AccessEntry
}

// Role is an AWS::IAM::Role.
type Role struct {
	// LogicalID is RoleID, or NodeGroupRoleID in a managed pool. A pool that changes its kind so gets a new role:
	// with the old one, the stack's access entry would collide with that of EKS, or be deleted under the new nodes.
	LogicalID string `json:"-"`

	Name                string   `json:"RoleName,omitempty"`
	Trust               Document `json:"AssumeRolePolicyDocument"`
	ManagedPolicyARNs   []string `json:"ManagedPolicyArns,omitempty"`
	Policies            []Policy `json:"Policies,omitempty"`
	PermissionsBoundary string   `json:"PermissionsBoundary,omitempty"`
	// MaySignal asks for one more policy: cloudformation:SignalResource on the pool's own stack.
	MaySignal bool `json:"-"`
	// LaunchHookOf, a group's logical ID, asks for the policy that lets its nodes complete their launch hook.
	LaunchHookOf string `json:"-"`
}

// Policy is an inline policy.
type Policy struct {
	Name     string   `json:"PolicyName"`
	Document Document `json:"PolicyDocument"`
}

// Document is an IAM policy document.
type Document struct {
	Version    string      `json:"Version"`
	Statements []Statement `json:"Statement"`
}

// Statement is one statement of a policy.
type Statement struct {
	Effect    string         `json:"Effect"`
	Principal map[string]any `json:"Principal,omitempty"`
	Actions   []string       `json:"Action"`
	Resources []string       `json:"Resource,omitempty"`
	// Conditions has values by operator and key.
	Conditions map[string]map[string][]string `json:"Condition,omitempty"`
}

// AccessEntry is an AWS::EKS::AccessEntry. PrincipalARN is empty for the role of the same stack.
type AccessEntry struct {
	LogicalID    string `json:"-"`
	ClusterName  string `json:"ClusterName"`
	PrincipalARN string `json:"PrincipalArn,omitempty"`
	Type         string `json:"Type"`
}

// The values of AccessEntry.Type.
const (
	// LinuxEntry and WindowsEntry admit a node only under its private DNS name.
	LinuxEntry   = "EC2_LINUX"
	WindowsEntry = "EC2_WINDOWS"
	// InstanceIDEntry admits a node under its instance ID.
	InstanceIDEntry = "EC2"
)

// Shared is the stack for what pools share.
type Shared struct {
	StackName string
	// AccessEntries has one entry for each existing role, sorted by ARN. An entry is here even while only
	// one pool uses the role: moving it when a second one does would collide with itself.
	AccessEntries []AccessEntry
	// Drain is nil when no pool has the lifecycle hook.
	Drain *Drain
}

// Drain asks for the queue that aws-node-termination-handler reads, with its rules and the handler's role.
type Drain struct {
	// ManagedTag marks this cluster's nodes, for the handler's managedTag setting.
	ManagedTag string
	// HandlerRoleARN is an existing role for the handler's pods. If empty, one is generated.
	HandlerRoleARN string
	// LongestSeconds is the longest that any pool holds a terminating node.
	LongestSeconds int
}

// HandlerTag is what aws-node-termination-handler looks for unless it is told otherwise.
const HandlerTag = "aws-node-termination-handler/managed"

// ManagedTag marks one cluster's instances, since every handler in an account hears of them all.
func ManagedTag(clusterName string) string {
	return "aws-node-termination-handler/" + clusterName
}
