package stacks

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/cloudformation"

	"github.com/nodeuserdata/nodeuserdata/internal/aws/account"
)

// Event is a change in the status of a stack or of one of its resources.
type Event struct {
	ID string
	// Resource is a logical ID. It is empty in an event of the stack itself.
	Resource string
	Status   Status
	Reason   string
	// PhysicalID is the resource's ID at the time of the event. A rollback may have deleted that resource since.
	PhysicalID string
	Time       time.Time
}

func (e Event) beginsOperation() bool {
	return e.Resource == "" && e.Status.begins()
}

// IsCause reports whether a resource failed by itself, and was not just cancelled because another had failed.
func (e Event) IsCause() bool {
	cancelled := strings.HasPrefix(e.Reason, "Resource ") && strings.HasSuffix(e.Reason, " cancelled")
	return e.Resource != "" && e.Status.Failed() && !cancelled
}

// eventsBackTo returns, oldest first, the newest events up to and including the first for which last is true.
func (c *Client) eventsBackTo(ctx context.Context, stackID string, last func(Event) bool) ([]Event, error) {
	var events []Event
	input := &cloudformation.DescribeStackEventsInput{StackName: &stackID}
	pages := cloudformation.NewDescribeStackEventsPaginator(c.api, input)
	for found := false; !found && pages.HasMorePages(); {
		page, err := pages.NextPage(ctx)
		if doesNotExist(err) {
			break
		}
		if err != nil {
			return nil, account.Failed("cloudformation:DescribeStackEvents", err)
		}
		for _, in := range page.StackEvents {
			event := Event{
				ID: aws.ToString(in.EventId), Status: Status(in.ResourceStatus),
				Reason:     cmp.Or(aws.ToString(in.ResourceStatusReason), aws.ToString(in.HookStatusReason)),
				PhysicalID: aws.ToString(in.PhysicalResourceId), Time: aws.ToTime(in.Timestamp),
			}
			ofStack := aws.ToString(in.ResourceType) == "AWS::CloudFormation::Stack" &&
				aws.ToString(in.LogicalResourceId) == aws.ToString(in.StackName)
			if !ofStack {
				event.Resource = aws.ToString(in.LogicalResourceId)
			}
			events = append(events, event)
			found = last(event)
			if found {
				break
			}
		}
	}
	slices.Reverse(events)
	return events, nil
}

// newestEvent returns the ID that marks where the events of the next operation start.
func (c *Client) newestEvent(ctx context.Context, stackID string) (string, error) {
	events, err := c.eventsBackTo(ctx, stackID, func(Event) bool { return true })
	if len(events) == 0 {
		return "", err
	}
	return events[0].ID, nil
}

// LastOperation returns what has happened in a stack's latest operation.
func (c *Client) LastOperation(ctx context.Context, stack Stack) (Ending, error) {
	events, err := c.eventsBackTo(ctx, stack.ID, Event.beginsOperation)
	return Ending{Status: stack.Status, Reason: stack.StatusReason, Events: events}, err
}

// Ending is how an operation ended.
type Ending struct {
	Status Status
	// Reason is the stack's status reason. It rarely says more than which resources failed.
	Reason string
	// Events lists the operation's events, oldest first.
	Events []Event
}

// Cause returns why the operation failed: the first resource that failed by itself, or else the stack's reason.
func (e Ending) Cause() Event {
	forward, _ := e.split()
	if i := slices.IndexFunc(forward, Event.IsCause); i >= 0 {
		return forward[i]
	}
	// A missing export, or one that is still imported, fails no resource.
	for _, event := range e.Events {
		if event.Resource == "" && event.Reason != "" && !event.beginsOperation() {
			return event
		}
	}
	return Event{Status: e.Status, Reason: e.Reason}
}

// RollbackCause returns the first resource that could not be rolled back.
func (e Ending) RollbackCause() (Event, bool) {
	_, rollback := e.split()
	i := slices.IndexFunc(rollback, Event.IsCause)
	if i < 0 {
		return Event{}, false
	}
	return rollback[i], true
}

// Leftovers returns the resources that a successful update replaced or removed, but could not delete.
func (e Ending) Leftovers() []Event {
	var left []Event
	for _, event := range e.Events {
		// CloudFormation tries up to three times, so only a resource's last event counts.
		left = slices.DeleteFunc(left, func(earlier Event) bool { return earlier.Resource == event.Resource })
		if event.Resource != "" && event.Status == "DELETE_FAILED" {
			left = append(left, event)
		}
	}
	return left
}

// split divides the events where the rollback starts.
func (e Ending) split() (forward, rollback []Event) {
	i := slices.IndexFunc(e.Events, func(event Event) bool { return event.Resource == "" && event.Status.RollingBack() })
	if i < 0 {
		return e.Events, nil
	}
	return e.Events[:i], e.Events[i:]
}
