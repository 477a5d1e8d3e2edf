package kubelet

import (
	"maps"
	"slices"
	"strings"

	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
)

// The properties that findings point to.
const (
	labelsPath   report.Path = "Labels"
	taintsPath   report.Path = "Taints"
	configPath   report.Path = "Kubelet.Config"
	flagsPath    report.Path = "Kubelet.Flags"
	userDataPath report.Path = "UserData"
)

// Settings holds the kubelet settings from one source.
type Settings struct {
	Labels map[string]string
	Taints []Taint
	Config Config
	Flags  []string

	// Where returns the path in UserData of a field such as memorySwap.swapBehavior. FlagsAt is the path of the
	// flags. Both are optional.
	Where   func(field string) report.Path
	FlagsAt report.Path

	// origins is set by Unite.
	origins *origins
}

func (s Settings) where(field string) report.Path {
	if s.Where == nil {
		return userDataPath.Join(report.Path(field))
	}
	return s.Where(field)
}

// Unite checks the typed properties and the settings found in UserData, and merges them. The properties win. In the
// result every label is in Labels and every taint in Taints, whichever flag or field set it, and each flag is one
// safe word. Neither argument is changed. Each value is checked separately. The package startup has the rules about
// several values.
func Unite(typed, fromUserData Settings, version Version, f *report.Findings) Settings {
	upper, lower := readTyped(typed, version, f), readUserData(fromUserData, version, f)
	from := &origins{typed: upper.config, userData: fromUserData}
	united := lower.under(upper, f)
	from.flags = united.flags
	out := Settings{Labels: united.labels, Config: united.config, origins: from}
	for id, value := range united.taints {
		out.Taints = append(out.Taints, Taint{Key: id.Key, Value: value, Effect: id.Effect})
	}
	slices.SortFunc(out.Taints, compareTaints)
	for _, fl := range united.flags {
		out.Flags = append(out.Flags, fl.String())
	}
	return out
}

// Args returns the combined settings as a command line: labels, taints, then the other flags. Config is not included.
func (s Settings) Args() []string {
	var args, labels, taints []string
	for _, key := range slices.Sorted(maps.Keys(s.Labels)) {
		labels = append(labels, key+"="+s.Labels[key])
	}
	for _, taint := range s.Taints {
		taints = append(taints, taint.String())
	}
	if len(labels) > 0 {
		args = append(args, "--node-labels="+strings.Join(labels, ","))
	}
	if len(taints) > 0 {
		args = append(args, "--register-with-taints="+strings.Join(taints, ","))
	}
	return append(args, s.Flags...)
}

// Effective returns the kubelet's final configuration from the combined settings: Config, overridden by Flags.
func (s Settings) Effective() Config {
	return applyFlags(s.Config, s.flags())
}
