package merged

import (
	"maps"
	"slices"
	"time"

	"github.com/nodeuserdata/nodeuserdata/internal/format/bind"
	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
)

// Source says who gave a value. A later one in the list is further from what the properties say.
type Source int

// The values of Source.
const (
	// Stated values come from a property, or from the kubelet settings in UserData.
	Stated Source = iota
	// Kubelet values are unset settings, and the defaults of feature gates.
	Kubelet
	// Written values come from a file or a unit that the user writes to the node.
	Written
	// Image values come from the image's own configuration.
	Image
	// Assumed values are defaults that the image or a script may have changed.
	Assumed
)

// Computed is the placeholder for a value that the image calculates at boot.
const Computed = "computed on the node"

// Origin says where a value came from.
type Origin struct {
	// At is where the user wrote the value, or "".
	At report.Path
	By Source
	// Versioned is true if the value differs between the Kubernetes versions that EKS supports.
	Versioned bool
}

// Value is one effective setting. A value of another type reads as the zero value of the type asked for.
type Value struct {
	Origin
	// Name is the setting's name, for messages.
	Name string
	// Any is the value, or nil if the setting is absent.
	Any any
}

// IsSet reports whether any source set the value.
func (v Value) IsSet() bool {
	return v.Any != nil
}

// Unusable reports whether the value is not known yet, or was already refused for its type.
func (v Value) Unusable() bool {
	return v.Any == bind.StandIn
}

// Text returns a text value.
func (v Value) Text() string {
	text, _ := v.Any.(string)
	return text
}

// Int returns a whole number, and reports whether the value is one.
func (v Value) Int() (int64, bool) {
	number, ok := v.Any.(int64)
	return number, ok
}

// Duration returns a duration, and reports whether the value is one.
func (v Value) Duration() (time.Duration, bool) {
	if nanoseconds, ok := v.Int(); ok {
		return time.Duration(nanoseconds), true
	}
	d, err := time.ParseDuration(v.Text())
	return d, err == nil
}

// Items returns a list's items.
func (v Value) Items() []any {
	items, _ := v.Any.([]any)
	return items
}

// Texts returns a list's text items, without those that are not known yet.
func (v Value) Texts() []string {
	var texts []string
	for _, item := range v.Items() {
		if text, ok := item.(string); ok && text != bind.StandIn {
			texts = append(texts, text)
		}
	}
	return texts
}

// Keys returns a map's keys in order.
func (v Value) Keys() []string {
	entries, _ := v.Any.(map[string]any)
	return slices.Sorted(maps.Keys(entries))
}
