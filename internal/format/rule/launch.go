package rule

import "github.com/nodeuserdata/nodeuserdata/internal/format/report"

// Rules about a pool's keys that are valid alone but do not work together.
var (
	InstanceTypeFeature = failure("instance-type-feature",
		"The instance type does not support an option of the launch template.")
	ImageInstanceType = failure("image-instance-type",
		"The instance type cannot run the pool's image, or cannot be in an IPv6 cluster.")
	SpreadGroupFull = warning("spread-group-full",
		"The pool can grow larger than a spread placement group allows.")
	WrongRootDevice = warning("wrong-root-device",
		"rootDevice is not the device on which the published image stores pod data.")
	OtherLocation = failure("other-location",
		"An ARN or endpoint is in another partition, region or account than the cluster.")
	LoadBalancerName = failure("load-balancer-name",
		"A classic load balancer is given by its ARN or host name instead of its name.")
	RollEmptiesPool = warning("roll-empties-pool",
		"A rolling update may take more than half of the pool's nodes out of service at once.")
	InlinePolicySize = failure("inline-policy-size",
		"The role's inline policies are over IAM's limit of 10,240 characters.")
	DeviceNotAttached = failure("device-not-attached",
		"The user data mounts a device that the launch template does not attach.")
	TooFewLocalDisks = failure("too-few-local-disks",
		"RAID10 needs four local disks, and the instance type has fewer.")
	ReservationTooLarge = failure("reservation-too-large",
		"Reservations take all of the instance's CPUs, memory or root volume.")
	MaxPodsOtherType = warning("max-pods-other-type",
		"maxPods is too high for the pool's instance types.")
	SignalOutlastsWait = warning("signal-outlasts-wait",
		"The node would signal only after CloudFormation has stopped waiting.")
	MetadataWithoutToken = warning("metadata-without-token",
		"A script reads instance metadata without the token that the launch template requires.")
	NodeNameAccessEntry = failure("node-name-access-entry",
		"Pools share a role, and only some of them name their nodes by instance ID.")
	ManagedNodeName = warning("managed-node-name",
		"A managed pool's nodes are named by instance ID, but the access entry that EKS creates does not allow that.")
	OutpostFeature = warning("outpost-feature",
		"The pool uses a feature that some or all local clusters on Outposts do not support.")
)

func launchRules() []report.Rule {
	return []report.Rule{
		InstanceTypeFeature, ImageInstanceType, SpreadGroupFull, WrongRootDevice,
		OtherLocation, LoadBalancerName, RollEmptiesPool, InlinePolicySize, DeviceNotAttached,
		TooFewLocalDisks, ReservationTooLarge, MaxPodsOtherType, SignalOutlastsWait, MetadataWithoutToken,
		NodeNameAccessEntry, ManagedNodeName, OutpostFeature,
	}
}
