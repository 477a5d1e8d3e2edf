package spec

import (
	"fmt"
	"path"
	"slices"

	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
)

// Unit is a systemd unit to write, extend, enable or command.
type Unit struct {
	Name    string   `json:"Name" required:"true" doc:"The unit's name with its type, such as backup.timer."`
	Content string   `json:"Content" doc:"The unit file's content. Omit it for a unit that the image already has."`
	DropIns []DropIn `json:"DropIns" doc:"Drop-in files for the unit's .d folder."`
	Enable  *bool    `json:"Enable" doc:"Whether the unit starts at later boots. To start it at the first boot, use Command."`
	Command string   `json:"Command" enum:"start,stop,restart,reload,try-restart,reload-or-restart,reload-or-try-restart" doc:"A systemctl command to run once, at the first boot. The boot does not wait for it."`
}

// DropIn is a file that extends a unit.
type DropIn struct {
	Name    string `json:"Name" required:"true" doc:"The file's name, ending in .conf."`
	Content string `json:"Content" required:"true" doc:"The settings, under their [Section]."`
}

var (
	unitTypes = []string{".service", ".timer", ".socket", ".mount", ".automount", ".path", ".swap", ".target", ".slice"}
	// joinUnits start the kubelet. Only the join step may start them.
	joinUnits = []string{"kubelet.service", "nodeadm-run.service", "snap.kubelet-eks.daemon.service"}
)

func (n *Node) checkUnits(f *report.Findings) {
	seen := map[string]report.Path{}
	for i, unit := range n.Units {
		at := report.Path("Units").Index(i)
		if other, repeated := seen[unit.Name]; repeated {
			f.Error(at.Field("Name"), fmt.Sprintf("%s is already set by %s", report.Quote(unit.Name), report.Mention(other)), "merge the two entries")
		}
		seen[unit.Name] = at
		if unit.Content == "" && len(unit.DropIns) == 0 && unit.Enable == nil && !n.Has(at.Field("Command")) && n.Known(at.Field("DropIns")) {
			f.Error(at, "the entry does nothing", report.Marked("give {Content}, {DropIns}, {Enable} or {Command}"))
		}
		unit.check(at, f)
	}
}

func (unit Unit) check(at report.Path, f *report.Findings) {
	if !isUnitFileName(unit.Name) || !slices.Contains(unitTypes, path.Ext(unit.Name)) {
		f.Error(at.Field("Name"), report.Quote(unit.Name)+" is not a unit's name", `use letters, digits and :_.@\-, and end it in its type, such as .service or .timer`)
	}
	enabled := unit.Enable != nil && *unit.Enable
	if slices.Contains(joinUnits, unit.Name) && (unit.Command != "" || enabled) {
		f.Error(at, report.Marked("a {Command} or {Enable} on ")+unit.Name+" would run before the kubelet is configured",
			report.Marked("remove it: the kubelet starts with your {DropIns} when the node joins"))
	}
	names := map[string]bool{}
	for i, dropIn := range unit.DropIns {
		dropInAt := at.Field("DropIns").Index(i)
		if !isUnitFileName(dropIn.Name) || path.Ext(dropIn.Name) != ".conf" {
			f.Error(dropInAt.Field("Name"), "systemd would not read "+report.Quote(dropIn.Name), "use a plain file name that ends in .conf")
		} else if names[dropIn.Name] {
			f.Error(dropInAt.Field("Name"), "the unit has another drop-in of this name", "rename one, or merge the two")
		}
		names[dropIn.Name] = true
	}
}

func isUnitFileName(name string) bool {
	return madeOf(name, alphanumeric+`:_.@\-`) && len(name) <= 255 && name[0] != '.' && name[0] != '-'
}

// HasUnitType reports whether a name ends in a unit's type, such as .service.
func HasUnitType(name string) bool {
	return slices.Contains(unitTypes, path.Ext(name))
}

// JoinUnits lists the units that start the kubelet.
func JoinUnits() []string {
	return joinUnits
}

// KubeletUnit returns the name of the node's kubelet service. Ubuntu's EKS image runs it from a snap.
func (n *Node) KubeletUnit() string {
	if n.AmiFamily == Ubuntu && n.Hybrid == nil {
		return "snap.kubelet-eks.daemon.service"
	}
	return "kubelet.service"
}
