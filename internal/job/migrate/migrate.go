// Package migrate turns another tool's file into a cluster.yaml, and accounts for every key.
//
// A dialect, one to a package below this one, edits a draft of the file: it moves each key to where it now belongs,
// or removes it with a reason. Package pool then judges the draft. The rules of a valid pool live only there.
package migrate

import (
	"fmt"

	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/format/tree"
)

// The limits on one file, since each pool may come to list every subnet.
const (
	maxPools   = 500
	maxSubnets = 200
)

// Dialect is what the engine needs to know about one tool's files.
type Dialect struct {
	// Tool names the tool that the input was written for, such as eksctl.
	Tool string
	// Translate changes the draft's keys to those of cluster.yaml. If it returns errors, the file is not migrated.
	Translate func(*Draft) report.Findings
	// Revise is optional. It runs after validation refuses keys, and removes the keys that depend on them.
	Revise func(*Draft)
}

// Result is a finished migration.
type Result struct {
	// YAML is the new cluster.yaml.
	YAML []byte
	// Account says what happened to each key of the input, in the input's order.
	Account []Entry
	// Blanks are the values in YAML that only the user can supply.
	Blanks []Blank
	// Advice holds other findings to read before deploying. Validating the new file reports the same errors.
	Advice report.Findings
}

// Blank is a placeholder in the new file.
type Blank struct {
	Path report.Path
	// Question tells the user what value to supply.
	Question string
}

// Run converts the content of a file. The result is nil if the findings hold an error.
func Run(dialect Dialect, file string, data []byte) (*Result, report.Findings) {
	parsed, findings := tree.Parse(file, data)
	if findings.HasErrors() {
		return nil, findings
	}
	if parsed.Absent() || parsed.Kind != tree.Map {
		return nil, report.Findings{{
			File: file, Severity: report.Error,
			Message: "the file is not a map of keys and values", Fix: "give the config file of " + dialect.Tool + "",
		}}
	}
	root := newNodes(parsed, readComments(data))
	d := &Draft{Root: root, file: file}
	if refusals := dialect.Translate(d); len(refusals) > 0 {
		for i := range refusals {
			refusals[i].File = file
		}
		return nil, refusals
	}
	root.Prepend(Text("userDataFormatVersion", "2"))
	root.Prepend(Text("formatVersion", "1"))
	d.judge(dialect.Revise)

	result := &Result{Account: account(root), Blanks: root.blanks(), Advice: d.advice.Sorted()}
	var err error
	if result.YAML, err = encode(dialect.Tool, root, result.Account); err != nil {
		return nil, report.Findings{{File: file, Severity: report.Error, Message: "cannot write the result: " + err.Error()}}
	}
	return result, nil
}

// CheckSize refuses a file that has too many pools or subnets.
func CheckSize(pools, subnets int) report.Findings {
	if pools <= maxPools && subnets <= maxSubnets {
		return nil
	}
	return report.Findings{{
		Severity: report.Error, Fix: "split it, and migrate each part",
		Message: fmt.Sprintf("the file is over the limit of %d pools and %d subnets", maxPools, maxSubnets),
	}}
}
