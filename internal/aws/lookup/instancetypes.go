package lookup

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/service/ec2"
	"github.com/aws/aws-sdk-go-v2/service/ec2/types"
	"github.com/aws/smithy-go"

	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/node/spec"
)

const (
	describeInstanceTypes = "ec2:DescribeInstanceTypes"
	// typesPerCall is the API's limit.
	typesPerCall = 100
	checkTypes   = "check the spelling, and that the region offers it"
)

// InstanceType is what EC2 says of an instance type.
type InstanceType struct {
	spec.InstanceType
	// Architectures holds EC2's names, such as x86_64 and arm64.
	Architectures []string
	MemoryMiB     int
	GPUs          int
	// GPUManufacturer is EC2's name, such as NVIDIA or AMD.
	GPUManufacturer string
	NeuronDevices   int
	EFAInterfaces   int
	InstanceStore   bool
	InstanceStoreGB int
	// FirstCardLacksEFA is set when EC2 lists the interface types of the first network card, and EFA is not among them.
	FirstCardLacksEFA bool
	// OtherAccelerator is set for a type with an FPGA, a media accelerator or an inference accelerator.
	OtherAccelerator bool
	BareMetal        bool
	OnDemand, Spot   bool
}

// InstanceTypes describes every named type, or adds an error at the given path.
func (c *Client) InstanceTypes(ctx context.Context, region string, names []string, at report.Path, f *report.Findings) map[string]InstanceType {
	if len(names) == 0 {
		return nil
	}
	cfg, err := c.Config(ctx, region)
	if err != nil {
		c.explainFact(err, describeInstanceTypes, at, f)
		return nil
	}
	names = slices.Compact(slices.Sorted(slices.Values(names)))
	found, err := describeTypes(ctx, ec2.NewFromConfig(cfg), names)
	var refusal smithy.APIError
	switch {
	case errors.As(err, &refusal) && strings.HasPrefix(refusal.ErrorCode(), "InvalidInstanceType"):
		f.Error(at, fmt.Sprintf("an instance type was not found in %s: %s", cfg.Region, report.Quote(refusal.ErrorMessage())), checkTypes)
	case err != nil:
		c.explainFact(err, describeInstanceTypes, at, f)
	default:
		for _, name := range names {
			if _, ok := found[name]; !ok {
				f.Error(at, fmt.Sprintf("the instance type %s was not found in %s", report.Quote(name), cfg.Region), checkTypes)
			}
		}
	}
	return found
}

// AllInstanceTypes describes every type that the region offers. After an error at the given path it returns nil.
func (c *Client) AllInstanceTypes(ctx context.Context, region string, at report.Path, f *report.Findings) map[string]InstanceType {
	found := map[string]InstanceType{}
	cfg, err := c.Config(ctx, region)
	if err == nil {
		err = readTypes(ctx, ec2.NewFromConfig(cfg), &ec2.DescribeInstanceTypesInput{MaxResults: new(int32(typesPerCall))}, found)
	}
	if err != nil {
		Explain(err, describeInstanceTypes, at, f)
		return nil
	}
	return found
}

func describeTypes(ctx context.Context, api ec2.DescribeInstanceTypesAPIClient, names []string) (map[string]InstanceType, error) {
	found := map[string]InstanceType{}
	for batch := range slices.Chunk(names, typesPerCall) {
		var input ec2.DescribeInstanceTypesInput
		for _, name := range batch {
			input.InstanceTypes = append(input.InstanceTypes, types.InstanceType(name))
		}
		if err := readTypes(ctx, api, &input, found); err != nil {
			return nil, err
		}
	}
	return found, nil
}

func readTypes(ctx context.Context, api ec2.DescribeInstanceTypesAPIClient, input *ec2.DescribeInstanceTypesInput, into map[string]InstanceType) error {
	for pages := ec2.NewDescribeInstanceTypesPaginator(api, input); pages.HasMorePages(); {
		page, err := pages.NextPage(ctx)
		if err != nil {
			return err
		}
		for _, described := range page.InstanceTypes {
			into[string(described.InstanceType)] = instanceTypeFrom(described)
		}
	}
	return nil
}

func instanceTypeFrom(described types.InstanceTypeInfo) InstanceType {
	network := orZero(described.NetworkInfo)
	instance := InstanceType{
		InstanceType: spec.InstanceType{
			VCPUs:                 int(orZero(orZero(described.VCpuInfo).DefaultVCpus)),
			Interfaces:            defaultCardInterfaces(network),
			AddressesPerInterface: int(orZero(network.Ipv4AddressesPerInterface)),
			// Bare metal names no hypervisor, yet it is Nitro and the VPC CNI gives it prefixes.
			Nitro: described.Hypervisor == types.InstanceTypeHypervisorNitro || orZero(described.BareMetal),
		},
		EFAInterfaces: int(orZero(orZero(network.EfaInfo).MaximumEfaInterfaces)),
		InstanceStore: orZero(described.InstanceStorageSupported),
		MemoryMiB:     int(orZero(orZero(described.MemoryInfo).SizeInMiB)),

		InstanceStoreGB:   int(orZero(orZero(described.InstanceStorageInfo).TotalSizeInGB)),
		FirstCardLacksEFA: firstCardLacksEFA(network),
		OtherAccelerator:  described.FpgaInfo != nil || described.MediaAcceleratorInfo != nil || described.InferenceAcceleratorInfo != nil,
		BareMetal:         orZero(described.BareMetal),
		OnDemand:          slices.Contains(described.SupportedUsageClasses, types.UsageClassTypeOnDemand),
		Spot:              slices.Contains(described.SupportedUsageClasses, types.UsageClassTypeSpot),
	}
	for _, architecture := range orZero(described.ProcessorInfo).SupportedArchitectures {
		instance.Architectures = append(instance.Architectures, string(architecture))
	}
	for _, gpu := range orZero(described.GpuInfo).Gpus {
		instance.GPUs += int(orZero(gpu.Count))
		instance.GPUManufacturer = orZero(gpu.Manufacturer)
	}
	for _, device := range orZero(described.NeuronInfo).NeuronDevices {
		instance.NeuronDevices += int(orZero(device.Count))
	}
	return instance
}

// defaultCardInterfaces counts one card, because the VPC CNI gives pods addresses on no other.
func defaultCardInterfaces(network types.NetworkInfo) int {
	for _, card := range network.NetworkCards {
		if orZero(card.NetworkCardIndex) == orZero(network.DefaultNetworkCardIndex) {
			return int(orZero(card.MaximumNetworkInterfaces))
		}
	}
	return int(orZero(network.MaximumNetworkInterfaces))
}

func firstCardLacksEFA(network types.NetworkInfo) bool {
	for _, card := range network.NetworkCards {
		if orZero(card.NetworkCardIndex) == 0 && len(card.InterfaceTypes) > 0 {
			return !slices.Contains(card.InterfaceTypes, types.NetworkCardInterfaceTypeEfa) &&
				!slices.Contains(card.InterfaceTypes, types.NetworkCardInterfaceTypeEfaOnly)
		}
	}
	return false
}
