package cfntemplate

import (
	"slices"
	"strings"

	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/format/rule"
	"github.com/nodeuserdata/nodeuserdata/internal/format/shell"
	"github.com/nodeuserdata/nodeuserdata/internal/format/tree"
	"github.com/nodeuserdata/nodeuserdata/internal/node/check"
	"github.com/nodeuserdata/nodeuserdata/internal/node/render"
	"github.com/nodeuserdata/nodeuserdata/internal/node/spec"
)

// maxPartialBytes limits the second pass, which checks partly known texts. It is the total size of a template's
// documents.
const (
	maxPartialBytes  = tree.MaxBytes / 8
	maxPartialValues = spec.MaxValues / 8
)

// holdWhateverIsFilledIn lists the rules that do not judge the form of a value, and so hold for a text with gaps.
var holdWhateverIsFilledIn = []report.Rule{
	rule.RebootBeforeJoin, rule.RebootLoop, rule.PowerOff, rule.ScriptShebang, rule.ScriptStartsKubelet,
	rule.ScriptWaitsForJoin, rule.JoinCommand, rule.ConditionalJoinCommand, rule.MissingOnImage, rule.RemovesRuntime,
	rule.HiddenPauseImage, rule.HiddenKubeconfig, rule.SandboxImageCredentials, rule.ProtectedSysctl, rule.UnitTemplate,
	rule.CloudConfigCommand, rule.PackagesNotInstalled, rule.KubeletSwap, rule.KubeletFixedIdentity,
	rule.BottlerocketRebootLoop, rule.BottlerocketBootParameters, rule.BottlerocketMissingKey, rule.BottlerocketVariant,
}

// isPartialText reports whether a value is a script or a document with gaps, such as a !Sub of ${AWS::Region}.
func isPartialText(u site) bool {
	function, _ := pendingCall(u.node)
	return function == joined && (isScript(u.at) || endsIn(u.at, "content") || endsIn(u.at, "containerd.config"))
}

func isScript(at report.Path) bool {
	return slices.ContainsFunc([]report.Path{"beforejoin", "afterjoin", "userdata"}, report.Path(strings.ToLower(string(at))).Within)
}

func endsIn(at report.Path, fields string) bool {
	return strings.HasSuffix("."+strings.ToLower(string(at)), "."+fields)
}

// checkPartialTexts checks the properties again, with each gap read like the output of a command in a script.
func (s *source) checkPartialTexts() report.Findings {
	if s.verify != nil || !slices.ContainsFunc(s.unknowns(), isPartialText) {
		return nil
	}
	properties := opaque(s.properties)
	copies := pendingSites(properties, "")
	for i, u := range pendingSites(s.properties, "") {
		if isPartialText(u) && !hasFailed(u.node) {
			*copies[i].node = *text(u.node, withGaps(u.node))
		}
	}
	job, findings := render.Prepare(properties)
	findings = slices.DeleteFunc(findings, func(f report.Finding) bool {
		return !slices.ContainsFunc(holdWhateverIsFilledIn, func(r report.Rule) bool { return r.Name == f.Rule })
	})
	// The host's errors under no rule, such as a call of bootstrap.sh, allow for gaps too. Other errors may not.
	if job.Estimate != nil {
		var host report.Findings
		check.Host(job.Node, job.Estimate.Host, job.Estimate.Kubelet, &host)
		findings.Add(job.Node.Locate(slices.DeleteFunc(host, func(f report.Finding) bool { return !f.Blocks() }))...)
	}
	return s.locate(findings)
}

func withGaps(n *tree.Node) string {
	var whole strings.Builder
	for _, piece := range pieces(n) {
		if piece.Kind == tree.Unknown {
			whole.WriteString(shell.Unknown)
		} else {
			whole.WriteString(piece.Text)
		}
	}
	return whole.String()
}

// checkEncodedScripts reports Fn::Base64 around a script that only a deployment completes.
func (s *source) checkEncodedScripts() report.Findings {
	var findings report.Findings
	// A document that is passed through may be meant for a reader of base64.
	r := rule.ScriptBase64
	if family := s.properties.Get("AmiFamily"); !family.Scalar() || strings.EqualFold(family.Text, string(spec.Custom)) {
		r = rule.EncodedTwice
	}
	for _, u := range s.unknowns() {
		if function, _ := pendingCall(u.node); function == "Fn::Base64" && isScript(u.at) {
			findings.Add(s.unlessIgnored(under(r, u.node, u.at, "this is already base64", "give the plain text, without Fn::Base64"))...)
		}
	}
	return s.locate(findings)
}
