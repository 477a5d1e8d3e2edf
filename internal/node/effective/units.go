package effective

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/format/shell"
	"github.com/nodeuserdata/nodeuserdata/internal/format/unitfile"
	"github.com/nodeuserdata/nodeuserdata/internal/node/spec"
)

// Unit is a systemd unit for which the user writes a unit file or a drop-in.
type Unit struct {
	Name string
	// Files are the unit file, if the user writes one, and then the drop-ins in the order in which systemd reads them.
	Files []UnitFile
	// Started is the stage of the first boot that starts the unit, or Unscheduled.
	Started Stage

	paths, after map[string]bool
	values       map[string][]Setting
}

// UnitFile is a file with its settings.
type UnitFile struct {
	File
	Parsed unitfile.File
	DropIn bool
}

// Setting is a line of a unit, with the file that it is in.
type Setting struct {
	unitfile.Setting
	File *UnitFile
}

// Values lists the settings of a key that are in force: an empty value clears those before it.
func (u *Unit) Values(key string) []Setting {
	return u.values[key]
}

// IsAfter reports whether the unit is ordered after one of the others.
func (u *Unit) IsAfter(others ...string) bool {
	return slices.ContainsFunc(others, func(name string) bool { return u.after[name] })
}

func (u *Unit) merge() {
	u.values, u.after = map[string][]Setting{}, map[string]bool{}
	for i := range u.Files {
		for _, setting := range u.Files[i].Parsed.Settings {
			u.values[setting.Key] = append(u.values[setting.Key], Setting{setting, &u.Files[i]})
			if setting.Value == "" {
				delete(u.values, setting.Key)
			}
		}
	}
	for _, setting := range u.values["After"] {
		for name := range strings.FieldsSeq(setting.Value) {
			u.after[name] = true
		}
	}
}

// unitOf gives the unit that a path is the unit file or a drop-in of, or "".
func unitOf(name string) (unit string, dropIn bool) {
	if folder, isDropIn := strings.CutSuffix(path.Dir(name), ".d"); isDropIn && path.Ext(name) == ".conf" {
		name, dropIn = folder, true
	}
	folders := []string{"/etc/systemd/system", "/run/systemd/system", "/usr/lib/systemd/system", "/lib/systemd/system"}
	if !slices.Contains(folders, path.Dir(name)) {
		return "", false
	}
	return path.Base(name), dropIn
}

func (r *reader) noteUnitFile(file File) {
	name, _ := unitOf(file.Path)
	if !spec.HasUnitType(name) {
		return
	}
	if r.units[name] == nil {
		r.units[name] = &Unit{Name: name, Started: Unscheduled, paths: map[string]bool{}}
	}
	r.units[name].paths[file.Path] = true
}

// unit reads a unit's files as they are now.
func (r *reader) unit(name string) *Unit {
	u := r.units[name]
	u.Files = nil
	for _, name := range slices.Sorted(maps.Keys(u.paths)) {
		if pieces := r.files[name]; pieces != nil {
			file := joined(pieces)
			_, dropIn := unitOf(name)
			u.Files = append(u.Files, UnitFile{file, unitfile.Parse(file.Content), dropIn})
		}
	}
	slices.SortStableFunc(u.Files, func(a, b UnitFile) int { return strings.Compare(a.order(), b.order()) })
	u.merge()
	return u
}

func (f UnitFile) order() string {
	if f.DropIn {
		return path.Base(f.Path)
	}
	return ""
}

// TemplateOf returns a@.service for a@b.service, and any other name as it is.
func TemplateOf(name string) string {
	if prefix, _, isInstance := strings.Cut(name, "@"); isInstance {
		return prefix + "@" + path.Ext(name)
	}
	return name
}

// start lists the commands of one of the user's units, the first time that something starts it.
func (r *reader) start(name string, starter Origin) {
	if r.units[name] == nil {
		name = TemplateOf(name)
	}
	if r.units[name] == nil || r.run[name] {
		return
	}
	r.run[name] = true
	u := r.unit(name)
	u.Started = starter.Stage
	if u.IsAfter(spec.JoinUnits()...) {
		starter = starter.during(AfterJoin)
	}
	starter.Maybe = starter.Maybe || slices.ContainsFunc(u.Files, hasCondition)
	r.exec(u.Values("ExecStartPre"), starter)
	if slices.Contains(spec.JoinUnits(), name) {
		starter = starter.during(AfterJoin)
	}
	r.exec(u.Values("ExecStart"), starter)
	r.exec(u.Values("ExecStartPost"), starter)
	r.mountUnit(u)
}

func hasCondition(file UnitFile) bool {
	return slices.ContainsFunc(file.Parsed.Settings, func(s unitfile.Setting) bool { return strings.Contains(s.Key, "Condition") })
}

func (r *reader) exec(lines []Setting, starter Origin) {
	for _, line := range lines {
		var words []string
		for _, word := range unitfile.Command(line.Value) {
			words = append(words, strings.ReplaceAll(word.Text, "$$", "$"))
		}
		origin := line.File.by(Indirect)
		origin.Stage, origin.Maybe = starter.Stage, starter.Maybe
		for _, step := range shell.Steps(commandLine(words)) {
			// A unit may wait as long as it likes, since the boot does not wait for it.
			step.Awaited = false
			r.command(Command{origin, step})
		}
	}
}

func (r *reader) typedUnitFiles() {
	const folder = "/etc/systemd/system/"
	for i, unit := range r.n.Units {
		at := report.Path("Units").Index(i)
		if unit.Content != "" {
			r.typedUnitFile(at.Field("Content"), folder+unit.Name, unit.Content)
		}
		for j, dropIn := range unit.DropIns {
			r.typedUnitFile(at.Field("DropIns").Index(j).Field("Content"), folder+unit.Name+".d/"+dropIn.Name, dropIn.Content)
		}
	}
}

func (r *reader) typedUnitFile(at report.Path, name, content string) {
	if !r.n.Known(at) {
		content = shell.Unknown
	}
	r.write(File{Origin: typed(at), Path: name, Content: content})
}

func (r *reader) typedUnitCommands() {
	for i, unit := range r.n.Units {
		at := report.Path("Units").Index(i)
		if !r.n.Known(at.Field("Name")) {
			continue
		}
		if unit.Enable != nil && *unit.Enable {
			r.command(Command{typed(at.Field("Enable")), shell.Step{Words: []string{"systemctl", "enable", unit.Name}}})
		}
		if unit.Command != "" {
			words := []string{"systemctl", "--no-block", unit.Command, unit.Name}
			r.command(Command{typed(at.Field("Command")), shell.Step{Words: words}})
		}
	}
}
