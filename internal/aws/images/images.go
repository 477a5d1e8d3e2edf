// Package images looks up published node images. It stands apart from package lookup so that the function,
// which needs none of this, does not link the SSM client.
package images

import (
	"context"
	"slices"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/ssm"
)

// The IAM actions needed to look up an image by SSM parameter, and by name.
const (
	ParametersAction = "ssm:GetParameters"
	NamesAction      = "ec2:DescribeImages"
)

const (
	// parametersPerCall is the API's limit.
	parametersPerCall = 10
	// imagesPerCall keeps a filter well under EC2's limit on its values.
	imagesPerCall = 100
)

// Parameters reads SSM parameters by name. One that does not exist is left out.
func Parameters(ctx context.Context, cfg aws.Config, names []string) (map[string]string, error) {
	client, values := ssm.NewFromConfig(cfg), map[string]string{}
	for batch := range slices.Chunk(distinct(names), parametersPerCall) {
		answer, err := client.GetParameters(ctx, &ssm.GetParametersInput{Names: batch})
		if err != nil {
			return nil, err
		}
		for _, parameter := range answer.Parameters {
			values[aws.ToString(parameter.Name)] = aws.ToString(parameter.Value)
		}
	}
	return values, nil
}

// Names gives the names of AMIs by ID. One that the account cannot see is left out.
func Names(ctx context.Context, cfg aws.Config, ids []string) (map[string]string, error) {
	described, err := Describe(ctx, cfg, ids)
	if err != nil {
		return nil, err
	}
	names := map[string]string{}
	for id, image := range described {
		names[id] = image.Name
	}
	return names, nil
}

func distinct(texts []string) []string {
	return slices.Compact(slices.Sorted(slices.Values(texts)))
}
