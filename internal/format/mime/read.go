package mime

import (
	"errors"
	"fmt"
	"slices"

	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/format/rule"
	"github.com/nodeuserdata/nodeuserdata/internal/format/shell"
	"github.com/nodeuserdata/nodeuserdata/internal/format/tree"
)

// Read is Split for the property at the given path. It also checks the syntax of scripts and cloud-configs, and
// warns of a part whose type nothing on the node acts on.
func Read(userText string, at report.Path, f *report.Findings) []Part {
	parts, err := Split(userText)
	if refusal, ok := errors.AsType[*Error](err); ok {
		f.Error(at, refusal.Message, refusal.Fix)
	}
	WarnIfOpen(parts, at, f)
	ownHandler := slices.ContainsFunc(parts, func(p Part) bool { return p.Type == partHandler })
	for _, part := range parts {
		switch {
		case part.IsScript():
			if err := shell.Check(string(part.Body)); err != nil {
				position := report.Position{Part: part.source.number, Line: report.LineOf(err)}
				f.ErrorIn(at, position, fmt.Sprintf("the script%s has a syntax error on its %v", part.place(), err),
					"correct the script")
			}
		case part.Type == CloudConfig:
			checkCloudConfig(part, at, f)
		case !ownHandler && !isKnownType(part.Type):
			message := "neither cloud-init nor nodeadm reads the type " + report.Quote(part.Type) + part.place()
			f.Report(rule.UnknownPartType, at, message, "use "+Script+", "+CloudConfig+" or "+NodeConfig)
		}
	}
	return parts
}

// checkCloudConfig refuses what cloud-init would drop whole, with only a line in its log.
func checkCloudConfig(part Part, at report.Path, f *report.Findings) {
	if part.Budget().Exceeded() {
		return
	}
	root, findings := part.Tree()
	if root != nil && part.Budget().Exceeded() {
		f.Report(rule.TooManyAliases, at,
			"the cloud-configs total over 1 MiB with YAML aliases expanded, so the later ones are not checked",
			"use fewer or smaller aliases")
	}
	switch {
	case root == nil:
		for _, finding := range findings.Inside(at) {
			finding.Position.Part = part.source.number
			f.ErrorIn(at, finding.Position, "the cloud-config"+part.place()+" cannot be read: "+finding.Message, finding.Fix)
		}
	case !root.Absent() && root.Kind != tree.Map:
		f.Error(at, "the cloud-config"+part.place()+" is "+root.Kind.String(), "give a map, with keys such as runcmd or write_files")
	}
}

// WarnIfOpen warns if an archive has no closing boundary. Every part was read, but the archive may be incomplete.
func WarnIfOpen(parts []Part, at report.Path, f *report.Findings) {
	if slices.ContainsFunc(parts, func(p Part) bool { return p.source.lastOfOpenArchive }) {
		f.Report(rule.UnclosedArchive, at, "the archive has no closing boundary",
			"check that the last part is complete, and end the archive with --BOUNDARY--")
	}
}

// place says where in the user's archive the part stood, if it came from one.
func (p Part) place() string {
	if p.source.number == 0 {
		return ""
	}
	return fmt.Sprintf(" in part %d", p.source.number)
}

func isKnownType(mediaType string) bool {
	return mediaType == NodeConfig ||
		slices.ContainsFunc(markers[:], func(m marker) bool { return m.kind == mediaType })
}
