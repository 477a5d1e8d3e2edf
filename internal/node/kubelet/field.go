// Package kubelet knows what a kubelet accepts: labels, taints, KubeletConfiguration fields and flags. It decodes
// them, combines them from several sources, and refuses values that stop the kubelet from starting. Its tables are
// static data made by tools/kubeletgen, so no Kubernetes code is linked.
package kubelet

import (
	"slices"
	"strings"
)

// Kind is the JSON form of a field.
type Kind int

// The values of Kind. Duration and Quantity are strings, such as 30s and 100Mi. A Map takes any keys, and an Object
// only those in Fields.
const (
	String Kind = iota
	Bool
	Int32
	Int64
	Float
	Duration
	Quantity
	List
	Map
	Object
)

// Field describes a value in KubeletConfiguration v1beta1.
type Field struct {
	Name string
	Kind Kind
	Enum []string
	// Elem describes the values of a List or a Map.
	Elem   *Field
	Fields []Field
	// added is the first minor version that may have this top-level field, or 0 if all have it.
	added int
}

// Configuration describes all of KubeletConfiguration except kind and apiVersion.
func Configuration() Field {
	return configuration
}

// member finds a field of an Object in any letter case.
func (f *Field) member(name string) *Field {
	i := slices.IndexFunc(f.Fields, func(member Field) bool { return strings.EqualFold(member.Name, name) })
	if i < 0 {
		return nil
	}
	return &f.Fields[i]
}

func (f *Field) memberNames() []string {
	names := make([]string, len(f.Fields))
	for i, member := range f.Fields {
		names[i] = member.Name
	}
	return names
}

// fieldAt finds a field that the table is known to have, by a name such as authentication.webhook.enabled.
func fieldAt(dotted string) *Field {
	field := &configuration
	for name := range strings.SplitSeq(dotted, ".") {
		field = field.member(name)
	}
	return field
}
