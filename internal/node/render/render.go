// Package render turns a node's description into its user data. It is pure: facts come in as values.
// Each OS family has a package below this one, which also owns its refusals.
package render

import (
	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/format/tree"
	"github.com/nodeuserdata/nodeuserdata/internal/node/check"
	"github.com/nodeuserdata/nodeuserdata/internal/node/effective"
	"github.com/nodeuserdata/nodeuserdata/internal/node/kubelet/merged"
	"github.com/nodeuserdata/nodeuserdata/internal/node/kubelet/sources"
	"github.com/nodeuserdata/nodeuserdata/internal/node/spec"
)

// Document is a node's user data.
type Document struct {
	// Plain is the readable user data. Data is what EC2 stores: the same bytes, or their compressed form.
	Plain, Data []byte
	// Packed is true if Data is a MIME archive in which only the set-up script is compressed.
	Packed bool
	// NoEcho is true if the document may hold a secret.
	NoEcho bool
	// Host and Kubelet describe the node after its first boot. Kubelet is nil if the user data is passed through.
	Host    *effective.Host
	Kubelet *merged.Set
}

// Job is a node that was checked offline.
type Job struct {
	Node *spec.Node
	// Estimate is the document with placeholders for values that need a look-up or are not known yet. It is nil for a
	// Verify resource, or when the family is not known.
	Estimate *Document
	// Exact is true if Estimate has no placeholders, and so is the final document.
	Exact bool
}

// Prepare decodes and checks the properties without AWS, and gives every finding at once.
func Prepare(properties *tree.Node) (*Job, report.Findings) {
	n, findings := decode(properties, applyIgnoreAndStrict)
	job := &Job{Node: n}
	if n.Verify != nil || n.AmiFamily == "" {
		return job, applyIgnoreAndStrict(n, findings)
	}
	estimate, composed := compose(n.WithStandIns())
	job.Estimate, job.Exact = estimate, !n.Needs().Any() && len(n.Unknowns()) == 0
	findings.Add(composed...)
	findings.Add(n.Locate(checkSize(n, estimate, job.Exact))...)
	return job, applyIgnoreAndStrict(n, findings)
}

// LookUp returns the facts that the properties leave out.
type LookUp func(spec.Needs) (spec.Facts, report.Findings)

// Run renders the properties. It calls lookUp only if they hold no error and leave out a needed fact.
// The document is nil after an error, and for a Verify resource.
func Run(properties *tree.Node, lookUp LookUp) (*spec.Node, *Document, report.Findings) {
	return run(properties, lookUp, applyIgnoreAndStrict)
}

// RunLeniently is Run for the function, where an error under a rule only warns unless Strict is set.
// A rollback replays old properties on new code, and must not fail on a check that is newer than they are.
func RunLeniently(properties *tree.Node, lookUp LookUp) (*spec.Node, *Document, report.Findings) {
	return run(properties, lookUp, func(n *spec.Node, findings report.Findings) report.Findings {
		return applyIgnoreAndStrict(n, findings.Lenient())
	})
}

// policy gives the findings their final severities.
type policy func(*spec.Node, report.Findings) report.Findings

func run(properties *tree.Node, lookUp LookUp, apply policy) (*spec.Node, *Document, report.Findings) {
	n, findings := decode(properties, apply)
	for _, at := range n.Unknowns() {
		findings.Error(at, "this value is not known until the stack is deployed", "give a value for it")
	}
	if n.Verify != nil || n.AmiFamily == "" {
		return n, nil, apply(n, findings)
	}
	var facts spec.Facts
	if needs := n.Needs(); needs.Any() || findings.Blocked() {
		// A dry run on stand-ins finds the family's own objections before AWS is asked.
		_, drafted := write(n.WithStandIns())
		if all := apply(n, append(drafted, findings...)); all.HasErrors() {
			return n, nil, all
		}
		var asked report.Findings
		facts, asked = lookUp(needs)
		findings.Add(n.Locate(asked)...)
		if findings.Blocked() {
			return n, nil, apply(n, findings)
		}
	}
	var checked report.Findings
	document, composed := compose(n.WithFacts(facts, &checked))
	checked.Add(checkSize(n, document, true)...)
	findings.Add(composed...)
	findings.Add(n.Locate(checked)...)
	findings = apply(n, findings)
	if findings.HasErrors() {
		return n, nil, findings
	}
	return n, document, findings
}

// decode is spec.Decode, unless the properties are too many to check and the policy makes that an error.
// The node then has no family, which ends the job.
func decode(properties *tree.Node, apply policy) (*spec.Node, report.Findings) {
	tooMany := spec.CheckExtent(properties)
	if tooMany != nil {
		n := spec.Undecoded(properties)
		if apply(n, tooMany).HasErrors() {
			return n, tooMany
		}
	}
	n, findings := spec.Decode(properties)
	return n, append(findings, tooMany...)
}

// compose renders a node whose facts are filled in. After errors the document is only good for measuring.
func compose(n *spec.Node) (*Document, report.Findings) {
	document, findings := write(n)
	document.Data = compress(n, document.Plain)
	pack(n, document)
	return document, findings
}

// write gives the document without its Data, and every finding but those about its size.
func write(n *spec.Node) (*Document, report.Findings) {
	var findings report.Findings
	plain, kubeletSettings := renderer(n)(n, &findings)
	document := &Document{Plain: plain, NoEcho: n.Hybrid != nil, Host: effective.Read(n)}
	if !n.PassesThrough() {
		document.Kubelet = sources.Check(n, kubeletSettings, document.Host, &findings)
	}
	n.CheckLabelsSetTwice(kubeletSettings.Labels, &findings)
	checkCompression(n, &findings)
	check.Host(n, document.Host, document.Kubelet, &findings)
	return document, n.Locate(findings)
}

// applyIgnoreAndStrict applies Ignore and then Strict, so that an ignored warning does not become an error.
func applyIgnoreAndStrict(n *spec.Node, findings report.Findings) report.Findings {
	findings = findings.Ignoring(n.Ignore)
	if n.Strict {
		findings = findings.Strict()
	}
	return findings.Sorted()
}
