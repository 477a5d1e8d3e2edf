// Package merged holds a kubelet's final settings, each with its origin. Sources are merged by the kubelet's own
// rules: configuration files first, then flags.
package merged

import (
	"maps"
	"strings"

	"github.com/nodeuserdata/nodeuserdata/internal/format/bind"
	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/node/kubelet"
)

// Set is the kubelet's settings. It starts with the kubelet's own defaults.
type Set struct {
	Version kubelet.Version
	// Partial is true if the settings may also be changed by something that cannot be read here, such as a script.
	Partial bool

	// fields holds the values by their dotted name, and entries the origins of the keys of those that are maps.
	fields  map[string]Value
	entries map[string]map[string]Origin
	flags   map[string]Value
	// flagged marks the fields that a flag has set. A repeat of the flag adds to a list or a map.
	flagged map[string]bool
}

// New makes a set that holds only defaults.
func New(version kubelet.Version) *Set {
	return &Set{
		Version: version, fields: map[string]Value{}, entries: map[string]map[string]Origin{},
		flags: map[string]Value{}, flagged: map[string]bool{},
	}
}

// Locator returns the origin of a field, or of one key of its map.
type Locator func(field, key string) Origin

// From returns a Locator that has the same origin for every value.
func From(origin Origin) Locator {
	return func(string, string) Origin { return origin }
}

// LayConfig merges a configuration as the kubelet merges a drop-in: maps by key, and all else replaced.
func (s *Set) LayConfig(config kubelet.Config, locate Locator) {
	for _, field := range kubelet.Configuration().Fields {
		if config[field.Name] != nil && !s.Version.Ignores(field.Name) {
			s.layField(field.Name, field, config[field.Name], locate)
		}
	}
}

func (s *Set) layField(name string, field kubelet.Field, value any, locate Locator) {
	entries, isMap := value.(map[string]any)
	switch {
	case value == nil:
	case field.Kind == kubelet.Object:
		// The object itself is kept too, for the rules about whether it is there at all.
		s.fields[name] = Value{Origin: locate(name, ""), Any: value}
		for _, member := range field.Fields {
			inner := entries[member.Name]
			if !isMap {
				inner = bind.StandIn
			}
			s.layField(name+"."+member.Name, member, inner, locate)
		}
	case isMap:
		s.merge(name, entries, locate)
	case meansDefault(name, value):
		delete(s.fields, name)
	default:
		s.fields[name] = Value{Origin: locate(name, ""), Any: value}
	}
}

func (s *Set) merge(name string, entries map[string]any, locate Locator) {
	merged, isMap := s.fields[name].Any.(map[string]any)
	if !isMap {
		merged, s.entries[name] = map[string]any{}, map[string]Origin{}
	}
	maps.Copy(merged, entries)
	for key := range entries {
		s.entries[name][key] = locate(name, key)
	}
	s.fields[name] = Value{Origin: locate(name, ""), Any: merged}
}

// LayFlags adds flags. Each flag replaces its whole field, except for feature gates. Call it after the last
// LayConfig.
func (s *Set) LayFlags(flags []kubelet.Flag, by Source) {
	for _, fl := range flags {
		origin := Origin{At: fl.At, By: by}
		s.flags[fl.Name] = Value{Origin: origin, Any: fl.Value}
		if fl.Field == "" || fl.Setting == nil {
			continue
		}
		if !s.flagged[fl.Field] && fl.Field != gatesField {
			delete(s.fields, fl.Field)
		}
		s.flagged[fl.Field] = true
		switch setting := fl.Setting.(type) {
		case map[string]any:
			s.merge(fl.Field, setting, From(origin))
		case []any:
			s.fields[fl.Field] = Value{Origin: origin, Any: append(s.fields[fl.Field].Items(), setting...)}
		default:
			s.fields[fl.Field] = Value{Origin: origin, Any: setting}
		}
	}
}

// Field returns the value of a field such as maxPods or memorySwap.swapBehavior.
func (s *Set) Field(name string) Value {
	value, set := s.fields[name]
	if !set {
		value = kubeletDefault(name)
	}
	return s.named(name, value)
}

// Entry returns the value of one key in a field's map. An absent one has the origin of the map.
func (s *Set) Entry(field, key string) Value {
	value := s.Field(field)
	if entries, isMap := value.Any.(map[string]any); isMap {
		value.Any = entries[key]
	}
	if origin, set := s.entries[field][key]; set && value.IsSet() && !value.Unusable() {
		value.Origin = origin
	}
	return s.named(field+string(report.Path("").Key(key)), value)
}

// Flag returns the last value of a flag, as text.
func (s *Set) Flag(name string) Value {
	value, set := s.flags[strings.TrimPrefix(name, "--")]
	if !set {
		value.By = Kubelet
	}
	return s.named(name, value)
}

func (s *Set) named(name string, value Value) Value {
	value.Name = name
	if s.Partial && (value.At == "" || !value.IsSet()) {
		value.By = Assumed
	}
	return value
}
