package check

import (
	"strings"

	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/format/rule"
	"github.com/nodeuserdata/nodeuserdata/internal/node/effective"
	"github.com/nodeuserdata/nodeuserdata/internal/node/spec"
)

const bootstrapScript = "/etc/eks/bootstrap.sh"

// joinCommand is a command that belongs to the join step, and so to no script of the user's.
type joinCommand struct {
	program, verb string
	message, fix  string
	// afterJoin says that the command is wrong after the join too.
	afterJoin bool
}

func (c *checker) ownedByJoin() []joinCommand {
	useCustom := report.Marked("remove the call, or use {AmiFamily} Custom")
	switch {
	case c.n.PassesThrough() || c.n.AmiFamily == spec.Bottlerocket:
		return nil
	case c.n.AmiFamily == spec.Windows:
		return []joinCommand{{"start-eksbootstrap.ps1", "", windowsCall, windowsCallFix, true}}
	case c.n.Hybrid != nil && c.n.AmiFamily != spec.AL2:
		return []joinCommand{
			{"nodeadm", "install", "this calls nodeadm install, which would then run twice", useCustom, false},
			{"nodeadm", "init", "this calls nodeadm init, which would then run twice", useCustom, false},
		}
	case c.n.AmiFamily == spec.AL2 || c.n.AmiFamily == spec.Ubuntu:
		return []joinCommand{{
			bootstrapScript, "", "this calls bootstrap.sh, which would then run twice",
			report.Marked("remove the call and use {BootstrapArgs} and {Kubelet}, or use {AmiFamily} Custom"), true,
		}}
	}
	return []joinCommand{
		{
			bootstrapScript, "", "bootstrap.sh always fails on AL2023",
			report.Marked("remove the call: nodeadm joins the node, with the settings in {Kubelet}, {Labels} and {Taints}"), true,
		},
		{
			"nodeadm", "init", "the image already runs nodeadm init after this script",
			"remove the call; for settings computed at boot, write a NodeConfig to /etc/eks/nodeadm.d", false,
		},
	}
}

const windowsCall = "the script calls Start-EKSBootstrap.ps1, which would then run twice"

var windowsCallFix = report.Marked("remove the call and give its arguments as properties, or use {AmiFamily} Custom")

func (c *checker) joinCommands() {
	refused := c.windowsJoinArguments()
	for _, owned := range c.ownedByJoin() {
		for _, command := range c.host.Commands {
			origin := command.Origin
			switch {
			case refused[origin.At]:
			case origin.Route != effective.Indirect && origin.Stage.BeforeJoin() && owned.isWritten(command.Bare):
				origin.Refuse(c.f, true, rule.JoinCommand, owned.message, owned.fix)
			case !owned.isRun(command) || !origin.Stage.BeforeJoin() && !owned.afterJoin:
			case origin.Maybe:
				origin.Report(c.f, rule.ConditionalJoinCommand, owned.message, owned.fix)
			default:
				origin.Report(c.f, rule.JoinCommand, owned.message, owned.fix)
			}
		}
	}
}

// isWritten reports whether the words spell the command out.
func (j joinCommand) isWritten(words []string) bool {
	return len(words) > 0 && j.isProgram(words[0]) && (j.verb == "" || len(words) > 1 && words[1] == j.verb)
}

func (j joinCommand) isRun(command effective.Command) bool {
	return len(command.Words) > 0 && j.isProgram(command.Resolve(command.Words[0])) &&
		(j.verb == "" || command.Has(j.verb)) && !command.Has("--help", "-h")
}

func (j joinCommand) isProgram(word string) bool {
	return word == j.program || strings.HasSuffix(word, "/"+j.program)
}

// windowsJoinArguments knows the call by its argument, since scripts mostly keep the program's path in a variable.
func (c *checker) windowsJoinArguments() map[report.Path]bool {
	refused := map[report.Path]bool{}
	if c.n.AmiFamily != spec.Windows || c.n.PassesThrough() {
		return refused
	}
	for _, script := range c.host.Scripts {
		for line := range strings.Lines(strings.ToLower(script.Text)) {
			if code, _, _ := strings.Cut(line, "#"); strings.Contains(code, " -eksclustername ") {
				script.Refuse(c.f, script.Route != effective.Indirect, rule.JoinCommand, windowsCall, windowsCallFix)
				refused[script.At] = true
			}
		}
	}
	return refused
}
