package kubelet

import (
	"maps"
	"reflect"
	"slices"
	"time"

	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/format/rule"
)

// under lays the typed layer over l, which came from UserData.
func (l *layer) under(typed *layer, f *report.Findings) *layer {
	for _, key := range slices.Sorted(maps.Keys(typed.labels)) {
		if earlier, set := l.labels[key]; set && earlier != typed.labels[key] {
			Overridden(labelsPath.Key(key), "the label "+report.Quote(key), f)
		}
	}
	for _, id := range slices.SortedFunc(maps.Keys(typed.taints), compareTaints) {
		if earlier, set := l.taints[id]; set && earlier != typed.taints[id] {
			Overridden(taintsPath, "the taint "+report.Quote(id.String()), f)
		}
	}
	maps.Copy(l.labels, typed.labels)
	maps.Copy(l.taints, typed.taints)
	l.yieldToFlags(typed.flags, f)
	l.flags = append(l.flags, typed.flags...)
	checkAgreement(typed.config, l.flags, f)
	l.config = overlay(l.config, typed.config, &configuration, configPath, f)
	return l
}

// Overridden warns that the typed property at this path wins over what UserData says.
func Overridden(at report.Path, what string, f *report.Findings) {
	f.Report(rule.OverridesUserData, at, "this overrides "+what+report.Marked(" in {UserData}"), "keep one of the two")
}

// yieldToFlags drops the flags that typed flags replace, and warns of every setting that they beat.
func (l *layer) yieldToFlags(typed []flag, f *report.Findings) {
	before, seen := applyFlags(l.config, l.flags), map[string]bool{}
	var after Config
	for _, fl := range typed {
		if seen[fl.name] {
			continue
		}
		seen[fl.name] = true
		if fl.setting != nil && before.Get(fl.field) != nil {
			if after == nil {
				after = applyFlags(l.config, slices.Concat(l.flags, typed))
			}
			if !covers(after.Get(fl.field), before.Get(fl.field)) {
				Overridden(fl.at, fl.field, f)
			}
		}
		if fl.accumulates() {
			continue
		}
		l.flags = slices.DeleteFunc(l.flags, func(own flag) bool {
			if own.name == fl.name && own.value != fl.value && fl.setting == nil {
				Overridden(fl.at, "--"+fl.name, f)
			}
			return own.name == fl.name
		})
	}
}

// checkAgreement refuses a flag that would undo a typed field, since the kubelet lets flags win.
func checkAgreement(config Config, flags []flag, f *report.Findings) {
	effective, seen := applyFlags(config, flags), map[string]bool{"": true}
	for _, fl := range slices.Backward(flags) {
		if seen[fl.field] {
			continue
		}
		seen[fl.field] = true
		if typed := config.Get(fl.field); typed != nil && (fl.setting == nil || !covers(effective.Get(fl.field), typed)) {
			f.Error(fl.at, "--"+fl.name+" conflicts with "+report.Mention(configPath)+"."+fl.field+", and would replace it",
				report.Marked("set it in one place, preferably in {Kubelet.Config}"))
		}
	}
}

// covers reports whether got says all that want says.
func covers(got, want any) bool {
	entries, isMap := want.(map[string]any)
	if !isMap {
		return same(got, want)
	}
	others, _ := got.(map[string]any)
	for key, value := range entries {
		if !same(others[key], value) {
			return false
		}
	}
	return true
}

// same takes 60s and 1m as one value.
func same(a, b any) bool {
	first, isDuration := duration(a)
	second, isDurationToo := duration(b)
	return isDuration && isDurationToo && first == second || reflect.DeepEqual(a, b)
}

func duration(value any) (time.Duration, bool) {
	text, _ := value.(string)
	d, err := time.ParseDuration(text)
	return d, err == nil
}

// overlay merges maps by key and replaces all else, as the kubelet does with its drop-in files.
func overlay(lower, upper map[string]any, field *Field, at report.Path, f *report.Findings) map[string]any {
	out := Config(lower).clone()
	for _, key := range sortedKeys(upper) {
		inner, innerAt := &Field{Kind: Map}, at.Key(key)
		if member := field.member(key); member != nil {
			inner, innerAt = member, at.Field(key)
		}
		below, isMap := lower[key].(map[string]any)
		above, isMapToo := upper[key].(map[string]any)
		if isMap && isMapToo {
			out[key] = overlay(below, above, inner, innerAt, f)
			continue
		}
		if lower[key] != nil && !same(lower[key], upper[key]) {
			Overridden(innerAt, "the same setting", f)
		}
		out[key] = upper[key]
	}
	return out
}
