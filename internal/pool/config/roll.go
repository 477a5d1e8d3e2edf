package config

// InstanceRefresh is the value of rolling.strategy that replaces the default, RollingUpdate.
const InstanceRefresh = "InstanceRefresh"

// Roll is the key rolling: how the nodes of one pool are replaced. Durations are ISO 8601.
type Roll struct {
	Strategy string `json:"strategy" enum:"RollingUpdate,InstanceRefresh" doc:"How a self-managed pool rolls. Default RollingUpdate. InstanceRefresh launches new nodes before it terminates old ones."`

	MinSuccessfulInstancesPercent int `json:"minSuccessfulInstancesPercent" min:"1" max:"100" doc:"RollingUpdate: the percentage of new nodes that must signal success. Default 100."`

	MinHealthyPercentage  *int     `json:"minHealthyPercentage" min:"0" max:"100" doc:"InstanceRefresh: the percentage of the pool's running size that stays in service. Default 100."`
	MaxHealthyPercentage  int      `json:"maxHealthyPercentage" min:"100" max:"200" doc:"InstanceRefresh: how large the pool may grow, as a percentage of its running size. Default 110."`
	InstanceWarmup        string   `json:"instanceWarmup" doc:"InstanceRefresh: the wait after a new node is in service. Default PT1M, or PT5M where readiness is not checked."`
	CheckpointPercentages []int    `json:"checkpointPercentages" min:"1" max:"100" doc:"InstanceRefresh: pauses when these percentages of the nodes have been replaced. List them in rising order, ending with 100."`
	CheckpointDelay       string   `json:"checkpointDelay" doc:"InstanceRefresh: the pause at each checkpoint. Default PT1H."`
	BakeTime              string   `json:"bakeTime" doc:"InstanceRefresh: the wait after the last node is replaced. An alarm during this time still causes a rollback. Default none."`
	Alarms                []string `json:"alarms" doc:"InstanceRefresh: the names of up to 10 CloudWatch alarms. If one enters the ALARM state, the pool rolls back."`

	MaxUnavailablePercentage int    `json:"maxUnavailablePercentage" min:"1" max:"100" doc:"Managed: the percentage of nodes that EKS replaces at once, in place of waitSignal.maxBatchSize."`
	UpdateStrategy           string `json:"updateStrategy" enum:"Default,Minimal" doc:"Managed: Default launches new nodes first. Minimal terminates first, and needs no spare capacity."`
}

// NodeRepair lets EKS replace or reboot unhealthy nodes.
type NodeRepair struct {
	Switch
	MaxUnhealthyCount      int `json:"maxUnhealthyNodeThresholdCount" min:"1" doc:"Repairs stop while more nodes than this are unhealthy."`
	MaxUnhealthyPercentage int `json:"maxUnhealthyNodeThresholdPercentage" min:"1" max:"100" doc:"Repairs stop while more than this percentage of the pool is unhealthy."`
	MaxParallelCount       int `json:"maxParallelNodesRepairedCount" min:"1" doc:"How many nodes are repaired at once."`
	MaxParallelPercentage  int `json:"maxParallelNodesRepairedPercentage" min:"1" max:"100" doc:"The percentage of the unhealthy nodes that are repaired at once."`
}

// WarmPool keeps instances that have run their user data, and have not joined yet.
type WarmPool struct {
	Switch
	MinSize                  int    `json:"minSize" min:"0" doc:"The minimum number of warm instances. Default 0."`
	MaxGroupPreparedCapacity *int   `json:"maxGroupPreparedCapacity" min:"0" doc:"The maximum number of nodes and warm instances together. Default the pool's maxSize."`
	PoolState                string `json:"poolState" enum:"Stopped,Running,Hibernated" doc:"The state that warm instances are kept in. Default Stopped."`
	ReuseOnScaleIn           bool   `json:"reuseOnScaleIn" doc:"Returns a node to the warm pool when the pool shrinks."`
}

// Refreshes reports whether the pool rolls by an instance refresh.
func (p *Pool) Refreshes() bool {
	return !p.Managed && p.Roll.Strategy == InstanceRefresh
}
