package stacks

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/cloudformation"
	"github.com/aws/aws-sdk-go-v2/service/cloudformation/types"

	"github.com/nodeuserdata/nodeuserdata/internal/aws/account"
)

// MaxTemplateBody is the size in bytes above which a template must come from S3.
const MaxTemplateBody = 51200

// ErrNoChanges means that CloudFormation finds nothing to change.
var ErrNoChanges = errors.New("there is nothing to change")

// Request is what a stack should become.
type Request struct {
	Name string
	// Create is set for a stack that does not exist, or is InReview.
	Create bool
	// Body is the template. It is not sent if URL is set.
	Body       []byte
	URL        string
	Parameters map[string]string
	// Tags replaces the stack's tags. Nil leaves them as they are, and an empty map removes them.
	Tags map[string]string
	// RoleARN replaces the stack's service role. If it is empty, the stack keeps its current role.
	RoleARN string
}

func (r Request) input() *cloudformation.CreateChangeSetInput {
	// A name of its own keeps two deployments from executing each other's change set.
	name := newToken()
	input := &cloudformation.CreateChangeSetInput{
		StackName: &r.Name, ChangeSetName: name, ClientToken: name, ChangeSetType: types.ChangeSetTypeUpdate,
		TemplateURL: optional(r.URL), RoleARN: optional(r.RoleARN),
		Capabilities: []types.Capability{types.CapabilityCapabilityIam, types.CapabilityCapabilityNamedIam},
	}
	if r.Create {
		input.ChangeSetType = types.ChangeSetTypeCreate
	}
	if r.URL == "" {
		input.TemplateBody = new(string(r.Body))
	}
	if r.Tags != nil {
		input.Tags = []types.Tag{}
	}
	for _, key := range slices.Sorted(maps.Keys(r.Tags)) {
		input.Tags = append(input.Tags, types.Tag{Key: &key, Value: new(r.Tags[key])})
	}
	for key, value := range r.Parameters {
		input.Parameters = append(input.Parameters, types.Parameter{ParameterKey: &key, ParameterValue: &value})
	}
	return input
}

// ChangeSet is a change set that is ready. Execute it or Discard it.
type ChangeSet struct {
	client      *Client
	id, stackID string
	// unavailable counts the polls in which it was complete but could not be executed.
	unavailable int
}

// Prepare creates a change set and waits until it is ready. After an error, it has tried to delete it.
func (c *Client) Prepare(ctx context.Context, request Request) (*ChangeSet, error) {
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	callCtx, cancel := uninterrupted(ctx)
	defer cancel()
	created, err := c.api.CreateChangeSet(callCtx, request.input())
	if err != nil {
		return nil, account.Failed("cloudformation:CreateChangeSet", err)
	}
	set := &ChangeSet{client: c, id: aws.ToString(created.Id), stackID: aws.ToString(created.StackId)}
	err = c.Poll(ctx, func() (bool, error) { return set.ready(ctx) })
	if err != nil {
		set.Discard(ctx)
		return nil, err
	}
	return set, nil
}

func (s *ChangeSet) describe(ctx context.Context) (*cloudformation.DescribeChangeSetOutput, error) {
	input := &cloudformation.DescribeChangeSetInput{ChangeSetName: &s.id, StackName: &s.stackID}
	answer, err := s.client.api.DescribeChangeSet(ctx, input)
	return answer, account.Failed("cloudformation:DescribeChangeSet", err)
}

func (s *ChangeSet) ready(ctx context.Context) (bool, error) {
	described, err := s.describe(ctx)
	if err != nil {
		return false, err
	}
	reason := aws.ToString(described.StatusReason)
	switch {
	case described.Status == types.ChangeSetStatusCreatePending, described.Status == types.ChangeSetStatusCreateInProgress:
		return false, nil
	case described.Status == types.ChangeSetStatusCreateComplete:
		// The execution status can lag behind. If it never follows, Execute gets CloudFormation's reason.
		s.unavailable++
		return described.ExecutionStatus != types.ExecutionStatusUnavailable || s.unavailable > maxPollsToStart, nil
	case strings.Contains(reason, "didn't contain changes"), strings.Contains(reason, "No updates are to be performed"):
		return false, ErrNoChanges
	case strings.Contains(reason, "AWS::EarlyValidation"):
		reason = s.validationFailure(ctx, reason)
	}
	return false, fmt.Errorf("the change set is %s: %s", described.Status, reason)
}

// validationFailure returns the property at fault. The change set's own reason names only the check that failed.
func (s *ChangeSet) validationFailure(ctx context.Context, reason string) string {
	answer, err := s.client.api.DescribeEvents(ctx, &cloudformation.DescribeEventsInput{
		ChangeSetName: &s.id, StackName: &s.stackID, Filters: &types.EventFilter{FailedEvents: new(true)},
	}, fewAttempts)
	if err != nil {
		return reason
	}
	for _, event := range answer.OperationEvents {
		if event.ValidationStatusReason != nil && event.ValidationFailureMode != types.HookFailureModeWarn {
			return aws.ToString(event.LogicalResourceId) + ": " + *event.ValidationStatusReason
		}
	}
	return reason
}

// Execute starts the operation. CloudFormation deletes the stack's other change sets, so of two deployments
// that have one ready, the second fails here.
func (s *ChangeSet) Execute(ctx context.Context) (*Operation, error) {
	seen, err := s.client.newestEvent(ctx, s.stackID)
	if err != nil {
		s.Discard(ctx)
		return nil, err
	}
	ctx, cancel := uninterrupted(ctx)
	defer cancel()
	_, err = s.client.api.ExecuteChangeSet(ctx, &cloudformation.ExecuteChangeSetInput{
		ChangeSetName: &s.id, StackName: &s.stackID, ClientRequestToken: newToken(),
	})
	if err != nil && !s.executed(ctx) {
		s.Discard(ctx)
		return nil, account.Failed("cloudformation:ExecuteChangeSet", err)
	}
	return &Operation{client: s.client, stackID: s.stackID, seen: seen}, nil
}

// executed reports whether a request whose answer was lost has started the operation after all.
func (s *ChangeSet) executed(ctx context.Context) bool {
	described, err := s.describe(ctx)
	return err == nil && strings.HasPrefix(string(described.ExecutionStatus), "EXECUTE_")
}

// Discard deletes the change set, even after an interrupt. One that stays does no harm, so a failure is ignored.
func (s *ChangeSet) Discard(ctx context.Context) {
	ctx, cancel := uninterrupted(ctx)
	defer cancel()
	input := &cloudformation.DeleteChangeSetInput{ChangeSetName: &s.id, StackName: &s.stackID}
	_, _ = s.client.api.DeleteChangeSet(ctx, input, fewAttempts)
}
