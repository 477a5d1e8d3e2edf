package check

import (
	"path"
	"slices"
	"strings"

	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/format/rule"
	"github.com/nodeuserdata/nodeuserdata/internal/node/effective"
)

// unitCommands reports the systemctl commands that fail, or do nothing.
func (c *checker) unitCommands() {
	enabled := map[string]bool{}
	for _, command := range c.host.Commands {
		for _, request := range effective.Requests(command.Step) {
			unit := c.host.Unit(effective.TemplateOf(request.Unit))
			isTemplate := strings.HasSuffix(request.Unit, "@"+path.Ext(request.Unit))
			if request.Verb == "enable" && unit != nil && !enabled[unit.Name] {
				enabled[unit.Name] = true
				c.enable(unit, isTemplate, command.Origin)
			}
			if isTemplate && (request.Starts() || isJob(request.Verb)) {
				c.template(request.Unit, "started or stopped", command.Origin)
			}
		}
	}
}

func isJob(verb string) bool {
	return slices.Contains([]string{"stop", "reload", "try-restart", "reload-or-try-restart", "try-reload-or-restart"}, verb)
}

func (c *checker) enable(unit *effective.Unit, isTemplate bool, origin effective.Origin) {
	if len(unit.Files) == 0 || unit.Files[0].DropIn || !unit.Files[0].Known() || unit.Files[0].Append {
		return
	}
	installs := func(file effective.UnitFile) bool { return slices.Contains(file.Parsed.Sections, "Install") }
	wantedByTemplate := slices.ContainsFunc(unit.Values("WantedBy"), func(s effective.Setting) bool {
		return strings.Contains(s.Value, "@")
	})
	switch {
	case !slices.ContainsFunc(unit.Files, installs):
		unit.Files[0].Report(c.f, rule.UnitNotInstallable,
			report.Marked("{Enable} does nothing for a unit with no [Install] section"), "add one, such as WantedBy=multi-user.target")
	case isTemplate && len(unit.Values("WantedBy")) > 0 && !wantedByTemplate && len(unit.Values("DefaultInstance")) == 0:
		c.template(unit.Name, "enabled", origin)
	}
}

func (c *checker) template(name, action string, origin effective.Origin) {
	instance := report.Quote(strings.Replace(name, "@", "@NAME", 1))
	origin.Report(c.f, rule.UnitTemplate, "a template unit cannot be "+action+" without an instance name",
		"keep the template as it is, and give the command for "+instance)
}
