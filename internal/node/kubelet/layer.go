package kubelet

import (
	"cmp"
	"maps"
	"strings"

	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/format/rule"
)

// layer is one source's settings, checked, with labels and taints lifted out of flags and configuration.
type layer struct {
	labels map[string]string
	// taints maps a key and effect to the value.
	taints map[Taint]string
	config Config
	flags  []flag
	// clash reports one thing set twice to different values. In UserData the later one wins, as on a node.
	clash func(at report.Path, message, fix string)
}

func readTyped(s Settings, version Version, f *report.Findings) *layer {
	l := newLayer(s, f.Error)
	checkLabels(s.Labels, labelsPath, f)
	l.addTaints(s.Taints, func(i int) report.Path { return taintsPath.Index(i).Field("Key") }, f)
	l.readConfig(configPath.Field, version, f)
	flags := parseFlags(s.Flags, flagsPath.Index, version, f)
	for _, fl := range flags {
		if hasSpecifier(fl.value) {
			f.Error(fl.at, "the value of --"+fl.name+" contains % before a letter, a digit or %, which systemd would expand",
				report.Marked("set the value in {Kubelet.Config}"))
		}
	}
	l.readFlags(flags, version, f)
	return l
}

func readUserData(s Settings, version Version, f *report.Findings) *layer {
	l := newLayer(s, f.Reporter(rule.KubeletSetTwice))
	checkLabels(s.Labels, userDataPath, f)
	l.addTaints(s.Taints, func(int) report.Path { return userDataPath }, f)
	l.readConfig(s.where, version, f)
	at := func(int) report.Path { return cmp.Or(s.FlagsAt, userDataPath) }
	l.readFlags(parseFlags(SplitFlags(strings.Join(s.Flags, " ")), at, version, f), version, f)
	return l
}

func newLayer(s Settings, clash func(report.Path, string, string)) *layer {
	l := &layer{labels: map[string]string{}, taints: map[Taint]string{}, config: s.Config.clone(), clash: clash}
	maps.Copy(l.labels, s.Labels)
	return l
}

func (l *layer) readConfig(at func(field string) report.Path, version Version, f *report.Findings) {
	version.checkConfig(l.config, at, f)
	items, _ := l.config[taintsField].([]any)
	taints := make([]Taint, len(items))
	for i, item := range items {
		taints[i] = taintFrom(item)
	}
	l.addTaints(taints, at(taintsField).Index, f)
	delete(l.config, taintsField)
}

func (l *layer) readFlags(flags []flag, version Version, f *report.Findings) {
	latest := map[string]int{}
	for _, fl := range flags {
		if fl.field == gatesField {
			version.checkConfig(Config{gatesField: fl.setting}, func(string) report.Path { return fl.at }, f)
		}
		switch earlier, repeated := latest[fl.name]; {
		case fl.name == "node-labels":
			l.addLabels(fl, f)
		case fl.field == taintsField:
			var taints []Taint
			for _, item := range fl.items() {
				taints = append(taints, ParseTaint(item, fl.at, f))
			}
			l.addTaints(taints, func(int) report.Path { return fl.at }, f)
		case repeated && !fl.accumulates():
			if l.flags[earlier].value != fl.value {
				l.clash(fl.at, "--"+fl.name+" is given twice, with different values", "keep one of the two")
			}
			l.flags[earlier] = fl
		default:
			latest[fl.name] = len(l.flags)
			l.flags = append(l.flags, fl)
		}
	}
}

// accumulates reports whether a repeat adds to the flag's value. An unknown flag might.
func (fl flag) accumulates() bool {
	return find(knownFlags, fl.name) == nil || fl.field != "" && fieldAt(fl.field).Kind >= List
}

func (l *layer) addLabels(fl flag, f *report.Findings) {
	for _, item := range fl.items() {
		key, value, paired := strings.Cut(item, "=")
		if !paired {
			f.Error(fl.at, "the label "+report.Quote(item)+" in --node-labels has no =", "write key=value, or key= for an empty value")
			continue
		}
		checkLabel(key, value, fl.at, f)
		if earlier, repeated := l.labels[key]; repeated && earlier != value {
			l.clash(fl.at, "the label "+report.Quote(key)+" is also set to "+report.Quote(earlier), "keep one of the two")
		}
		l.labels[key] = value
	}
}

// addTaints adds one list, in which Kubernetes allows a key and effect only once.
func (l *layer) addTaints(taints []Taint, at func(i int) report.Path, f *report.Findings) {
	listed := map[Taint]bool{}
	for i, taint := range taints {
		id := Taint{Key: taint.Key, Effect: taint.Effect}
		switch earlier, repeated := l.taints[id]; {
		case listed[id]:
			f.Error(at(i), "the taint "+report.Quote(id.String())+" is listed twice, which Kubernetes refuses", "keep one taint for each key and effect")
		case repeated && earlier != taint.Value:
			l.clash(at(i), "the taint "+report.Quote(id.String())+" is also set to "+report.Quote(earlier), "keep one of the two")
		}
		listed[id], l.taints[id] = true, taint.Value
	}
}

// applyFlags does what the kubelet does: a flag replaces its whole field, but for feature gates, and its repeats add up.
func applyFlags(config Config, flags []flag) Config {
	set := map[string]any{}
	for _, fl := range flags {
		switch value := fl.setting.(type) {
		case nil:
		case []any:
			items, _ := set[fl.field].([]any)
			set[fl.field] = append(items, value...)
		case map[string]any:
			entries, repeated := set[fl.field].(map[string]any)
			if !repeated {
				entries = map[string]any{}
				if gates, ok := config[gatesField].(map[string]any); ok && fl.field == gatesField {
					maps.Copy(entries, gates)
				}
			}
			maps.Copy(entries, value)
			set[fl.field] = entries
		default:
			set[fl.field] = value
		}
	}
	out := config.clone()
	for field, value := range set {
		out.set(field, value)
	}
	return out
}
