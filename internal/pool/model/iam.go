package model

// IAM is who the nodes are. Exactly one of Role and RoleARN is set.
type IAM struct {
	// Role is the role that the pool's stack creates.
	Role *Role
	// RoleARN is a role that exists already.
	RoleARN string
	// Reads lists the permissions that the nodes need to fetch their files. A generated role has them in its Policies.
	Reads []Read `json:"-"`
	// CreateProfile is set if the stack creates an instance profile for the role.
	CreateProfile bool
	// AccessEntry is the entry that the pool's stack creates. The group must depend on it.
	// It is nil if the shared stack, EKS or the user creates the entry.
	AccessEntry *AccessEntry
}

// Role is an AWS::IAM::Role.
type Role struct {
	// LogicalID is RoleID, or NodeGroupRoleID in a managed pool. So a pool gets a new role when managed changes.
	// With the old role, the stack's access entry would collide with the one that EKS creates,
	// or be deleted while the new nodes use it.
	LogicalID string `json:"-"`

	Name                string   `json:"RoleName,omitempty"`
	Trust               Document `json:"AssumeRolePolicyDocument"`
	ManagedPolicyARNs   []string `json:"ManagedPolicyArns,omitempty"`
	Policies            []Policy `json:"Policies,omitempty"`
	PermissionsBoundary string   `json:"PermissionsBoundary,omitempty"`
	// MaySignal adds a policy that allows cloudformation:SignalResource on the pool's own stack.
	MaySignal bool `json:"-"`
	// LaunchHookOf is a group's logical ID, or empty. It adds a policy that lets that group's nodes complete their launch hook.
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
	// Conditions maps an operator to condition keys, and each key to its values.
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
	// AccessEntries has one entry for each existing role, sorted by ARN. An entry is here even if only one pool
	// uses the role. It could not move here later, because a role cannot have two entries at once.
	AccessEntries []AccessEntry
	// Drain is nil if no pool has a lifecycle hook for draining.
	Drain *Drain
}

// Drain asks for the queue that aws-node-termination-handler reads, with its rules and the handler's role.
type Drain struct {
	// ManagedTag is the tag key on this cluster's nodes. It is the value for the handler's managedTag setting.
	ManagedTag string
	// HandlerRoleARN is an existing role for the handler's pods. If empty, one is generated.
	HandlerRoleARN string
	// LongestSeconds is the longest drain timeout of any pool.
	LongestSeconds int
}

// HandlerTag is what aws-node-termination-handler looks for unless it is told otherwise.
const HandlerTag = "aws-node-termination-handler/managed"

// ManagedTag marks one cluster's instances, since every handler in an account hears of them all.
func ManagedTag(clusterName string) string {
	return "aws-node-termination-handler/" + clusterName
}
