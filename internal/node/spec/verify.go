package spec

import (
	"strings"

	"github.com/nodeuserdata/nodeuserdata/internal/format/bind"
	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/format/tree"
)

// Verify holds joined parts and the digest that they must match.
type Verify struct {
	UserData string `json:"UserData" required:"true" doc:"The parts, joined in order."`
	Digest   string `json:"Digest" required:"true" doc:"The Digest attribute of any one part."`
}

func decodeVerify(properties *tree.Node) (*Node, report.Findings) {
	var findings report.Findings
	kept := *properties
	kept.Entries = nil
	for _, entry := range properties.Entries {
		switch key := strings.ToLower(entry.Key); {
		case key == "verify" || key == "servicetoken" || key == "servicetimeout":
			kept.Entries = append(kept.Entries, entry)
		case !entry.Value.Absent():
			findings.Add(report.Finding{
				File: entry.Value.File, Line: entry.Line, Severity: report.Error, Path: report.Path("").Field(entry.Key),
				Message: report.Marked("a resource with {Verify} produces no user data"), Fix: report.Marked("move {Verify} to a resource of its own"),
			})
		}
	}
	var only struct {
		Verify         Verify     `json:"Verify"`
		ServiceToken   *tree.Node `json:"ServiceToken"`
		ServiceTimeout *tree.Node `json:"ServiceTimeout"`
	}
	source, decoded := bind.Decode(&kept, &only)
	findings.Add(decoded...)
	return &Node{Source: source, Verify: &only.Verify}, findings.Sorted()
}
