package bottlerocket

import (
	"strings"

	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/format/rule"
	"github.com/nodeuserdata/nodeuserdata/internal/node/spec"
)

// checkMerged checks the settings that the node ends up with. Each finding goes to the place where the user
// wrote the value. It changes nothing.
func (d *document) checkMerged(n *spec.Node) {
	d.unsure = unsurePaths(n, *d.f)
	d.checkModel(d.settings())
	d.checkTemplates()
	// The other checks look for what is absent, which UserData may turn out to hold.
	if !n.Known(userDataPath) {
		return
	}
	d.checkSignal()
	d.checkBoot()
	d.checkBootstrapCommands()
	d.checkHostContainers()
	d.checkRegistries()
	d.checkResourceLimits()
	d.checkJoin()
	d.checkStaticPods()
	d.checkMemoryManager()
	d.checkModules()
	d.checkCertificateBundles()
	d.checkSwitches()
	d.checkGPUs()
}

func unsurePaths(n *spec.Node, findings report.Findings) map[report.Path]bool {
	paths := n.Unknowns()
	for _, finding := range findings {
		if finding.Severity == report.Error {
			paths = append(paths, finding.Path)
		}
	}
	unsure := map[report.Path]bool{}
	for _, path := range paths {
		unsure[path] = true
		// What the kubelet takes as a list of one item is a single value here.
		unsure[report.Path(strings.TrimSuffix(string(path), "[0]"))] = true
	}
	return unsure
}

// report adds a finding about an entry, unless its value is refused already or not known yet.
func (d *document) report(r report.Rule, e entry, message, fix string) {
	if !d.unsure[e.at] {
		d.f.Report(r, e.at, message, fix)
	}
}

// reportNoEffect warns of a setting that does nothing without another.
func (d *document) reportNoEffect(e entry, needed string) {
	d.report(rule.BottlerocketNoEffect, e, "Bottlerocket does not use this without "+needed, "set that too, or remove this")
}

func (d *document) checkSignal() {
	signal := d.entry("cloudformation")
	stack, resource := signal.child("stack-name"), signal.child("logical-resource-id")
	message, fix := "should-signal needs stack-name and logical-resource-id", report.Marked("set both, or use {Signal}")
	switch {
	case signal.child("should-signal").value != true || stack.typed:
	case stack.value == nil || resource.value == nil:
		d.f.Error(signal.at, message, fix)
	case stack.value == "" || resource.value == "":
		d.report(rule.BottlerocketMissingKey, signal, message, fix)
	}
}
