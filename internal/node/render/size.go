package render

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/format/rule"
	"github.com/nodeuserdata/nodeuserdata/internal/node/parts"
	"github.com/nodeuserdata/nodeuserdata/internal/node/spec"
)

// standInSlack is how many bytes placeholders may add to the estimated size.
const standInSlack = 200

// checkSize holds the document to EC2's limit, and to Parts where that is set.
// An estimate that is only just over gets a warning, since the real facts may be shorter.
func checkSize(n *spec.Node, document *Document, exact bool) report.Findings {
	size := len(document.Data)
	findings := exceeded(n, size)
	if exact || len(findings) == 0 {
		return findings
	}
	findings[0].Message = "by estimate, " + findings[0].Message
	if len(exceeded(n, size-standInSlack)) == 0 {
		findings[0].Severity, findings[0].Rule = rule.SizeEstimate.Severity, rule.SizeEstimate.Name
	}
	return findings
}

func exceeded(n *spec.Node, size int) report.Findings {
	var findings report.Findings
	if size > parts.MaxUserData {
		fix := "shorten them, or have the node download large content"
		if canPack(n) && n.UserData != "" {
			fix = report.Marked("move scripts from {UserData} to {BeforeJoin}, which is compressed, or ") + fix
		}
		if n.Compression == spec.CompressNone && (readsGzip(n) || canPack(n)) {
			fix = report.Marked("set {Compression} to Auto, or ") + fix
		}
		findings.Error("", fmt.Sprintf("the user data is %d bytes, over EC2's limit of %d, and its largest contributors are %s",
			size, parts.MaxUserData, largest(n)), fix)
	} else if n.Parts > 0 {
		findings = parts.CheckCount(size, n.Parts)
	}
	return findings
}

// largest names the three values that hold the most text, before compression.
func largest(n *spec.Node) string {
	type contributor struct {
		at   report.Path
		size int
	}
	var all []contributor
	if size := len(n.Cluster.CertificateAuthority); size > 0 && n.Mode != spec.Managed && !n.PassesThrough() {
		all = append(all, contributor{"Cluster.CertificateAuthority", size})
	}
	for at, value := range n.Contents() {
		switch value := value.(type) {
		case string:
			all = append(all, contributor{at, len(value)})
		case spec.Scripts:
			for i, script := range value {
				all = append(all, contributor{n.ScriptPath(at, i), len(script)})
			}
		case []spec.File:
			for i, file := range value {
				all = append(all, contributor{at.Index(i), len(file.Bytes())})
			}
		default:
			text, _ := json.Marshal(value)
			all = append(all, contributor{at, len(text)})
		}
	}
	slices.SortFunc(all, func(a, b contributor) int { return cmp.Or(b.size-a.size, cmp.Compare(a.at, b.at)) })
	var names []string
	for _, c := range all[:min(3, len(all))] {
		names = append(names, fmt.Sprintf("%s (%d bytes)", report.Mention(c.at), c.size))
	}
	return strings.Join(names, ", ")
}
