package effective

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/nodeuserdata/nodeuserdata/internal/format/mime"
	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/format/shell"
	"github.com/nodeuserdata/nodeuserdata/internal/node/spec"
)

// linux follows a first boot under cloud-init.
func (r *reader) linux() {
	scripts := r.userParts()
	for _, script := range scripts {
		if script.early {
			r.script(script.Script)
		}
	}
	for _, step := range []func(Document){r.bootCommands, r.writeFiles, r.cloudMounts} {
		for _, config := range r.host.CloudConfigs {
			step(config)
		}
	}
	r.scriptFolders()
	for _, script := range scripts {
		if !script.early {
			r.script(script.Script)
		}
	}
	for _, config := range r.host.CloudConfigs {
		r.runCommands(config)
	}
	r.setUp()
	r.join()
	r.scripts("AfterJoin", r.n.AfterJoin, AfterJoin)
	for _, config := range r.host.CloudConfigs {
		r.powerState(config)
	}
}

// setUp follows the order of the set-up script.
func (r *reader) setUp() {
	r.generated(filesBeforeUsers(r.n))
	for i, volume := range r.n.Volumes {
		at := report.Path("Volumes").Index(i)
		r.mount(Mount{typed(at.Field("Path")), strings.Join(volume.Devices, " "), volume.Path})
	}
	r.typedFiles()
	r.typedSysctls()
	r.generated(filesAfterUsers(r.n))
	r.typedUnitFiles()
	r.scripts("BeforeJoin", r.n.BeforeJoin, SetUp)
	r.typedUnitCommands()
}

// join starts containerd and the kubelet, and with them the commands in their drop-ins.
func (r *reader) join() {
	r.generated(filesOfJoin(r.n))
	for _, name := range []string{"nodeadm-run.service", "containerd.service", r.n.KubeletUnit()} {
		r.start(name, Origin{Stage: SetUp})
	}
}

func (r *reader) scripts(property report.Path, scripts spec.Scripts, stage Stage) {
	for i, text := range scripts {
		r.script(Script{Origin: typed(r.n.ScriptPath(property, i)).during(stage), Text: text, Executed: true})
	}
}

func (r *reader) typedFiles() {
	for i, file := range r.n.Files {
		at := report.Path("Files").Index(i)
		content := "Content"
		if file.ContentBase64 != nil {
			content = "ContentBase64"
		}
		if file.From != nil {
			content = "From"
		}
		text := string(file.Bytes())
		if file.From != nil || !r.n.Has(at.Field(content)) || !r.n.Known(at.Field(content)) {
			text = shell.Unknown
		}
		if r.n.Known(at.Field("Path")) {
			r.write(File{Origin: typed(at.Field(content)), Path: r.cleanPath(file.Path), Content: text})
			mode, _ := strconv.ParseUint(file.Permissions(), 8, 12)
			r.denied[file.Path] = mode&0o111 == 0 && r.n.Known(at.Field("Mode"))
		}
	}
}

func (r *reader) typedSysctls() {
	for _, key := range slices.Sorted(maps.Keys(r.n.Sysctl)) {
		r.sysctl(typed(report.Path("Sysctl").Key(key)), key, r.n.Sysctl[key])
	}
}

// document gives the user's own user data, and its origin. Nothing is known of the order in a whole document.
func (r *reader) document() (string, Origin) {
	switch {
	case r.n.OverrideBase64 != "":
		data := r.n.Override()
		if mime.IsGzip(data) {
			data, _ = mime.Inflate(data)
		}
		return string(data), Origin{At: "OverrideBase64", Stage: Unscheduled}
	case r.n.PassesThrough():
		return r.n.UserData, Origin{At: "UserData", Stage: Unscheduled}
	}
	return r.n.UserData, Origin{At: "UserData", Stage: UserParts, Route: Part}
}
