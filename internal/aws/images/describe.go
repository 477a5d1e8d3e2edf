package images

import (
	"context"
	"slices"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/ec2"
	"github.com/aws/aws-sdk-go-v2/service/ec2/types"
)

// Image is what EC2 says of an AMI.
type Image struct {
	Name, Owner, State, Architecture string
	Windows                          bool
	// Disks has the size in GiB of each EBS volume, by device name.
	Disks map[string]int
}

// Describe gives AMIs by ID. One that the account cannot see is left out.
func Describe(ctx context.Context, cfg aws.Config, ids []string) (map[string]Image, error) {
	// With ImageIds in place of the filter, one unknown image would fail the whole call.
	return search(ctx, cfg, nil, "image-id", ids)
}

// Named gives one owner's AMIs of these names, by ID. Anyone can publish an AMI under any name, so the owner is required.
func Named(ctx context.Context, cfg aws.Config, owner string, names []string) (map[string]Image, error) {
	return search(ctx, cfg, []string{owner}, "name", names)
}

func search(ctx context.Context, cfg aws.Config, owners []string, filter string, values []string) (map[string]Image, error) {
	client, found := ec2.NewFromConfig(cfg), map[string]Image{}
	for batch := range slices.Chunk(distinct(values), imagesPerCall) {
		input := &ec2.DescribeImagesInput{
			Owners:            owners,
			Filters:           []types.Filter{{Name: &filter, Values: batch}},
			IncludeDeprecated: aws.Bool(true),
		}
		for pages := ec2.NewDescribeImagesPaginator(client, input); pages.HasMorePages(); {
			page, err := pages.NextPage(ctx)
			if err != nil {
				return nil, err
			}
			for _, image := range page.Images {
				found[aws.ToString(image.ImageId)] = imageFrom(image)
			}
		}
	}
	return found, nil
}

func imageFrom(described types.Image) Image {
	image := Image{
		Name: aws.ToString(described.Name), State: string(described.State), Architecture: string(described.Architecture),
		Owner: aws.ToString(described.OwnerId),
		// The SDK's constant is "Windows", and EC2 answers "windows". No other platform is ever named.
		Windows: described.Platform != "",
		Disks:   map[string]int{},
	}
	for _, mapping := range described.BlockDeviceMappings {
		if mapping.Ebs != nil {
			image.Disks[aws.ToString(mapping.DeviceName)] = int(aws.ToInt32(mapping.Ebs.VolumeSize))
		}
	}
	return image
}
