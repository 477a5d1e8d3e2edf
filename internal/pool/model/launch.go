package model

// LaunchTemplate is an AWS::EC2::LaunchTemplate.
type LaunchTemplate struct {
	Name string             `json:"LaunchTemplateName,omitempty"`
	Tags []TagSpecification `json:"TagSpecifications,omitempty"`
	Data LaunchTemplateData `json:"LaunchTemplateData"`
}

// LaunchTemplateData lacks UserData and, where the stack creates them, the instance profile and the placement group's name.
// Any change to it rolls the pool.
type LaunchTemplateData struct {
	ImageID             string               `json:"ImageId,omitempty"`
	InstanceType        string               `json:"InstanceType,omitempty"`
	KeyName             string               `json:"KeyName,omitempty"`
	EbsOptimized        *bool                `json:"EbsOptimized,omitempty"`
	CreditSpecification *CreditSpecification `json:"CreditSpecification,omitempty"`
	InstanceProfile     *InstanceProfile     `json:"IamInstanceProfile,omitempty"`
	Monitoring          *Monitoring          `json:"Monitoring,omitempty"`
	MetadataOptions     MetadataOptions      `json:"MetadataOptions"`
	SecurityGroupIDs    []string             `json:"SecurityGroupIds,omitempty"`
	NetworkInterfaces   []NetworkInterface   `json:"NetworkInterfaces,omitempty"`
	Placement           *Placement           `json:"Placement,omitempty"`
	MarketOptions       *MarketOptions       `json:"InstanceMarketOptions,omitempty"`
	CapacityReservation *CapacityReservation `json:"CapacityReservationSpecification,omitempty"`
	BlockDeviceMappings []BlockDeviceMapping `json:"BlockDeviceMappings,omitempty"`
	TagSpecifications   []TagSpecification   `json:"TagSpecifications,omitempty"`
}

// CreditSpecification is the CPU credit option of T types.
type CreditSpecification struct {
	CPUCredits string `json:"CpuCredits"`
}

// InstanceProfile refers to an existing profile.
type InstanceProfile struct {
	ARN string `json:"Arn"`
}

// Monitoring turns on detailed monitoring.
type Monitoring struct {
	Enabled bool `json:"Enabled"`
}

// MetadataOptions guards the instance metadata service.
type MetadataOptions struct {
	HTTPEndpoint         string `json:"HttpEndpoint"`
	HTTPTokens           string `json:"HttpTokens"`
	HopLimit             int    `json:"HttpPutResponseHopLimit"`
	HTTPProtocolIPv6     string `json:"HttpProtocolIpv6,omitempty"`
	InstanceMetadataTags string `json:"InstanceMetadataTags,omitempty"`
}

// NetworkInterface is one interface that a node starts with.
type NetworkInterface struct {
	DeviceIndex         int      `json:"DeviceIndex"`
	NetworkCardIndex    int      `json:"NetworkCardIndex,omitempty"`
	InterfaceType       string   `json:"InterfaceType,omitempty"`
	AssociatePublicIP   *bool    `json:"AssociatePublicIpAddress,omitempty"`
	IPv6AddressCount    int      `json:"Ipv6AddressCount,omitempty"`
	Groups              []string `json:"Groups"`
	DeleteOnTermination bool     `json:"DeleteOnTermination"`
}

// Placement says which hardware the nodes share.
type Placement struct {
	Tenancy              string `json:"Tenancy,omitempty"`
	GroupName            string `json:"GroupName,omitempty"`
	HostResourceGroupARN string `json:"HostResourceGroupArn,omitempty"`
}

// MarketOptions is Spot or a capacity block.
type MarketOptions struct {
	MarketType  string       `json:"MarketType"`
	SpotOptions *SpotOptions `json:"SpotOptions,omitempty"`
}

// SpotOptions tunes a Spot request.
type SpotOptions struct {
	MaxPrice             string `json:"MaxPrice,omitempty"`
	InterruptionBehavior string `json:"InstanceInterruptionBehavior,omitempty"`
}

// CapacityReservation has a preference or a target.
type CapacityReservation struct {
	Preference string             `json:"CapacityReservationPreference,omitempty"`
	Target     *ReservationTarget `json:"CapacityReservationTarget,omitempty"`
}

// ReservationTarget has an ID or a resource group.
type ReservationTarget struct {
	ID               string `json:"CapacityReservationId,omitempty"`
	ResourceGroupARN string `json:"CapacityReservationResourceGroupArn,omitempty"`
}

// BlockDeviceMapping is an EBS volume or an instance store device.
type BlockDeviceMapping struct {
	DeviceName  string `json:"DeviceName"`
	VirtualName string `json:"VirtualName,omitempty"`
	EBS         *EBS   `json:"Ebs,omitempty"`
}

// EBS is a volume that lives as long as its node.
type EBS struct {
	VolumeType string `json:"VolumeType"`
	// VolumeSize is in GiB. If it is 0, the volume has the image's size.
	VolumeSize          int    `json:"VolumeSize,omitempty"`
	IOPS                int    `json:"Iops,omitempty"`
	Throughput          int    `json:"Throughput,omitempty"`
	Encrypted           bool   `json:"Encrypted"`
	KmsKeyID            string `json:"KmsKeyId,omitempty"`
	DeleteOnTermination bool   `json:"DeleteOnTermination"`
}

// TagSpecification tags one kind of resource.
type TagSpecification struct {
	ResourceType string `json:"ResourceType"`
	Tags         []Tag  `json:"Tags"`
}
