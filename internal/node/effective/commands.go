package effective

import (
	"path"
	"strings"

	"github.com/nodeuserdata/nodeuserdata/internal/format/shell"
	"github.com/nodeuserdata/nodeuserdata/internal/node/spec"
)

func (r *reader) script(script Script) {
	r.host.Scripts = append(r.host.Scripts, script)
	read := shell.Steps
	if r.n.AmiFamily == spec.Windows {
		read = shell.PowerShellSteps
	}
	for _, step := range read(script.Text) {
		origin := script.Origin
		// A script that another script writes is reported at the line that writes it.
		if origin.Line == 0 {
			origin.Line = step.Line
		}
		r.command(Command{origin, step})
	}
}

// command lists a command, and applies what it does to the host.
func (r *reader) command(c Command) {
	c.Origin.Maybe = c.Origin.Maybe || c.Conditional
	if c.Delayed {
		c.Origin.Stage = Unscheduled
	}
	r.host.Commands = append(r.host.Commands, c)
	origin := c.Origin.by(Indirect)
	for _, write := range c.Writes {
		r.write(File{Origin: origin, Path: write.Path, Content: write.Text, Append: write.Append})
	}
	r.fileCommand(c.Step, origin)
	r.mountCommand(c.Step, origin)
	r.sysctlCommand(c.Step, origin)
	for _, request := range Requests(c.Step) {
		if request.Starts() {
			r.start(request.Unit, origin)
		}
	}
	if len(c.Words) > 0 {
		r.runFile(r.programPath(c.Step), origin, !c.Interpreted)
	}
}

// programPath finds a program that the user's own files may hold.
func (r *reader) programPath(step shell.Step) string {
	if step.Interpreted || strings.Contains(step.Words[0], "/") {
		return step.Resolve(step.Words[0])
	}
	for _, folder := range []string{"/usr/local/sbin", "/usr/local/bin", "/usr/sbin"} {
		if name := path.Join(folder, step.Words[0]); r.files[name] != nil {
			return name
		}
	}
	return path.Join("/usr/bin", step.Words[0])
}

// runFile reads one of the user's files as a script, the first time that something runs it.
func (r *reader) runFile(name string, caller Origin, executed bool) {
	if r.run[name] || r.files[name] == nil || r.budget < 0 {
		return
	}
	r.run[name] = true
	file := joined(r.files[name])
	if file.Append || !r.spend(len(file.Content)+scriptCost) {
		return
	}
	origin := file.by(Indirect)
	origin.Stage, origin.Maybe = caller.Stage, caller.Maybe
	r.script(Script{origin, file.Content, executed, executed && r.denied[name]})
}

// scriptCost is charged for each script that another starts, so that they cannot nest without end.
const scriptCost = 1 << 10

// Request is what a command asks of one systemd unit or Windows service.
type Request struct {
	Verb, Unit string
	// Waits is true if the command returns only after the unit has started.
	Waits bool
}

// Starts reports whether the request starts a unit that is stopped.
func (q Request) Starts() bool {
	return q.Verb == "start" || q.Verb == "restart" || q.Verb == "reload-or-restart"
}

// Requests parses calls of systemctl, service, snap and their Windows equivalents. `enable --now` is two requests.
func Requests(step shell.Step) []Request {
	if !step.Is("systemctl", "service", "snap", "start-service", "restart-service", "net", "sc") {
		return nil
	}
	operands := step.Operands("-p", "--property", "-t", "--type", "-s", "--signal", "-erroraction")
	switch verb, isCmdlet := strings.CutSuffix(step.Program(), "-service"); {
	case isCmdlet:
		operands = append([]string{verb}, operands...)
	case step.Is("service") && len(operands) > 1:
		operands = []string{operands[1], operands[0]}
	}
	var requests []Request
	waits, now := !step.Has("--no-block"), step.Has("--now")
	for _, name := range operands[min(1, len(operands)):] {
		if step.Is("snap") {
			name = "snap." + strings.TrimSuffix(name, ".daemon") + ".daemon"
		}
		if !spec.HasUnitType(name) {
			name += ".service"
		}
		requests = append(requests, Request{operands[0], name, waits})
		if operands[0] == "enable" && now {
			requests = append(requests, Request{"start", name, waits})
		}
	}
	return requests
}
