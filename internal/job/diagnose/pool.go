package diagnose

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/nodeuserdata/nodeuserdata/internal/aws/stacks"
	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/job/live"
	"github.com/nodeuserdata/nodeuserdata/internal/pool/model"
)

// Pool explains the last operation of a pool's stack, and the pool's newest nodes. It changes nothing.
// The report is nil when there is an error among the findings.
func Pool(ctx context.Context, m *model.Model, p *model.Pool) (*Report, report.Findings) {
	session, findings := live.Open(ctx, m)
	if session == nil {
		return nil, findings
	}
	found, err := session.Get(ctx, p.StackName)
	switch {
	case err != nil:
		return nil, live.Failure(err)
	case found.Status == stacks.Deleted, found.Status == stacks.InReview:
		findings.Error("", "the pool "+p.Name+" is not deployed: there is no stack "+p.StackName, "deploy it with "+live.Command(m, "deploy"))
		return nil, findings
	case !found.BelongsTo(m):
		findings.Error("", "nodeuserdata did not make the stack "+p.StackName+" for this file", "check clusterName and stackNamePrefix")
		return nil, findings
	}

	q := newInquiry(session)
	q.readOperation(ctx, session, found)
	q.readGroup(ctx, time.Time{})
	failed := q.failedNodes()
	// A scale-out fails with no stack event.
	newest := slices.DeleteFunc(firstDistinct(slices.Concat(failed, started(q.launches))), func(id string) bool {
		return slices.Contains(failed, id)
	})
	q.readConsoles(ctx, slices.Concat(failed, newest))
	r := q.report(failed, newest)
	r.Observations = slices.Insert(r.Observations, 0, "the stack "+found.Name+" is "+string(found.Status))
	if found.Exists() {
		q.checkSize(ctx, r)
	}
	return r, q.notes
}

func (q *inquiry) readOperation(ctx context.Context, session *live.Session, found *live.Stack) {
	ending, err := session.Client.LastOperation(ctx, found.Stack)
	q.succeeded(err)
	for _, event := range ending.Events {
		q.operation.record(event)
	}
	if q.operation.group.PhysicalID != "" {
		return
	}
	// The operation did not touch the group.
	logicalID := found.Template.GroupID()
	id, err := session.Client.PhysicalID(ctx, found.ID, logicalID)
	if q.succeeded(err) && id != "" {
		q.operation.group = stacks.Event{Resource: logicalID, PhysicalID: id}
	}
}

// checkSize blames a refused launch only while the pool is short of instances, since the refusal may be weeks old.
func (q *inquiry) checkSize(ctx context.Context, r *Report) {
	refused := refusal(q.launches)
	if refused == nil {
		return
	}
	for _, name := range q.scalingGroups {
		size, err := q.groups.Group(ctx, name)
		if q.succeeded(err) && size.InService < size.Desired {
			r.add(refused)
			r.observe(fmt.Sprintf("the group %s has %d instances in service, and wants %d", name, size.InService, size.Desired))
		}
	}
}
