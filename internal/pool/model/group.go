package model

// Group is an AWS::AutoScaling::AutoScalingGroup. It has no desired capacity, which would undo autoscaling.
// The launch template goes into MixedInstances.LaunchTemplate if there is a policy, and into the group otherwise.
type Group struct {
	MinSize                int                 `json:"MinSize,string"`
	MaxSize                int                 `json:"MaxSize,string"`
	Subnets                []string            `json:"VPCZoneIdentifier"`
	MixedInstances         *MixedInstances     `json:"MixedInstancesPolicy,omitempty"`
	CapacityRebalance      bool                `json:"CapacityRebalance,omitempty"`
	LoadBalancerNames      []string            `json:"LoadBalancerNames,omitempty"`
	TargetGroupARNs        []string            `json:"TargetGroupARNs,omitempty"`
	HealthCheckType        string              `json:"HealthCheckType"`
	HealthCheckGracePeriod int                 `json:"HealthCheckGracePeriod"`
	MaxInstanceLifetime    int                 `json:"MaxInstanceLifetime,omitempty"`
	MetricsCollection      []MetricsCollection `json:"MetricsCollection"`
	LifecycleHooks         []LifecycleHook     `json:"LifecycleHookSpecificationList,omitempty"`
	Tags                   []GroupTag          `json:"Tags"`

	// HasUsersTags is set if some of Tags come from autoScalingGroup.tags.
	HasUsersTags bool `json:"-"`
	// CreationPolicy is nil when creation waits for no signal.
	CreationPolicy *CreationPolicy `json:"-"`
	UpdatePolicy   UpdatePolicy    `json:"-"`
}

// MixedInstances is a mixed instances policy.
type MixedInstances struct {
	Distribution   Distribution  `json:"InstancesDistribution"`
	LaunchTemplate MixedTemplate `json:"LaunchTemplate"`
}

// MixedTemplate lacks LaunchTemplateSpecification.
type MixedTemplate struct {
	Overrides []Override `json:"Overrides"`
}

// Override is one instance type. The order is the user's, since it sets priorities.
type Override struct {
	InstanceType     string `json:"InstanceType"`
	WeightedCapacity int    `json:"WeightedCapacity,omitempty,string"`
}

// Distribution always has both On-Demand numbers: AWS reads an absent percentage as 100.
type Distribution struct {
	OnDemandAllocationStrategy string `json:"OnDemandAllocationStrategy,omitempty"`
	OnDemandBaseCapacity       int    `json:"OnDemandBaseCapacity"`
	OnDemandPercentage         int    `json:"OnDemandPercentageAboveBaseCapacity"`
	SpotAllocationStrategy     string `json:"SpotAllocationStrategy,omitempty"`
	SpotInstancePools          int    `json:"SpotInstancePools,omitempty"`
	SpotMaxPrice               string `json:"SpotMaxPrice,omitempty"`
}

// MetricsCollection turns on the group's own metrics.
type MetricsCollection struct {
	Granularity string `json:"Granularity"`
}

// LifecycleHook holds a terminating node while it is drained, or a new one until it is Ready.
type LifecycleHook struct {
	Name             string `json:"LifecycleHookName"`
	Transition       string `json:"LifecycleTransition"`
	DefaultResult    string `json:"DefaultResult"`
	HeartbeatTimeout int    `json:"HeartbeatTimeout"`
}

// GroupTag is a tag on an Auto Scaling group. Changing one rolls nothing.
type GroupTag struct {
	Tag
	PropagateAtLaunch bool `json:"PropagateAtLaunch"`
}

// Signal says whether a pool's nodes report that they are up, and to whom.
type Signal struct {
	// On is set if the nodes signal CloudFormation.
	On bool
	// Stack and Resource are the stack's name and the logical ID that the nodes signal.
	Stack, Resource string
	// LaunchHook names the lifecycle hook that the nodes complete, if any.
	LaunchHook string
	// Wait is the timeout for a signal, as an ISO 8601 duration.
	Wait string
}

// Reports says whether anything waits for the nodes.
func (s Signal) Reports() bool {
	return s.On || s.LaunchHook != ""
}

// DefaultWait is the default of Signal.Wait.
const DefaultWait = "PT15M"

// BlindPause is kube-aws's wait between batches that send no signal.
const BlindPause = "PT2M"

// CreationPolicy is the resource attribute of that name.
type CreationPolicy struct {
	ResourceSignal ResourceSignal `json:"ResourceSignal"`
}

// ResourceSignal is how many nodes must report, and how soon.
type ResourceSignal struct {
	Count   int    `json:"Count"`
	Timeout string `json:"Timeout"`
}

// UpdatePolicy is the resource attribute of that name.
// RollingUpdate is zero beside InstanceRefresh, and for a group that can hold no node.
type UpdatePolicy struct {
	RollingUpdate   RollingUpdate    `json:"AutoScalingRollingUpdate,omitzero"`
	InstanceRefresh *InstanceRefresh `json:"AutoScalingInstanceRefresh,omitempty"`
	ScheduledAction ScheduledAction  `json:"AutoScalingScheduledAction"`
}

// RollingUpdate replaces nodes batch by batch.
type RollingUpdate struct {
	MaxBatchSize          int      `json:"MaxBatchSize"`
	MinInstancesInService int      `json:"MinInstancesInService"`
	MinSuccessfulPercent  int      `json:"MinSuccessfulInstancesPercent,omitempty"`
	PauseTime             string   `json:"PauseTime"`
	WaitOnResourceSignals bool     `json:"WaitOnResourceSignals"`
	SuspendProcesses      []string `json:"SuspendProcesses"`
}

// ScheduledAction keeps an update from undoing scheduled scaling.
type ScheduledAction struct {
	IgnoreUnmodifiedGroupSizeProperties bool `json:"IgnoreUnmodifiedGroupSizeProperties"`
}

// NodeGroup is an AWS::EKS::Nodegroup without LaunchTemplate and NodeRole.
// It has no name, so that CloudFormation can create its replacement before deleting it.
type NodeGroup struct {
	ClusterName    string            `json:"ClusterName"`
	Subnets        []string          `json:"Subnets"`
	AmiType        string            `json:"AmiType,omitempty"`
	Version        string            `json:"Version,omitempty"`
	ReleaseVersion string            `json:"ReleaseVersion,omitempty"`
	CapacityType   string            `json:"CapacityType"`
	InstanceTypes  []string          `json:"InstanceTypes,omitempty"`
	Scaling        Scaling           `json:"ScalingConfig"`
	Update         NodeGroupUpdate   `json:"UpdateConfig"`
	Repair         *NodeRepair       `json:"NodeRepairConfig,omitempty"`
	WarmPool       *WarmPool         `json:"WarmPoolConfig,omitempty"`
	Labels         map[string]string `json:"Labels,omitempty"`
	Taints         []Taint           `json:"Taints,omitempty"`
	Tags           map[string]string `json:"Tags,omitempty"`
}

// Scaling is a node group's size. EKS creates none without all three numbers.
type Scaling struct {
	MinSize int `json:"MinSize"`
	MaxSize int `json:"MaxSize"`
	// DesiredSize equals MinSize. With keepSize it is nil, so that an update keeps the group's current size.
	DesiredSize *int `json:"DesiredSize,omitempty"`
}

// Taint has its effect in the EKS spelling, such as NO_SCHEDULE.
type Taint struct {
	Key    string `json:"Key"`
	Value  string `json:"Value,omitempty"`
	Effect string `json:"Effect"`
}
