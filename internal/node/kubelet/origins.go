package kubelet

import (
	"maps"
	"slices"

	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
)

// origins remembers which source gave each of the united settings.
type origins struct {
	typed    Config
	userData Settings
	flags    []flag
	// later holds the places of the fields that WithField set.
	later map[string]report.Path
}

// WithField returns the combined settings with one more field, for a family that has its own form of that field.
func (s Settings) WithField(field string, value any, at report.Path) Settings {
	from := *s.origins
	from.later = map[string]report.Path{field: at}
	maps.Copy(from.later, s.origins.later)
	s.Config, s.origins = s.Config.clone(), &from
	s.Config.set(field, value)
	return s
}

// WithFlag returns the combined settings with one more flag, for a family that derives it from its own setting.
func (s Settings) WithFlag(name, value string, at report.Path) Settings {
	from, added := *s.origins, flag{name: name, value: value, at: at}
	from.flags = append(slices.Clip(from.flags), added)
	s.Flags, s.origins = append(slices.Clip(s.Flags), added.String()), &from
	return s
}

// At returns where the user wrote a field of the combined settings, or one key of that field's map. It returns "" for
// a value that a renderer added.
func (s Settings) At(field, key string) report.Path {
	switch {
	case s.origins == nil:
		return ""
	case s.origins.later[field] != "":
		return s.origins.later[field]
	case s.origins.typed.has(field, key):
		return withKey(configPath.Join(report.Path(field)), key)
	case s.origins.userData.Config.has(field, key):
		return withKey(s.origins.userData.where(field), key)
	}
	return ""
}

// has reports whether a field is set and, if key is not "", whether its map has that key.
func (c Config) has(field, key string) bool {
	entries, _ := c.Get(field).(map[string]any)
	return key == "" && c.Get(field) != nil || entries[key] != nil
}

// withKey gives the path of a map's entry, or the map's own if key is "".
func withKey(at report.Path, key string) report.Path {
	if key == "" {
		return at
	}
	return at.Key(key)
}

// Flag is one flag as the kubelet reads it.
type Flag struct {
	Name, Value string
	// Field is the configuration field that the flag sets, or "". Setting is the value in that field's type, or nil.
	Field   string
	Setting any
	At      report.Path
}

// ParsedFlags returns the flags of the combined settings, each with the place where the user wrote it. It reports
// values that Unite passes on unchanged but the kubelet cannot parse.
func (s Settings) ParsedFlags(f *report.Findings) []Flag {
	var flags []Flag
	for _, fl := range s.flags() {
		flags = append(flags, fl.parsed(f))
	}
	return flags
}

// flags reads Flags again only where they differ from what Unite read. A renderer may extend one, but keeps their order.
func (s Settings) flags() []flag {
	var reported report.Findings
	if s.origins == nil || len(s.origins.flags) != len(s.Flags) {
		return parseFlags(s.Flags, flagsPath.Index, Version{}, &reported)
	}
	var flags []flag
	for i, united := range s.origins.flags {
		if united.String() == s.Flags[i] {
			flags = append(flags, united)
			continue
		}
		at := func(int) report.Path { return united.at }
		flags = append(flags, parseFlags(s.Flags[i:i+1], at, Version{}, &reported)...)
	}
	return flags
}
