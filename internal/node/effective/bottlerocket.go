package effective

import (
	"fmt"
	"maps"
	"slices"

	"github.com/nodeuserdata/nodeuserdata/internal/format/mime"
	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/format/shell"
	"github.com/nodeuserdata/nodeuserdata/internal/format/tomltree"
)

// bottlerocket reads the settings that carry kernel parameters and scripts.
// Its scripts run in containers, so the files and units that they write are not the host's.
func (r *reader) bottlerocket() {
	text, origin := r.document()
	root, _ := tomltree.Parse(text)
	origin = origin.by(Indirect)
	values := tomltree.Table(root, "settings", "kernel", "sysctl")
	for _, key := range slices.Sorted(maps.Keys(values)) {
		r.sysctl(origin.Below(report.Path("settings.kernel.sysctl").Key(key)), key, fmt.Sprint(values[key]))
	}
	r.typedSysctls()
	kubernetes := tomltree.Table(root, "settings", "kubernetes")
	r.host.NamedByID = kubernetes["hostname-override-source"] == "instance-id" && kubernetes["hostname-override"] == nil
	commands := tomltree.Table(root, "settings", "bootstrap-commands")
	for _, name := range slices.Sorted(maps.Keys(commands)) {
		r.bootstrapCommands(tomltree.Table(commands, name), origin.Below(report.Path("settings.bootstrap-commands").Field(name)))
	}
	containers := tomltree.Table(root, "settings", "bootstrap-containers")
	for _, name := range slices.Sorted(maps.Keys(containers)) {
		at := report.Path("settings.bootstrap-containers").Field(name).Field("user-data")
		r.bootstrapContainer(tomltree.Table(containers, name), origin.Below(at))
	}
	r.scripts("BeforeJoin", r.n.BeforeJoin, SetUp)
	r.host.Writes, r.host.Mounts = nil, nil
	clear(r.files)
	clear(r.units)
}

func (r *reader) bootstrapCommands(settings map[string]any, origin Origin) {
	commands, _ := settings["commands"].([]any)
	for _, command := range commands {
		list, _ := command.([]any)
		var step shell.Step
		for _, word := range list {
			step.Words = append(step.Words, fmt.Sprint(word))
		}
		if settings["mode"] != "off" {
			r.sysctlCommand(step, origin)
		}
	}
}

// bootstrapContainer reads user-data as a script where it has a #! line. An image of the user's own may take anything.
func (r *reader) bootstrapContainer(settings map[string]any, origin Origin) {
	encoded, _ := settings["user-data"].(string)
	script, _ := mime.DecodeBase64(encoded)
	if settings["mode"] == "off" || mime.Detect(string(script)) != mime.FormScript {
		return
	}
	// When it runs depends on its mode, which the checks of Bottlerocket's settings judge.
	origin.Stage = Unscheduled
	r.script(Script{Origin: origin, Text: string(script), Executed: settings["source"] == nil})
}
