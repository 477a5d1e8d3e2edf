// Package stacks reads and changes CloudFormation's stacks. It stands apart from package lookup so that the
// function, which needs none of this, does not link the CloudFormation client.
package stacks

import (
	"context"
	"strings"
	"sync/atomic"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/cloudformation"
	"github.com/aws/aws-sdk-go-v2/service/cloudformation/types"

	"github.com/nodeuserdata/nodeuserdata/internal/aws/account"
)

// ListAction is the IAM action of List and Describe.
const ListAction = "cloudformation:DescribeStacks"

// Client makes the calls in one region. It is safe for concurrent use.
type Client struct {
	// Pause is the first wait between two polls. Later waits are longer.
	Pause time.Duration

	api *cloudformation.Client
	// polling counts the operations that are being followed.
	polling atomic.Int64
}

// New returns a client for the session's region.
func New(cfg aws.Config) *Client {
	return &Client{Pause: 250 * time.Millisecond, api: cloudformation.NewFromConfig(cfg)}
}

// Stack is a stack as DescribeStacks gives it.
type Stack struct {
	ID, Name, Description string
	Status                Status
	StatusReason          string
	// RoleARN is the service role, if the stack has one.
	RoleARN       string
	Tags, Outputs map[string]string
	// Protected is set if termination protection is on. Rely on it only after Describe, since List may leave it false.
	Protected bool
}

// List returns every stack of the region that has not been deleted.
func (c *Client) List(ctx context.Context) ([]Stack, error) {
	var all []Stack
	pages := cloudformation.NewDescribeStacksPaginator(c.api, &cloudformation.DescribeStacksInput{})
	for pages.HasMorePages() {
		page, err := pages.NextPage(ctx)
		if err != nil {
			return nil, account.Failed(ListAction, err)
		}
		for _, stack := range page.Stacks {
			if Status(stack.StackStatus) != Deleted {
				all = append(all, convert(stack))
			}
		}
	}
	return all, nil
}

// Describe returns a stack by its name or ID. One that does not exist has the status Deleted.
func (c *Client) Describe(ctx context.Context, stack string) (Stack, error) {
	answer, err := c.api.DescribeStacks(ctx, &cloudformation.DescribeStacksInput{StackName: &stack})
	if doesNotExist(err) || err == nil && len(answer.Stacks) == 0 {
		return Stack{Status: Deleted}, nil
	}
	if err != nil {
		return Stack{}, account.Failed(ListAction, err)
	}
	return convert(answer.Stacks[0]), nil
}

// doesNotExist reads the error's text, since CloudFormation has no code of its own for a missing stack.
func doesNotExist(err error) bool {
	code, text := account.Refusal(err)
	return code == "ValidationError" && strings.Contains(text, "does not exist")
}

func convert(in types.Stack) Stack {
	out := Stack{
		ID: aws.ToString(in.StackId), Name: aws.ToString(in.StackName), Description: aws.ToString(in.Description),
		Status: Status(in.StackStatus), StatusReason: aws.ToString(in.StackStatusReason),
		RoleARN: aws.ToString(in.RoleARN), Protected: aws.ToBool(in.EnableTerminationProtection),
		Tags: map[string]string{}, Outputs: map[string]string{},
	}
	for _, tag := range in.Tags {
		// Tags that start with aws: are AWS's own, and no request can set or remove them.
		if key := aws.ToString(tag.Key); !strings.HasPrefix(key, "aws:") {
			out.Tags[key] = aws.ToString(tag.Value)
		}
	}
	for _, output := range in.Outputs {
		out.Outputs[aws.ToString(output.OutputKey)] = aws.ToString(output.OutputValue)
	}
	return out
}
