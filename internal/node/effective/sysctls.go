package effective

import (
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/nodeuserdata/nodeuserdata/internal/format/shell"
	"github.com/nodeuserdata/nodeuserdata/internal/format/tomltree"
)

// Sysctl is a kernel parameter. Key has dots, as in vm.max_map_count.
type Sysctl struct {
	Origin
	Key, Value string
	// Replaced is true if another value always overrides this one before the kubelet starts.
	Replaced bool
}

func (r *reader) sysctl(origin Origin, key, value string) {
	key = strings.ReplaceAll(strings.TrimSpace(key), "/", ".")
	r.sysctls = append(r.sysctls, Sysctl{Origin: origin, Key: key, Value: strings.TrimSpace(value)})
}

func (r *reader) sysctlCommand(step shell.Step, origin Origin) {
	switch {
	case step.Is("sysctl"):
		for _, operand := range step.Operands() {
			if key, value, assigns := strings.Cut(operand, "="); assigns {
				r.sysctl(origin, key, value)
			} else if name := step.Resolve(operand); r.files[name] != nil && !r.run[name] {
				r.run[name] = true
				r.sysctlFile(r.files[name])
			}
		}
	case step.Is("apiclient") && step.Has("set"):
		for _, operand := range step.Operands() {
			r.apiclientSetting(operand, origin)
		}
	}
}

// apiclientSetting reads an argument of Bottlerocket's `apiclient set`, which is key=value or JSON.
func (r *reader) apiclientSetting(operand string, origin Origin) {
	if setting, ok := strings.CutPrefix(strings.TrimPrefix(operand, "settings."), "kernel.sysctl."); ok {
		key, value, _ := strings.Cut(strings.ReplaceAll(setting, `"`, ""), "=")
		r.sysctl(origin, key, value)
		return
	}
	var settings map[string]any
	if json.Unmarshal([]byte(operand), &settings) != nil {
		return
	}
	if inner := tomltree.Table(settings, "settings"); inner != nil {
		settings = inner
	}
	values := tomltree.Table(settings, "kernel", "sysctl")
	for _, key := range slices.Sorted(maps.Keys(values)) {
		r.sysctl(origin, key, fmt.Sprint(values[key]))
	}
}

func (r *reader) sysctlFile(pieces []File) {
	for _, piece := range pieces {
		for line := range strings.Lines(piece.Content) {
			line = strings.TrimLeft(line, " \t-")
			if key, value, assigns := strings.Cut(line, "="); assigns && line[0] != '#' && line[0] != ';' {
				r.sysctl(piece.by(Indirect), key, value)
			}
		}
	}
}

// IsSysctlFile reports whether the system reads kernel parameters from the file at each boot.
func IsSysctlFile(name string) bool {
	folders := []string{"/etc/sysctl.d", "/run/sysctl.d", "/usr/local/lib/sysctl.d", "/usr/lib/sysctl.d", "/lib/sysctl.d"}
	return name == "/etc/sysctl.conf" || path.Ext(name) == ".conf" && slices.Contains(folders, path.Dir(name))
}

// orderSysctls puts the files first, in the order of their names, and then what is set directly.
func (r *reader) orderSysctls() {
	direct := r.sysctls
	r.sysctls = nil
	files := slices.DeleteFunc(slices.Clone(r.host.Files), func(f File) bool { return !IsSysctlFile(f.Path) })
	slices.SortStableFunc(files, func(a, b File) int { return strings.Compare(path.Base(a.Path), path.Base(b.Path)) })
	for _, file := range files {
		r.sysctlFile(file.Pieces)
	}
	r.host.Sysctls = slices.Concat(r.sysctls, direct)
	setLater := map[string]bool{}
	for i, s := range slices.Backward(r.host.Sysctls) {
		r.host.Sysctls[i].Replaced = setLater[s.Key]
		setLater[s.Key] = setLater[s.Key] || !s.Maybe && s.Stage.BeforeJoin()
	}
}
