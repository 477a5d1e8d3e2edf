package lock

import (
	"context"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"

	"github.com/nodeuserdata/nodeuserdata/internal/aws/account"
	"github.com/nodeuserdata/nodeuserdata/internal/aws/references"
	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/pool/reference"
)

func (j *job) pinReferences(ctx context.Context) {
	j.next.References = map[string]string{}
	if len(j.wants.References) == 0 {
		return
	}
	var open []reference.Use
	for _, use := range reference.Distinct(j.wants.References) {
		if pinned := j.old.References[use.String()]; pinned != "" && !j.UpdateAll && !j.UpdateReferences {
			j.next.References[use.String()] = pinned
		} else {
			open = append(open, use)
		}
	}
	if len(open) > 0 {
		j.readReferences(ctx, open)
	}
	if j.findings.HasErrors() {
		return
	}
	// The values get the same checks as written ones, before anything else is looked up.
	j.decode(&j.next)
	j.updateWants()
}

func (j *job) readReferences(ctx context.Context, open []reference.Use) {
	var names []string
	for _, use := range open {
		names = append(names, use.Name)
	}
	j.announce("Reading the references %s", strings.Join(names, ", "))
	cfg, err := j.aws.Config(ctx, j.next.Region)
	if err != nil {
		j.findings.Add(open[0].Place(account.Finding(account.Failed(references.Action(open[0].Kind), err))))
		return
	}
	if !j.inRightAccount(ctx, cfg) {
		return
	}
	for _, answer := range references.Read(ctx, cfg, open) {
		switch {
		case answer.Err != nil:
			j.findings.Add(answer.Use.Place(account.Finding(answer.Err)))
		case answer.Value == "":
			j.findings.Add(answer.Use.Place(report.Finding{Severity: report.Error, Message: answer.Problem, Fix: answer.Fix}))
		default:
			j.next.References[answer.Use.String()] = answer.Value
		}
	}
}

// inRightAccount checks the credentials, since dev and prod often keep different IDs under the same names.
func (j *job) inRightAccount(ctx context.Context, cfg aws.Config) bool {
	if j.config.Account == "" || !j.source.Known("account") {
		return true
	}
	id, err := account.ID(ctx, cfg)
	switch {
	case err != nil:
		finding := account.Finding(err)
		j.findings.Error("account", finding.Message, finding.Fix)
	case id != j.config.Account:
		j.findings.Error("account", "the credentials are for another account, "+id+", so the references were not read",
			"sign in to the account "+j.config.Account)
	}
	return id == j.config.Account
}
