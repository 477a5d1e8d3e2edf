package stacks

import (
	"context"
	"crypto/rand"
	"errors"

	"github.com/aws/aws-sdk-go-v2/service/cloudformation"

	"github.com/nodeuserdata/nodeuserdata/internal/aws/account"
)

// A stack's status and its events are eventually consistent, so they may disagree for a while.
// These constants limit how many polls that may last.
const (
	maxDisagreements = 5
	maxPollsToStart  = 15
)

// Operation is a creation, update or deletion that CloudFormation has accepted.
type Operation struct {
	client  *Client
	stackID string
	// seen is the ID of the newest event that has been read.
	seen string
	// joined is set for an operation that someone else started, until its earlier events have been read.
	joined bool
	// began is set once the status or an event has shown the operation.
	began bool
	// ended is the status in the operation's last event. superseded is set when the next operation has begun.
	ended      Status
	superseded bool
	events     []Event
}

// Delete starts to delete a stack. Without roleARN, CloudFormation uses the stack's own service role, if any.
func (c *Client) Delete(ctx context.Context, stackID, roleARN string) (*Operation, error) {
	seen, err := c.newestEvent(ctx, stackID)
	if err != nil {
		return nil, err
	}
	ctx, cancel := uninterrupted(ctx)
	defer cancel()
	input := &cloudformation.DeleteStackInput{StackName: &stackID, RoleARN: optional(roleARN), ClientRequestToken: newToken()}
	_, err = c.api.DeleteStack(ctx, input)
	if err != nil {
		return nil, account.Failed("cloudformation:DeleteStack", err)
	}
	return &Operation{client: c, stackID: stackID, seen: seen}, nil
}

// Join returns the operation that a busy stack is in.
func (c *Client) Join(stackID string) *Operation {
	return &Operation{client: c, stackID: stackID, joined: true, began: true}
}

// Wait follows the operation to its end, and calls notify with each event. An error means only that
// the end was not seen: CloudFormation carries on.
func (o *Operation) Wait(ctx context.Context, notify func(Event)) (Ending, error) {
	var stack Stack
	idlePolls := 0
	err := o.client.Poll(ctx, func() (done bool, err error) {
		stack, err = o.client.Describe(ctx, o.stackID)
		if err != nil {
			return false, err
		}
		err = o.readEvents(ctx, notify)
		switch {
		case err != nil:
			return false, err
		case o.superseded || stack.Status == o.ended || stack.Status == Deleted:
			return true, nil
		case stack.Status.Busy():
			o.began, idlePolls = true, 0
			return false, nil
		}
		idlePolls++
		if !o.began && idlePolls == maxPollsToStart {
			return false, errors.New("CloudFormation accepted the request, but the stack is still " + string(stack.Status))
		}
		return o.began && idlePolls >= maxDisagreements, nil
	})
	ending := Ending{Status: stack.Status, Reason: stack.StatusReason, Events: o.events}
	// Where the two disagree, a failure is believed.
	if o.superseded || o.ended != "" && !o.ended.Succeeded() && stack.Status != Deleted {
		ending.Status = o.ended
	}
	return ending, err
}

func (o *Operation) readEvents(ctx context.Context, notify func(Event)) error {
	events, err := o.client.eventsBackTo(ctx, o.stackID, func(event Event) bool {
		return event.ID == o.seen || o.joined && event.beginsOperation()
	})
	if err != nil {
		return err
	}
	// A list that lacks the newest known event is older than the last one, and has nothing new.
	if o.seen != "" && len(events) > 0 && events[0].ID != o.seen {
		return nil
	}
	o.joined = false
	for _, event := range events {
		if event.ID == o.seen {
			continue
		}
		o.seen = event.ID
		if o.record(event) {
			notify(event)
		}
	}
	return nil
}

// record reports whether the event belongs to this operation.
func (o *Operation) record(event Event) bool {
	if event.beginsOperation() {
		o.began = true
		o.superseded = o.superseded || o.ended != ""
	}
	if o.superseded || !o.began {
		return false
	}
	if event.Resource == "" {
		o.ended = event.Status
		if event.Status.Busy() || event.Status == InReview {
			o.ended = ""
		}
	}
	o.events = append(o.events, event)
	return true
}

// newToken makes the SDK's retries of a request harmless, and marks the operation's events as ours.
func newToken() *string {
	return new("nodeuserdata-" + rand.Text())
}

func optional(text string) *string {
	if text == "" {
		return nil
	}
	return &text
}
