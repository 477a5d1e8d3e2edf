// Package console finds in a node's serial console why the node did not join.
// A console may span several boots, so a later success withdraws an earlier failure.
package console

import (
	"cmp"
	"slices"
	"strings"

	"github.com/nodeuserdata/nodeuserdata/internal/job/diagnose/cause"
)

// Reading is what a console shows. All its text is masked.
type Reading struct {
	// Cause is nil if nothing has failed.
	Cause *cause.Cause
	// Hang is set if a boot step has started and not ended. Report it only if the wait for the node has timed out.
	Hang *cause.Cause
	// State describes how far the boot has got.
	State string
	// Joined is set if the console says that the node has joined the cluster.
	Joined bool
	// LastLines is the end of the console output. It is empty only if there is no output.
	LastLines []string
}

// Read takes a console as EC2 returns it, or as a user has saved it.
func Read(saved []byte) Reading {
	lines := splitLines(saved)
	script := followScript(lines)
	since := lines[script.joinedAt:]
	reading := Reading{Hang: script.hang(), Joined: script.joined != "", LastLines: lastLines(lines)}
	// An earlier stage comes first, since its failure makes the later ones fail too.
	reading.Cause = cmp.Or(
		script.failure(), nodeadmFailure(since), script.joinFailure(),
		cloudInitFailure(since), bottlerocketFailure(lines), ec2LaunchFailure(lines),
	)
	reading.State = cmp.Or(script.state(), imageState(lines))
	return reading
}

func lastLines(lines []line) []string {
	texts := make([]string, len(lines))
	for i, l := range lines {
		texts[i] = l.text
	}
	return quote(texts...)
}

// imageState is for a console that has none of our script's lines.
func imageState(lines []line) string {
	has := func(text string) bool {
		return slices.ContainsFunc(lines, func(l line) bool { return strings.Contains(l.text, text) })
	}
	switch {
	case len(lines) == 0:
		return "the console is empty"
	case has(windowsReady):
		return "Windows has started; the kubelet's errors do not reach its console"
	case has(bottlerocketKubelet):
		return "the kubelet has started; on Bottlerocket its errors do not reach the console"
	default:
		return "the console has no line from nodeuserdata; with FormatVersion 2, a Linux script prints its steps and the kubelet's errors"
	}
}

// lastIndex returns the last line for which match is true, or -1.
func lastIndex(lines []line, match func(text string) bool) int {
	for i, l := range slices.Backward(lines) {
		if match(l.text) {
			return i
		}
	}
	return -1
}

// containing returns a test for any of the parts.
func containing(parts ...string) func(string) bool {
	return func(text string) bool {
		return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
	}
}
