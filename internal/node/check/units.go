package check

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/format/rule"
	"github.com/nodeuserdata/nodeuserdata/internal/format/unitfile"
	"github.com/nodeuserdata/nodeuserdata/internal/node/effective"
	"github.com/nodeuserdata/nodeuserdata/internal/node/spec"
)

func (c *checker) units() {
	// The text of Units is refused as it is written, whatever a script does to it later.
	for _, write := range c.host.Writes {
		if isTypedUnit(write) {
			c.unitText(write, unitfile.Parse(write.Content), true)
		}
	}
	for _, unit := range c.host.Units {
		for _, file := range unit.Files {
			if !isTypedUnit(file.File) && !file.Append {
				c.unitText(file.File, file.Parsed, unit.Started.BeforeJoin() && !slices.Contains(spec.JoinUnits(), unit.Name))
			}
		}
		if !slices.ContainsFunc(unit.Files, isUnreadable) {
			c.service(unit)
			c.mountUnit(unit)
		}
	}
}

func isTypedUnit(file effective.File) bool {
	return file.Route == effective.Property && file.At.Within("Units")
}

func isUnreadable(file effective.UnitFile) bool {
	return file.Parsed.Stray > 0 || file.Append
}

func (c *checker) unitText(file effective.File, parsed unitfile.File, startsEarly bool) {
	if parsed.Stray > 0 && file.Known() {
		file.OnLine(parsed.Stray).Refuse(c.f, isTypedUnit(file), rule.UnitSyntax,
			fmt.Sprintf("line %d is not a Key=value under a [Section], so systemd would skip it", parsed.Stray),
			`add the section, or end the line before it with \`)
	}
	// These keys start the units that they name.
	pulling := []string{"Wants", "Requires", "BindsTo", "Upholds", "OnFailure", "OnSuccess", "Unit", "Service", "Also"}
	for _, setting := range parsed.Settings {
		for name := range strings.FieldsSeq(setting.Value) {
			if startsEarly && slices.Contains(pulling, setting.Key) && slices.Contains(spec.JoinUnits(), name) {
				file.OnLine(setting.Line).Refuse(c.f, isTypedUnit(file), rule.ScriptStartsKubelet,
					fmt.Sprintf("line %d: %s=%s would start the kubelet before it is configured", setting.Line, setting.Key, name),
					report.Marked("keep After=, and instead set {Enable} and put WantedBy= with the kubelet's unit under [Install]; or use {AfterJoin}"))
			}
		}
	}
}

// service reports what makes systemd refuse a service, or run its command in a way that the user does not mean.
func (c *checker) service(unit *effective.Unit) {
	if path.Ext(unit.Name) != ".service" || len(unit.Files) == 0 {
		return
	}
	starts, types, own := unit.Values("ExecStart"), unit.Values("Type"), !unit.Files[0].DropIn
	oneshot := len(types) > 0 && types[len(types)-1].Value == "oneshot"
	// The image's unit has an ExecStart already, which a drop-in adds to unless it clears it.
	onImage := !own && slices.Contains([]string{"kubelet.service", "containerd.service"}, unit.Name) && !clearsStart(unit)
	switch {
	case !oneshot && (own && len(starts) > 1 || onImage && len(starts) > 0):
		starts[len(starts)-1].File.Report(c.f, rule.UnitRefused,
			"systemd refuses a service with more than one ExecStart, unless it has Type=oneshot",
			"put an empty ExecStart= line before it, which clears the earlier one")
	case own && len(starts) == 0 && len(unit.Values("ExecStop"))+len(unit.Values("SuccessAction")) == 0:
		file, started := unit.Files[0], unit.Started != effective.Unscheduled
		if started && file.Known() && slices.Contains(file.Parsed.Sections, "Service") {
			file.Report(c.f, rule.UnitRefused, "systemd refuses a service with no ExecStart",
				"add it under [Service]; to change a unit that the image has, write a drop-in")
		}
	}
	for _, key := range []string{"ExecStartPre", "ExecStart", "ExecStartPost"} {
		for _, line := range unit.Values(key) {
			if slices.ContainsFunc(unitfile.Command(line.Value), isShellOperator) {
				line.File.OnLine(line.Line).Report(c.f, rule.UnitShellSyntax,
					fmt.Sprintf("line %d: systemd runs %s without a shell, so |, > and && are passed as plain arguments",
						line.Line, key),
					"wrap the command in /bin/sh -c '...'")
			}
		}
	}
}

func clearsStart(unit *effective.Unit) bool {
	return slices.ContainsFunc(unit.Files, func(file effective.UnitFile) bool {
		return slices.ContainsFunc(file.Parsed.Settings, func(s unitfile.Setting) bool {
			return s.Key == "ExecStart" && s.Value == ""
		})
	})
}

func isShellOperator(word unitfile.Word) bool {
	return !word.Quoted && slices.Contains([]string{"|", "||", "&&", ">", ">>"}, word.Text)
}

func (c *checker) mountUnit(unit *effective.Unit) {
	for _, where := range unit.Values("Where") {
		folder := strings.Trim(where.Value, "/")
		want := strings.NewReplacer("-", `\x2d`, "/", "-").Replace(folder) + ".mount"
		plain := strings.Trim(strings.ToLower(folder), "abcdefghijklmnopqrstuvwxyz0123456789/_-") == "" && folder != ""
		if path.Ext(unit.Name) == ".mount" && plain && unit.Name != want {
			where.File.Report(c.f, rule.UnitRefused,
				"systemd refuses a mount unit that is not named after its Where", "name it "+report.Quote(want))
		}
	}
}
