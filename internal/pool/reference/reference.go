// Package reference puts pinned values in place of {fromExport: NAME}, {fromStackOutput: STACK.OUTPUT} and
// {fromSsm: PATH}, before a cluster.yaml is decoded. So no later step sees a reference, and every check sees its value.
// The keys that take one have the tag ref:"true".
package reference

import (
	"regexp"
	"slices"
	"strings"

	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
)

// Kind is the key of a reference, which says where its value is kept.
type Kind string

// The values of Kind, which are also the keys in cluster.yaml.
const (
	Export      Kind = "fromExport"
	StackOutput Kind = "fromStackOutput"
	Parameter   Kind = "fromSsm"
)

// Reference names a value in the config's account and region.
type Reference struct {
	Kind Kind
	Name string
}

// String returns the reference's key in the lock file, which messages use too.
func (r Reference) String() string {
	return string(r.Kind) + " " + r.Name
}

// Output returns the two halves of a StackOutput's name.
func (r Reference) Output() (stack, output string) {
	stack, output, _ = strings.Cut(r.Name, ".")
	return stack, output
}

// Use is one place where a reference is written.
type Use struct {
	Reference
	// Value is the ID or ARN from the lock file. It is empty if the reference is not pinned.
	Value string
	At    report.Path
	File  string
	Line  int
}

// Place returns the finding with the path, file and line of this use.
func (u Use) Place(finding report.Finding) report.Finding {
	finding.Path = u.At
	return finding.In(u.File, u.Line)
}

// Distinct returns the first use of each reference.
func Distinct(uses []Use) []Use {
	seen := map[Reference]bool{}
	return slices.DeleteFunc(slices.Clone(uses), func(use Use) bool {
		repeated := seen[use.Reference]
		seen[use.Reference] = true
		return repeated
	})
}

// Attribute names the reference in each finding about a pinned value, since that value is not on the finding's line.
func Attribute(findings report.Findings, uses []Use) report.Findings {
	// A path below userData has the user's letter case in some findings.
	byPath := map[string]Use{}
	for _, use := range uses {
		byPath[strings.ToLower(string(use.At))] = use
	}
	for i, finding := range findings {
		if use := byPath[strings.ToLower(string(finding.Path))]; use.Value != "" {
			findings[i].Message += " (the value comes from " + use.String() + ")"
		}
	}
	return findings
}

// form is what a kind's names look like.
type form struct {
	pattern   *regexp.Regexp
	what, fix string
}

var forms = map[Kind]form{
	Export: {
		regexp.MustCompile(`^[[:graph:]]{1,255}$`),
		"the name of a CloudFormation export", "give one such as prod-cluster-sg; `aws cloudformation list-exports` shows them",
	},
	StackOutput: {
		regexp.MustCompile(`^[A-Za-z][A-Za-z0-9-]{0,127}\.[A-Za-z0-9]{1,255}$`),
		"a stack's name and an output's name", "join them with a dot, such as prod-network.PrivateSubnetA",
	},
	Parameter: {
		regexp.MustCompile(`^(arn:aws[a-z-]*:ssm:[a-z0-9-]+:\d*:parameter/)?[\w./-]{1,1000}(:[\w.-]{1,100})?$`),
		"the name or ARN of an SSM parameter", "give one such as /network/prod/private-a",
	},
}

// kindOf reads a key in any letter case.
func kindOf(key string) (Kind, bool) {
	for _, kind := range []Kind{Export, StackOutput, Parameter} {
		if strings.EqualFold(key, string(kind)) {
			return kind, true
		}
	}
	return "", false
}
