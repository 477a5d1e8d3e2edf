package spec

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/nodeuserdata/nodeuserdata/internal/format/bind"
	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/format/rule"
	"github.com/nodeuserdata/nodeuserdata/internal/format/tree"
)

// Decode reads a resource's properties and checks what does not depend on one family's format.
// The node is never nil. After errors it holds what could be read, so that checking can go on.
func Decode(properties *tree.Node) (*Node, report.Findings) {
	if properties.Get("Verify") != nil {
		return decodeVerify(properties)
	}
	if findings := checkFormatVersion(properties.Get("FormatVersion")); findings != nil {
		return &Node{Source: &bind.Source{}}, findings
	}
	n := &Node{}
	var findings, checked report.Findings
	n.Source, findings = bind.Decode(properties, n)
	n.Mode = cmp.Or(n.Mode, SelfManaged)
	n.Compression = cmp.Or(n.Compression, CompressAuto)

	checkText(properties, n, &findings)
	for _, check := range []func(*report.Findings){
		n.checkParts, n.checkKind, n.checkCluster, n.checkMaxPods, n.checkContainerd, n.checkScripts, n.checkFiles,
		n.checkUnits, n.checkVolumes, n.checkSysctl, n.checkProxy, n.checkMirrors, n.checkCertificates,
		n.checkSignal, n.checkHybrid, n.checkOverride, n.checkBootstrapArgs, n.checkInstanceLabels,
	} {
		check(&checked)
	}
	rule.CheckNames(n.Ignore, "Ignore", &checked)
	findings.Add(n.Locate(checked)...)
	return n, findings.Sorted()
}

// allKnown guards a rule against setting two fields together: one not known yet may turn out to be absent.
func (n *Node) allKnown(parent report.Path, fields ...string) bool {
	return !slices.ContainsFunc(fields, func(field string) bool { return !n.Known(parent.Field(field)) })
}

func (n *Node) checkParts(f *report.Findings) {
	if count := max(n.Parts, 1); n.Known("Parts") && n.Part > count {
		f.Error("Part", fmt.Sprintf("there is no part %d of %d", n.Part, count), report.Marked("set {Parts} to the number of resources, and number them from 1"))
	}
}

// CheckSlice checks that a resource says which part it returns. It is not called for a file, which may set only Parts
// to have its size checked.
func (n *Node) CheckSlice(f *report.Findings) {
	if n.Parts > 1 && !n.Has("Part") {
		f.Error("Part", report.Marked("this is required when {Parts} is above 1"), fmt.Sprintf("number the resources from 1 to %d", n.Parts))
	}
}

// checkKind refuses the pairings of family and mode that EKS does not have.
func (n *Node) checkKind(f *report.Findings) {
	switch {
	case n.AmiFamily == RHEL && n.Hybrid == nil:
		f.Error("AmiFamily", "RHEL is for hybrid nodes only", report.Marked("add {Hybrid}, or use the family whose bootstrap your image has, such as AL2023"))
	case n.AmiFamily == Ubuntu && n.Mode == Managed && n.Hybrid == nil:
		f.Error("Mode",
			"managed node groups have no Ubuntu AMI type, so EKS adds no bootstrap step", "pin an Ubuntu AMI in the launch template and use ManagedCustomAmi")
	}
}
