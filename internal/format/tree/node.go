// Package tree reads YAML and JSON into ordered values that know their file and line. A scalar keeps its text as
// written, so that a schema decides its type, whatever the text looks like.
package tree

import (
	"strconv"
	"strings"
)

// Kind is the type that the document's own syntax gives a value.
type Kind int

// The kinds. Unknown is a value that only a deployment can give, such as a !Ref or a CDK token.
const (
	Null Kind = iota
	String
	Bool
	Int
	Float
	List
	Map
	Unknown
)

// String names the kind for a message.
func (k Kind) String() string {
	return [...]string{"nothing", "text", "true or false", "a number", "a number", "a list", "a map", "a value not known yet"}[k]
}

// Node is one value.
type Node struct {
	Kind Kind
	// Text is a scalar as written. For Unknown it is whatever part of the text is known.
	Text string
	// Tag is a YAML tag that changes the value's meaning, such as "!Ref" or "!!binary".
	Tag string
	// Plain is set for a YAML scalar without quotes. A YAML 1.1 reader, such as CloudFormation, may give it another type.
	Plain bool
	// Unfolded is Text as it was before YAML folded its line breaks into spaces. It is "" if none were folded.
	Unfolded string
	Items    []*Node
	Entries  []Entry
	File     string
	Line     int
}

// Entry is one key of a map, with the key's line.
type Entry struct {
	Key   string
	Line  int
	Value *Node
}

// Absent reports whether there is no value: n is nil or null.
func (n *Node) Absent() bool {
	return n == nil || n.Kind == Null
}

// Scalar reports whether n is text, a number or a boolean.
func (n *Node) Scalar() bool {
	return n != nil && n.Kind >= String && n.Kind <= Float
}

// Get returns the value of a map's key in any letter case, or nil when it is absent. n may be nil.
func (n *Node) Get(key string) *Node {
	if n == nil {
		return nil
	}
	var found *Node
	for _, entry := range n.Entries {
		if !entry.Value.Absent() && (entry.Key == key || found == nil && strings.EqualFold(entry.Key, key)) {
			found = entry.Value
		}
	}
	return found
}

// Value returns n as plain Go values with the document's own types: nil, string, bool, int64, float64, []any and
// map[string]any.
func (n *Node) Value() any {
	return n.value(false)
}

// KubernetesValue is like Value, but follows YAML 1.1 as Kubernetes does: an unquoted yes or off is a boolean.
func (n *Node) KubernetesValue() any {
	return n.value(true)
}

func (n *Node) value(yaml11 bool) any {
	if n.Absent() {
		return nil
	}
	if yaml11 && n.Plain {
		switch n.Text {
		case "y", "Y", "yes", "Yes", "YES", "on", "On", "ON":
			return true
		case "n", "N", "no", "No", "NO", "off", "Off", "OFF":
			return false
		}
	}
	switch n.Kind {
	case Bool:
		return strings.EqualFold(n.Text, "true")
	case Int, Float:
		return n.number()
	case List:
		items := make([]any, len(n.Items))
		for i, item := range n.Items {
			items[i] = item.value(yaml11)
		}
		return items
	case Map:
		entries := make(map[string]any, len(n.Entries))
		for _, entry := range n.Entries {
			entries[entry.Key] = entry.Value.value(yaml11)
		}
		return entries
	default:
		return n.Text
	}
}

// number falls back to the text for .inf and .nan, which JSON cannot carry.
func (n *Node) number() any {
	digits := strings.ReplaceAll(n.Text, "_", "")
	if whole, err := strconv.ParseInt(digits, 0, 64); err == nil {
		return whole
	}
	if fraction, err := strconv.ParseFloat(digits, 64); err == nil {
		return fraction + 0 // turns -0 into 0, as JSON and CloudFormation would
	}
	return n.Text
}
