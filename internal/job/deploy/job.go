// Package deploy creates, updates and deletes the stacks of a cluster.yaml.
//
// It works in two halves. Prepare and PrepareDestroy change nothing: they read the account and return a Job,
// which is a list of steps for the user to approve. Job.Run then takes the steps, each after those that it waits for.
// No state is kept between runs. The stacks are the state, so a second run picks up where the first stopped.
package deploy

import (
	"context"
	"time"

	"github.com/nodeuserdata/nodeuserdata/internal/aws/bucket"
	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/job/deploy/progress"
	"github.com/nodeuserdata/nodeuserdata/internal/job/live"
	"github.com/nodeuserdata/nodeuserdata/internal/job/plan"
	"github.com/nodeuserdata/nodeuserdata/internal/pool/model"
)

// Options are the command's flags, and what the command knows about itself.
type Options struct {
	// Pools limits the job to these pools. A deployment adds the provider and the shared stack that they need.
	Pools []string
	// ProviderOnly limits a deployment to the provider.
	ProviderOnly bool
	// Prune deletes the stacks that the file no longer has.
	Prune bool
	// Bucket is the S3 bucket for uploads. If it is empty, the command uses a bucket of its own.
	Bucket string
	// RoleARN becomes the service role of each stack that changes.
	RoleARN string
	// Concurrency limits how many stacks change at once. Zero is no limit.
	Concurrency    int
	AllowDowngrade bool

	Release Release
	// Zip returns the provider's code.
	Zip      func(context.Context) ([]byte, error)
	Progress progress.Output
	// Pause, if set, overrides stacks.Client.Pause, so that tests can poll faster.
	Pause time.Duration
}

// Job is a deployment or a deletion that is ready to run. Its JSON is the command's --format json.
type Job struct {
	Account string     `json:"account" doc:"The AWS account's ID."`
	Region  string     `json:"region" doc:"The AWS region."`
	Plan    *plan.Plan `json:"plan,omitempty" doc:"The plan. destroy has none."`
	Steps   Steps      `json:"steps" doc:"The operations on stacks. One stack may have several."`

	options Options
	model   *model.Model
	session *live.Session
	// bucket is nil when there is nothing to upload.
	bucket       *bucket.Bucket
	bucketExists bool
	uploads      []upload
}

// open checks the account before anything else is read.
func open(ctx context.Context, m *model.Model, options Options) (*Job, report.Findings) {
	session, findings := live.Open(ctx, m)
	if session == nil {
		return nil, findings
	}
	id, err := session.Account(ctx)
	if err != nil {
		return nil, live.Failure(err)
	}
	if options.Pause > 0 {
		session.Client.Pause = options.Pause
	}
	return &Job{Account: id, Region: session.Config.Region, Steps: Steps{}, options: options, model: m, session: session}, nil
}

// unlessErrors returns no job if any finding is an error.
func (j *Job) unlessErrors(findings report.Findings) (*Job, report.Findings) {
	if findings.HasErrors() {
		return nil, findings
	}
	return j, findings.Ignoring(j.model.Ignore)
}
