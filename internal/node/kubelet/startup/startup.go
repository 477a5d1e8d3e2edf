// Package startup checks for settings that make a kubelet exit at startup, or run without joining. Each rule runs
// once, on the effective settings, and reports where the user wrote the value.
package startup

import (
	"fmt"
	"strings"

	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/format/rule"
	"github.com/nodeuserdata/nodeuserdata/internal/node/kubelet"
	"github.com/nodeuserdata/nodeuserdata/internal/node/kubelet/merged"
)

// Host is what the rules need to know of the machine.
type Host struct {
	Windows, CgroupV1, Hybrid bool
	// Bottlerocket takes no feature gates from the user, and turns on those that its settings need.
	Bottlerocket bool
	// Swap is the path of the property that turns swap on, or "".
	Swap report.Path
	// Known reports whether the value at a path is known before the deployment.
	Known func(report.Path) bool
}

type checker struct {
	*merged.Set
	host Host
	f    *report.Findings
}

// Check reports what the kubelet would refuse.
func Check(settings *merged.Set, host Host, f *report.Findings) {
	c := checker{Set: settings, host: host, f: f}
	for _, check := range []func(){
		c.checkValues, c.checkServer, c.checkClient, c.checkLogging, c.checkSysctls, c.checkImagePulls,
		c.checkSoftEviction, c.checkImageGC, c.checkShutdown,
		c.checkLockedGates, c.checkNeededGates, c.checkGateDependencies,
		c.checkEnforcement, c.checkCgroups, c.checkCPUManager, c.checkTopologyManager, c.checkMemoryManager,
		c.checkOS, c.checkSwap, c.checkIdentity,
	} {
		check()
	}
}

// refusal is one finding in the making.
type refusal struct {
	rule         report.Rule
	message, fix string
	// released marks a check of the first release. On what that release read, it is still an error under no rule.
	released bool
}

// refuse reports a refusal that follows from the given values, at the first of them that the user wrote.
func (c checker) refuse(r report.Rule, message, fix string, causes ...merged.Value) {
	c.report(refusal{rule: r, message: message, fix: fix}, causes)
}

// refuseReleased is refuse for a check of the first release.
func (c checker) refuseReleased(r report.Rule, message, fix string, causes ...merged.Value) {
	c.report(refusal{rule: r, message: message, fix: fix, released: true}, causes)
}

// report gives a refusal the severity of its least certain cause.
func (c checker) report(r refusal, causes []merged.Value) {
	var at report.Path
	var furthest merged.Source
	var versioned bool
	for _, cause := range causes {
		if cause.Unusable() || !c.host.Known(cause.At) {
			return
		}
		if at == "" {
			at = cause.At
		}
		furthest, versioned = max(furthest, cause.By), versioned || cause.Versioned
	}
	if at == "" {
		return
	}
	message := r.message + describeDefaults(causes)
	switch {
	case r.rule.Severity == report.Warning:
		c.f.Report(r.rule, at, message, r.fix)
	case furthest == merged.Assumed:
		c.f.Report(rule.KubeletDefaultConflict, at, message, r.fix)
	case versioned && !c.Version.Stated():
		c.f.Report(rule.KubeletVersionDependent, at, message, r.fix+kubelet.OrStateVersion())
	case r.released && furthest <= merged.Kubelet:
		c.f.Error(at, message, r.fix)
	default:
		c.f.Report(r.rule, at, message, r.fix)
	}
}

// describeDefaults names the causes that the user did not write, and so may not know of.
func describeDefaults(causes []merged.Value) string {
	var notes []string
	for _, cause := range causes {
		switch {
		case cause.At != "" || cause.Name == "" || !cause.IsSet() || cause.Any == merged.Computed:
		case cause.Any == "":
			notes = append(notes, cause.Name+" is left empty")
		case cause.By == merged.Image:
			notes = append(notes, fmt.Sprintf("the image sets %s to %v", cause.Name, cause.Any))
		default:
			notes = append(notes, fmt.Sprintf("%s is %v by default", cause.Name, cause.Any))
		}
	}
	if len(notes) == 0 {
		return ""
	}
	return " (" + strings.Join(notes, ", and ") + ")"
}
