package check

import (
	"slices"
	"strings"

	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/format/rule"
	"github.com/nodeuserdata/nodeuserdata/internal/node/effective"
	"github.com/nodeuserdata/nodeuserdata/internal/node/spec"
)

// earlyKubelet reports what starts the kubelet ahead of the join step.
func (c *checker) earlyKubelet() {
	message := "this starts the kubelet before it is configured"
	if c.onImage(spec.AL2023) {
		message = "this starts the kubelet early, so the node joins even if a later script fails"
	}
	for _, command := range c.host.Commands {
		// Decoding refuses an entry of Units with a command for the kubelet.
		if !command.Origin.Stage.BeforeJoin() || command.Origin.Route == effective.Property && command.Origin.Line == 0 {
			continue
		}
		for _, request := range effective.Requests(command.Step) {
			if request.Starts() && c.isJoinUnit(request.Unit) && !c.waitsForJoin(request) {
				command.Origin.Report(c.f, rule.ScriptStartsKubelet, message,
					"remove it: the kubelet starts with your changes when the node joins")
			}
		}
	}
}

func (c *checker) isJoinUnit(name string) bool {
	return slices.Contains(spec.JoinUnits(), name) && !c.lacksUnit(name)
}

// waits reports a script that waits for something which comes only after the script has ended.
func (c *checker) waits() {
	fix := report.Marked("move it to {AfterJoin}")
	for _, command := range c.host.Commands {
		if !command.Origin.Stage.BeforeJoin() || command.Origin.Line == 0 {
			continue
		}
		if command.Awaited && !command.Origin.Maybe && slices.ContainsFunc(command.Words, namesKubelet) {
			command.Origin.Report(c.f, rule.ScriptWaitsForJoin,
				"this waits for the kubelet, which starts only after the script has ended", fix)
		}
		for _, request := range effective.Requests(command.Step) {
			if request.Starts() && c.waitsForJoin(request) {
				message := "this waits for " + report.Quote(request.Unit) + ", which starts only after the script has ended"
				command.Origin.Report(c.f, rule.ScriptWaitsForJoin, message, "add --no-block, or "+fix)
			}
		}
	}
}

// waitsForJoin reports whether systemd holds a start back until cloud-init's scripts have ended.
func (c *checker) waitsForJoin(request effective.Request) bool {
	later := []string{"cloud-final.service", "cloud-init.target"}
	if c.onImage(spec.AL2023) {
		later = append(later, "nodeadm-run.service")
	}
	unit := c.host.Unit(request.Unit)
	return request.Waits && (slices.Contains(later, request.Unit) || unit != nil && unit.IsAfter(later...))
}

func namesKubelet(word string) bool {
	return word == "kubelet" || slices.Contains(spec.JoinUnits(), word) || strings.Contains(word, ":10248")
}
