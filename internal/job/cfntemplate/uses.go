package cfntemplate

import (
	"slices"
	"strings"

	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/format/rule"
	"github.com/nodeuserdata/nodeuserdata/internal/format/tree"
)

// use is a value that is built from our attributes.
type use struct {
	site
	by *resource
	// userData is set when the value is what a node boots from, or what a Verify checks.
	userData bool
	// branch is set when the value is one side of a Fn::If whose condition is not known.
	branch bool
}

// launch is what the checks of a use's launchers depend on.
type launch struct {
	by     *resource
	source *source
	branch bool
}

func (c *checker) addFinding(severity report.Severity, u use, message, fix string) {
	c.add(u.by, finding(severity, u.node, u.at, message, fix))
}

// checkUses checks each value of a resource or an output that refers to one of our resources.
func (c *checker) checkUses(r *resource) {
	at := r.at.Field("Properties")
	if r.at.Within("Outputs") {
		at = r.at
	}
	relevant := false
	var walk func(n *tree.Node, at report.Path, branch bool)
	walk = func(n *tree.Node, at report.Path, branch bool) {
		for _, s := range pendingSites(n, at) {
			if options := branches(s.node); len(options) > 1 {
				for _, option := range options {
					walk(option, s.at, true)
				}
				continue
			}
			u := use{s, r, strings.HasSuffix(strings.ToLower(string(s.at)), ".userdata"), branch}
			mentions := len(c.ourReferences(s.node)) > 0
			relevant = relevant || mentions || u.userData && len(c.sources) > 0
			if mentions && !hasFailed(s.node) {
				c.checkUse(u)
			}
		}
	}
	walk(r.properties, at, false)
	c.checkPlainText(r)
	if relevant {
		c.add(r, r.problems...)
	}
}

func (c *checker) checkUse(u use) {
	if !c.checkAttributes(u) || !c.checkEncoding(u) {
		return
	}
	if joined := c.checkJoin(u); joined != nil && u.userData {
		if u.by.ours {
			c.checkVerify(u, joined)
			return
		}
		c.checkVerified(u, joined)
		key := launch{u.by, joined[0], u.branch}
		if c.launched[key] {
			return
		}
		c.launched[key] = true
		// A branch and a group that both rest on conditions may never meet.
		launchers := slices.DeleteFunc(c.launchers(u.by), func(r *resource) bool { return u.branch && r.uncertain })
		c.checkMode(u, joined[0], launchers)
		for _, launcher := range launchers {
			c.checkSignal(launcher, joined[0])
			c.checkCluster(launcher, joined[0])
		}
	}
}

func (c *checker) ourReferences(n *tree.Node) []reference {
	return slices.DeleteFunc(slices.Collect(references(n)), func(ref reference) bool { return c.sources[ref.resource] == nil })
}

// sliceOf gives the resource whose user data, or slice of it, n is. It gives nil for any other value.
func (c *checker) sliceOf(n *tree.Node) *source {
	if ref, ok := referenceOf(n); ok && sliceAttribute.MatchString(ref.attribute) {
		return c.sources[ref.resource]
	}
	return nil
}

func (c *checker) holdsSlice(n *tree.Node) bool {
	return !visit(n, func(inner *tree.Node) bool { return c.sliceOf(inner) == nil })
}

// checkEncoding reports Fn::Base64 around text that is base64 already.
func (c *checker) checkEncoding(u use) bool {
	for inner := range descend(u.node) {
		function, arguments := pendingCall(inner)
		if function != "Fn::Base64" || !c.holdsSlice(arguments[0]) {
			continue
		}
		const message = "the attribute is base64 already, so Fn::Base64 encodes it twice"
		const fix = "use the attribute alone, and put text of your own in the resource's UserData property"
		// A script of the user's own may mean to decode it.
		if strings.Contains(strings.ToLower(arguments[0].Text), "base64") {
			s := c.sources[c.ourReferences(arguments[0])[0].resource]
			c.add(u.by, s.unlessIgnored(under(rule.AttributeEncodedTwice, u.node, u.at, message, fix))...)
		} else {
			c.addFinding(report.Error, u, message, fix)
		}
		return false
	}
	return true
}

// checkOutput reports hybrid user data in an output, where NoEcho does not mask it.
func (c *checker) checkOutput(output *resource) {
	for _, s := range pendingSites(output.properties, output.at) {
		for inner := range descend(s.node) {
			if source := c.sliceOf(inner); source != nil && source.properties.Get("Hybrid") != nil {
				c.addFinding(report.Error, use{site: s, by: output},
					"this output shows a hybrid node's user data, including how to get its credentials, to anyone who can describe the stack",
					"remove the output, and get the text from `nodeuserdata render`")
			}
		}
	}
}
