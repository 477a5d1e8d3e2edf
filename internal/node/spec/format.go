package spec

import (
	"fmt"

	"github.com/nodeuserdata/nodeuserdata/internal/format/bind"
	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/format/tree"
)

// NewestFormat is the highest FormatVersion that this release renders.
const NewestFormat = 2

// Change names one difference between formats. Its value is the first FormatVersion that has it.
type Change int

// The differences between format versions. Each value is the first version with the change. See
// docs/compatibility.md.
const (
	// ConsoleSteps names each step of a Linux script on the console, and says which one failed and why.
	ConsoleSteps Change = 2
	// ConsoleErrors prints the errors that keep a node from joining on the console, and says when a Linux node is up.
	ConsoleErrors Change = 2
	// IndependentWatcher waits for a Linux node in a separate unit, which survives a reboot or a stuck join, and
	// signals once.
	IndependentWatcher Change = 2
	// RegionFromFile reads AL2's region from a file, because `cloud-init query` in 19.3 fails on gzip under Python 3.
	RegionFromFile Change = 2
	// AptProxy sends apt's http requests through HttpsProxy when there is no HttpProxy.
	AptProxy Change = 2
	// PauseImport imports AL2023's pause image when a volume or another containerd root may hide it.
	PauseImport Change = 2
	// LogHandover moves logs that are already open to the volume that is mounted over their folder.
	LogHandover Change = 2
	// InstanceStoreRebuild rebuilds the instance store's RAID array after a stop, on a node that also has a striped
	// volume.
	InstanceStoreRebuild Change = 2
	// OneHostsFolder puts only one folder in containerd's config_path, in cases where two would turn the mirrors off.
	OneHostsFolder Change = 2
	// SteadyClock measures the wait for a Windows node so that a change of time zone does not affect it.
	SteadyClock Change = 2
	// EncodedProxyPassword percent-encodes the characters that Bottlerocket would damage in a proxy's credentials.
	EncodedProxyPassword Change = 2
)

// Uses reports whether the node's FormatVersion has the change.
func (n *Node) Uses(change Change) bool {
	return n.FormatVersion >= int(change)
}

// Lacks reports whether the node's FormatVersion is known not to have the change. It is false if FormatVersion is a
// reference.
func (n *Node) Lacks(change Change) bool {
	return !n.Uses(change) && n.Known("FormatVersion")
}

// UseFormat2 returns the fix for a bug that FormatVersion 1 keeps.
func UseFormat2() string {
	return report.Marked("set {FormatVersion} to 2, which corrects this and replaces the running nodes")
}

// checkFormatVersion comes first and alone: a newer format's properties would only read as mistakes.
func checkFormatVersion(version *tree.Node) report.Findings {
	var number int
	if !new(bind.Decoder).Decode(version, &number, "") || number <= NewestFormat {
		return nil
	}
	return report.Findings{{
		File: version.File, Line: version.Line, Severity: report.Error, Path: "FormatVersion",
		Message: fmt.Sprintf("the newest format that this release knows is %d", NewestFormat),
		Fix:     "upgrade the provider and the command",
	}}
}
