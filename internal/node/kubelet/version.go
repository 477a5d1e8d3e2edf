package kubelet

import (
	"fmt"
	"slices"
	"strings"

	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/format/rule"
)

const gateNoun = "feature gate"

// Version is the cluster's Kubernetes version.
type Version struct {
	// Minor is 34 for 1.34, and 0 when the version is not known.
	Minor int
	// LookedUp is true if the version came from EKS and not from the user. It can change while the stack does not, so
	// checks that depend on it only warn.
	LookedUp bool
}

// option is a flag or a feature gate, with the first minor version that may have it and the first known to have lost it, or 0.
type option struct {
	name string
	// field is the configuration field that a flag sets, if any.
	field string
	// kind is the type of a flag that sets no field.
	kind           Kind
	boolean        bool
	added, removed int
	// on is the first minor version in which a gate may be on by default, and locked the first known to lock it, or 0.
	on, locked int
	lockedOff  bool
}

// find looks in a table sorted by name.
func find(options []option, name string) *option {
	i, found := slices.BinarySearchFunc(options, name, func(o option, name string) int { return strings.Compare(o.name, name) })
	if !found {
		return nil
	}
	return &options[i]
}

// check reports a flag or gate that the kubelet of this version would exit on.
func (v Version) check(options []option, what, name string, at report.Path, f *report.Findings) {
	o := find(options, name)
	switch {
	case o == nil:
		unknown := what + " " + report.Quote(name)
		message := "unknown " + unknown + ", passed on unchecked; a kubelet that does not know it exits"
		finding := rule.KubeletUnknownOption.At(at, message, suggest(options, name))
		finding.Unknown = unknown
		f.Add(finding)
	case o.removed != 0 && (v.Minor == 0 || v.Minor >= o.removed):
		v.refuseRemoved(what, o, at, f)
	case v.lacks(o.added):
		message := fmt.Sprintf("the %s %s is newer than Kubernetes 1.%d", what, report.Quote(name), v.Minor)
		f.Report(rule.KubeletTooNew, at, message, "remove it, because an older kubelet does not start with it")
	}
}

// refuseRemoved is an error only if the user stated the version.
func (v Version) refuseRemoved(what string, o *option, at report.Path, f *report.Findings) {
	// The first release did not refuse gates that were removed after this version, so they must still render.
	const lastBlocking = 34
	message := fmt.Sprintf("the %s %s was removed by Kubernetes 1.%d, so the kubelet does not start",
		what, report.Quote(o.name), o.removed)
	switch {
	case !v.Stated():
		f.Report(rule.KubeletVersionDependent, at, message, "remove it"+OrStateVersion())
	case what == gateNoun && o.removed > lastBlocking:
		f.Report(rule.KubeletGateRemoved, at, message, "remove it")
	default:
		f.Error(at, message, "remove it")
	}
}

// OrStateVersion returns the end of the fix for a finding that applies only to some versions.
func OrStateVersion() string {
	return report.Marked(", or state the version in {Cluster.Version}")
}

// Stated reports whether the user gave the version.
func (v Version) Stated() bool {
	return v.Minor != 0 && !v.LookedUp
}

// Ignores reports whether a top-level field is newer than the version.
func (v Version) Ignores(field string) bool {
	known := configuration.member(field)
	return known != nil && v.lacks(known.added)
}

func (v Version) lacks(added int) bool {
	return v.Minor != 0 && v.Minor < added
}

func suggest(options []option, name string) string {
	names := make([]string, len(options))
	for i, o := range options {
		names[i] = o.name
	}
	if nearest := report.Nearest(name, names); nearest != "" {
		return "did you mean " + nearest + "?"
	}
	return "check it against kubelet --help"
}

// checkConfig reports the fields and feature gates that this version lacks.
func (v Version) checkConfig(config Config, at func(field string) report.Path, f *report.Findings) {
	for _, field := range configuration.Fields {
		if config[field.Name] != nil && v.lacks(field.added) {
			message := fmt.Sprintf("%s is newer than Kubernetes 1.%d", field.Name, v.Minor)
			f.Report(rule.KubeletTooNew, at(field.Name), message, "remove it, since an older kubelet ignores it")
		}
	}
	for _, gate := range sortedKeys(config[gatesField]) {
		v.check(knownGates, gateNoun, gate, at(gatesField).Key(gate), f)
	}
}
