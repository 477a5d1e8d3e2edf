package plan

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/nodeuserdata/nodeuserdata/internal/aws/account"
	"github.com/nodeuserdata/nodeuserdata/internal/aws/references"
	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/format/rule"
	"github.com/nodeuserdata/nodeuserdata/internal/pool/model"
	"github.com/nodeuserdata/nodeuserdata/internal/pool/reference"
)

// MovedReference is a reference that the two sides of a plan pin to different values.
type MovedReference struct {
	Reference string `json:"reference" doc:"The reference."`
	Old       string `json:"old" doc:"Its value in the old lock file."`
	New       string `json:"new" doc:"Its value in the new lock file."`
}

// MovedReferences compares the pins of the references that both models use. old may be nil.
func MovedReferences(old, next *model.Model) []MovedReference {
	if old == nil {
		return nil
	}
	before := map[reference.Reference]string{}
	for _, use := range old.References {
		before[use.Reference] = use.Value
	}
	var moved []MovedReference
	for _, use := range reference.Distinct(next.References) {
		if value, found := before[use.Reference]; found && value != use.Value {
			moved = append(moved, MovedReference{use.String(), value, use.Value})
		}
	}
	return moved
}

func (p *Plan) referenceLines() string {
	var out strings.Builder
	for _, moved := range p.References {
		fmt.Fprintf(&out, "%s has moved: %s -> %s\n", moved.Reference, moved.Old, moved.New)
	}
	return out.String()
}

// CheckReferences warns of each reference that no longer has its pinned value in AWS.
// The plan follows the pins, so a failed call is only a note.
func CheckReferences(ctx context.Context, m *model.Model) report.Findings {
	if len(m.References) == 0 {
		return nil
	}
	cfg, err := account.Open(ctx, m.Region, references.Action(m.References[0].Kind))
	if err != nil {
		return report.Findings{unreadReference(m.References[0], err)}
	}
	var findings report.Findings
	for _, answer := range references.Read(ctx, cfg, m.References) {
		use := answer.Use
		switch {
		case answer.Err != nil:
			findings.Add(unreadReference(use, answer.Err))
		case answer.Value == "":
			findings.Add(use.Place(rule.ReferenceMoved.At(use.At,
				fmt.Sprintf("%s is pinned to %s, but now %s", use, use.Value, answer.Problem), answer.Fix)))
		case answer.Value != use.Value:
			findings.Add(use.Place(rule.ReferenceMoved.At(use.At,
				fmt.Sprintf("%s is now %[3]s in AWS, and this plan uses the pinned value, %[2]s", use, use.Value, strconv.Quote(answer.Value)),
				"run `nodeuserdata lock --update-references` to take the new value")))
		}
	}
	return slices.DeleteFunc(findings.Ignoring(m.Ignore), func(finding report.Finding) bool {
		return slices.ContainsFunc(m.Pools, func(p *model.Pool) bool {
			return finding.Path.Within(p.Written.Path) && slices.Contains(p.Ignore, finding.Rule)
		})
	})
}

func unreadReference(use reference.Use, err error) report.Finding {
	finding := account.Finding(err)
	finding.Severity, finding.Message = report.Note, "the pin of "+use.String()+" was not checked: "+finding.Message
	return use.Place(finding)
}
