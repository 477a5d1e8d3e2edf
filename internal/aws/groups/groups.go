// Package groups reads the live size, launches and health of Auto Scaling groups and managed node groups.
package groups

import (
	"context"
	"fmt"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/autoscaling"
	"github.com/aws/aws-sdk-go-v2/service/autoscaling/types"
	"github.com/aws/aws-sdk-go-v2/service/eks"
	ekstypes "github.com/aws/aws-sdk-go-v2/service/eks/types"

	"github.com/nodeuserdata/nodeuserdata/internal/aws/account"
)

// Size is a group's size. InService counts instances. In a group with weights, the others count capacity units.
type Size struct {
	InService int `json:"inService" doc:"The instances in service, which need not be Ready."`
	Desired   int `json:"desired" doc:"The desired size. In a group with weights, the three sizes are capacity units."`
	Min       int `json:"min" doc:"The minimum size."`
	Max       int `json:"max" doc:"The maximum size."`
}

// Client reads sizes in one region.
type Client struct {
	scaling *autoscaling.Client
	eks     *eks.Client
}

// New returns a client for the session's region.
func New(cfg aws.Config) *Client {
	return &Client{scaling: autoscaling.NewFromConfig(cfg), eks: eks.NewFromConfig(cfg)}
}

// Group returns the size of an Auto Scaling group.
func (c *Client) Group(ctx context.Context, name string) (Size, error) {
	group, err := c.describeGroup(ctx, name)
	if err != nil {
		return Size{}, err
	}
	if group == nil {
		return Size{}, fmt.Errorf("the Auto Scaling group %s does not exist", name)
	}
	size := newSize(group.DesiredCapacity, group.MinSize, group.MaxSize)
	for _, instance := range group.Instances {
		if instance.LifecycleState == types.LifecycleStateInService {
			size.InService++
		}
	}
	return size, nil
}

// NodeGroup returns the size of a managed node group. id is its physical ID in a stack: "cluster/name".
func (c *Client) NodeGroup(ctx context.Context, id string) (Size, error) {
	cluster, name, _ := strings.Cut(id, "/")
	group, err := c.describeNodeGroup(ctx, cluster, name)
	if err != nil {
		return Size{}, err
	}
	if group == nil || group.ScalingConfig == nil || group.Resources == nil {
		return Size{}, fmt.Errorf("the node group %s has no Auto Scaling group yet", name)
	}
	size := newSize(group.ScalingConfig.DesiredSize, group.ScalingConfig.MinSize, group.ScalingConfig.MaxSize)
	for _, scalingGroup := range group.Resources.AutoScalingGroups {
		part, err := c.Group(ctx, aws.ToString(scalingGroup.Name))
		if err != nil {
			return Size{}, err
		}
		size.InService += part.InService
	}
	return size, nil
}

// describeGroup returns nil if the Auto Scaling group does not exist.
func (c *Client) describeGroup(ctx context.Context, name string) (*types.AutoScalingGroup, error) {
	input := &autoscaling.DescribeAutoScalingGroupsInput{AutoScalingGroupNames: []string{name}}
	answer, err := c.scaling.DescribeAutoScalingGroups(ctx, input)
	if err != nil || len(answer.AutoScalingGroups) == 0 {
		return nil, account.Failed("autoscaling:DescribeAutoScalingGroups", err)
	}
	return &answer.AutoScalingGroups[0], nil
}

func (c *Client) describeNodeGroup(ctx context.Context, cluster, name string) (*ekstypes.Nodegroup, error) {
	answer, err := c.eks.DescribeNodegroup(ctx, &eks.DescribeNodegroupInput{ClusterName: &cluster, NodegroupName: &name})
	if err != nil {
		return nil, account.Failed("eks:DescribeNodegroup", err)
	}
	return answer.Nodegroup, nil
}

func newSize(desired, least, most *int32) Size {
	return Size{Desired: int(aws.ToInt32(desired)), Min: int(aws.ToInt32(least)), Max: int(aws.ToInt32(most))}
}
