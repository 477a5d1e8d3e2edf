package stack

import (
	"slices"

	"github.com/nodeuserdata/nodeuserdata/internal/format/bind"
	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/format/tree"
	"github.com/nodeuserdata/nodeuserdata/internal/node/parts"
	"github.com/nodeuserdata/nodeuserdata/internal/node/render"
	"github.com/nodeuserdata/nodeuserdata/internal/stack/token"
)

// Extra bytes that the size estimate allows for values that are not known until deployment.
// A spare part costs one short invocation, but a missing part fails the deployment.
const (
	// roomForFacts is added to the placeholders for a cluster's facts, which already have the usual size.
	roomForFacts = 256
	roomForWord  = 256
	// roomForText is the largest size of a stack parameter's value.
	roomForText = 4096
)

// longTexts are the properties in which one token may stand for a whole script, file or certificate.
var longTexts = []report.Path{
	"AfterJoin", "BeforeJoin", "Containerd", "Files", "Kubelet", "OverrideBase64", "TrustedCertificates", "Units", "UserData",
}

// countParts returns the number of parts to declare: the properties' own Parts,
// or else enough for the estimated size and for what the estimate cannot see.
func countParts(properties *tree.Node) int {
	// The findings were reported when the properties were checked.
	job, _ := render.Prepare(withStandIns(properties))
	if job.Node.Parts > 0 {
		return job.Node.Parts
	}
	// With shorter values than the stand-ins, a packed document may fit as it is, and so be larger.
	if job.Estimate == nil || job.Estimate.Packed && !job.Exact {
		return parts.MaxParts
	}
	size := len(job.Estimate.Data)
	if job.Node.Needs().Any() {
		size += roomForFacts
	}
	for at, n := range tree.Walk(properties) {
		size += room(n, at)
	}
	return min(parts.Needed(size), parts.MaxParts)
}

func room(n *tree.Node, at report.Path) int {
	switch {
	case n.Kind != tree.Unknown:
		return 0
	case token.IsList(n.Text), token.Replace(n.Text, "") == "" && slices.ContainsFunc(longTexts, at.Within):
		return roomForText
	default:
		return roomForWord * max(1, len(token.All(n.Text)))
	}
}

// withStandIns drops the tokens' serial numbers, which depend on the rest of the app.
func withStandIns(n *tree.Node) *tree.Node {
	if n == nil {
		return nil
	}
	clone := *n
	if n.Kind == tree.Unknown {
		clone.Text = token.Replace(n.Text, bind.StandIn)
	}
	clone.Items, clone.Entries = slices.Clone(n.Items), slices.Clone(n.Entries)
	for i, item := range clone.Items {
		clone.Items[i] = withStandIns(item)
	}
	for i, entry := range clone.Entries {
		clone.Entries[i].Value = withStandIns(entry.Value)
	}
	return &clone
}
