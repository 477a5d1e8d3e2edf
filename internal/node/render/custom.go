package render

import (
	"github.com/nodeuserdata/nodeuserdata/internal/format/mime"
	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/format/rule"
	"github.com/nodeuserdata/nodeuserdata/internal/node/kubelet"
	"github.com/nodeuserdata/nodeuserdata/internal/node/spec"
)

// passThrough gives the user's own document, and only warns of what its reader is unlikely to take.
func passThrough(n *spec.Node, f *report.Findings) ([]byte, kubelet.Settings) {
	if n.OverrideBase64 == "" {
		if mime.Detect(n.UserData) == mime.FormBase64 {
			f.Report(rule.EncodedTwice, "UserData", "this looks like base64, which would be encoded a second time",
				report.Marked("give it as {OverrideBase64}"))
		}
		return []byte(n.UserData), kubelet.Settings{}
	}
	data := n.Override()
	if mime.IsGzip(data) {
		if reason := gzipObstacle(n); reason != "" {
			f.Report(rule.GzipNotRead, "OverrideBase64", "this is gzipped, and "+reason, "encode the plain document")
		}
	} else if mime.Detect(string(data)) == mime.FormBase64 {
		f.Report(rule.EncodedTwice, "OverrideBase64", "this looks encoded twice", "encode it once")
	}
	return data, kubelet.Settings{}
}
