package groups

import (
	"cmp"
	"context"
	"regexp"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/autoscaling"
	"github.com/aws/aws-sdk-go-v2/service/autoscaling/types"

	"github.com/nodeuserdata/nodeuserdata/internal/aws/account"
)

// maxActivities bounds the reading of a busy group, whose activities are kept for six weeks.
const maxActivities = 500

// InstanceID matches the ID of an instance. An activity has it only in its description.
var InstanceID = regexp.MustCompile(`\bi-[0-9a-f]{8,17}\b`)

// Launch is a group's attempt to start an instance.
type Launch struct {
	Time time.Time
	// Instance is the instance ID. It is empty if EC2 started no instance.
	Instance string
	// Failure is why the launch failed or was cancelled. Otherwise it is empty.
	Failure string
}

// Launches returns a group's recent launches, newest first, back to since. The group may have been deleted.
func (c *Client) Launches(ctx context.Context, group string, since time.Time) ([]Launch, error) {
	var launches []Launch
	input := &autoscaling.DescribeScalingActivitiesInput{AutoScalingGroupName: &group, IncludeDeletedGroups: new(true)}
	pages := autoscaling.NewDescribeScalingActivitiesPaginator(c.scaling, input)
	for read := 0; read < maxActivities && pages.HasMorePages(); {
		page, err := pages.NextPage(ctx)
		if err != nil {
			return nil, account.Failed("autoscaling:DescribeScalingActivities", err)
		}
		read += len(page.Activities)
		for _, activity := range page.Activities {
			// Those in progress come first, however old they are.
			if activity.EndTime != nil && aws.ToTime(activity.StartTime).Before(since) {
				return launches, nil
			}
			description := aws.ToString(activity.Description)
			if !strings.HasPrefix(description, "Launching ") {
				continue
			}
			launch := Launch{Time: aws.ToTime(activity.StartTime), Instance: InstanceID.FindString(description)}
			switch activity.StatusCode {
			case types.ScalingActivityStatusCodeFailed, types.ScalingActivityStatusCodeCancelled:
				launch.Failure = cmp.Or(aws.ToString(activity.StatusMessage), description)
			}
			launches = append(launches, launch)
		}
	}
	return launches, nil
}
