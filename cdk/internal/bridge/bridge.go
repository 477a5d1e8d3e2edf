// Package bridge answers the TypeScript constructs. They send props as JSON, and declare the resources that come back.
// cdk/typescript/src/private/core.ts has the other end of each type here.
package bridge

import (
	"encoding/json"
	"reflect"

	"github.com/nodeuserdata/nodeuserdata/internal/format/bind"
	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/format/tree"
	"github.com/nodeuserdata/nodeuserdata/internal/stack/construct"
	"github.com/nodeuserdata/nodeuserdata/internal/stack/token"
)

// request has the field of one construct. Tokens travel as the text that encodes them.
type request struct {
	Provider   *providerRequest
	UserData   *userDataRequest
	Pool       *poolRequest
	DrainQueue map[string]any
	Stacks     *stacksRequest
}

type reply struct {
	Errors   []string  `json:"errors,omitempty"`
	Warnings []warning `json:"warnings,omitempty"`
	// Result is absent when there is an error.
	Result any `json:"result,omitempty"`
}

type warning struct {
	ID   string `json:"id"`
	Text string `json:"text"`
}

// Answer takes a request and returns its reply, both as JSON.
func Answer(encoded []byte) []byte {
	out, err := json.Marshal(answer(encoded))
	if err != nil {
		panic(err) // a reply is plain data
	}
	return out
}

func answer(encoded []byte) reply {
	var r request
	switch err := json.Unmarshal(encoded, &r); {
	case err != nil:
		return reply{Errors: []string{"a prop has the wrong type: " + err.Error()}}
	case r.Provider != nil:
		return provider(r.Provider)
	case r.UserData != nil:
		return userData(r.UserData)
	case r.Pool != nil:
		return workerPool(r.Pool)
	case r.DrainQueue != nil:
		return drainQueue(r.DrainQueue)
	case r.Stacks != nil:
		return clusterStacks(r.Stacks)
	default:
		return reply{Errors: []string{"the request names no construct"}}
	}
}

func replyWith(findings report.Findings) reply {
	var r reply
	for _, finding := range findings.Shown() {
		if finding.Severity == report.Warning {
			r.Warnings = append(r.Warnings, warningOf(finding))
		}
		if finding.Severity == report.Error {
			r.Errors = append(r.Errors, finding.String())
		}
	}
	return r
}

// replyAbout is replyWith for findings about the keys of T.
func replyAbout[T any](findings report.Findings) reply {
	return replyWith(construct.AsProps(findings, reflect.TypeFor[T]()))
}

// decode reads the props of a construct that has only a few.
func decode[T any](props map[string]any) (T, report.Findings) {
	var decoded T
	_, findings := bind.Decode(tree.From(props), &decoded)
	return decoded, findings
}

func warningOf(finding report.Finding) warning {
	id, text := construct.Annotation(finding)
	return warning{id, text}
}

// treeOf reads props as the keys of T.
func treeOf[T any](props map[string]any) *tree.Node {
	root := token.Mark(tree.From(props))
	construct.Respell(root, reflect.TypeFor[T]())
	return root
}
