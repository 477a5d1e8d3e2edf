package bottlerocket

import (
	"slices"
	"strings"

	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/format/rule"
	"github.com/nodeuserdata/nodeuserdata/internal/format/shell"
)

// bootParameters returns the tables of kernel and init parameters, under each of their names.
func (d *document) bootParameters() []entry {
	return d.entry("boot").tables()
}

// checkBoot finds a reboot that never comes, and one that comes at every boot.
func (d *document) checkBoot() {
	reconciles := d.get("boot.reboot-to-reconcile") == true
	commandsReboot, containersReboot := d.checkCommandReboots(), d.checkContainerReboots()
	for _, parameters := range d.bootParameters() {
		if parameters.model == nil || !parameters.given() {
			continue
		}
		if !reconciles && !commandsReboot && !containersReboot {
			d.report(rule.BottlerocketBootParameters, parameters,
				"boot parameters apply only after a reboot, and nothing reboots the node",
				"set settings.boot.reboot-to-reconcile to true")
		}
		// /proc/bootconfig shows a parameter with no value as "", and prairiedog takes that for a change.
		for _, parameter := range parameters.children() {
			if values, isList := parameter.value.([]any); reconciles && isList && len(values) == 0 {
				d.report(rule.BottlerocketEmptyBootParameter, parameter,
					`the kernel reports an empty list as [""], so reboot-to-reconcile sees a change and reboots at every boot`,
					`give [""], or a value`)
			}
		}
	}
}

const rebootLoop = "this runs at every boot before the kubelet starts, so the node reboots in a loop"

// checkCommandReboots reports whether a bootstrap command reboots the node or asks for reboot-to-reconcile.
func (d *document) checkCommandReboots() (reboots bool) {
	for _, group := range d.entry("bootstrap-commands").tables() {
		mode := group.child("mode").value
		if mode != "always" && mode != "once" {
			continue
		}
		for _, command := range group.child("commands").children() {
			arguments := apiclientArguments(command)
			if isReboot(arguments) && mode == "always" {
				d.report(rule.BottlerocketRebootLoop, command, rebootLoop,
					`set mode to "once", or use settings.boot.reboot-to-reconcile`)
			}
			reboots = reboots || strings.Contains(strings.Join(arguments, " "), "reboot")
		}
	}
	return reboots
}

// checkContainerReboots reports whether a bootstrap container's script may reboot the node.
func (d *document) checkContainerReboots() (reboots bool) {
	for _, container := range d.entry("bootstrap-containers").tables() {
		mode, userData := container.child("mode").value, container.child("user-data")
		script := fromBase64(userData.text())
		if mode == "off" || !strings.Contains(script, "reboot") {
			continue
		}
		reboots = true
		if mode == "always" && alwaysReboots(script) {
			d.report(rule.BottlerocketRebootLoop, userData, rebootLoop,
				"reboot only if something changed, or use settings.boot.reboot-to-reconcile")
		}
	}
	return reboots
}

// alwaysReboots reports whether the script asks for a reboot with no condition, and cannot exit before that.
func alwaysReboots(script string) bool {
	return slices.ContainsFunc(shell.Steps(script), func(step shell.Step) bool {
		return step.Is("apiclient") && step.Has("reboot") && !step.Conditional
	})
}

// apiclientArguments returns a command's words after apiclient, without the options that every subcommand takes.
func apiclientArguments(command entry) []string {
	var arguments []string
	words := command.children()
	for i := 1; i < len(words); i++ {
		switch word := words[i].text(); word {
		case "--log-level", "-s", "--socket-path":
			i++
		case "-v", "--verbose":
		default:
			arguments = append(arguments, word)
		}
	}
	return arguments
}

// isReboot takes the reboot subcommand, and the raw request that it sends.
func isReboot(arguments []string) bool {
	return len(arguments) > 0 && arguments[0] == "reboot" ||
		slices.Contains(arguments, "/actions/reboot") && slices.Contains(arguments, "POST")
}

// checkBootstrapCommands goes through the commands in the order in which they run.
func (d *document) checkBootstrapCommands() {
	hasDisks := false
	for _, group := range d.entry("bootstrap-commands").tables() {
		mode := group.child("mode").value
		if mode == nil {
			d.report(rule.BottlerocketNoEffect, group, "these commands never run, since mode is off by default",
				`set mode to "once" or "always"`)
		}
		if mode == nil || mode == "off" {
			continue
		}
		for _, command := range group.child("commands").children() {
			switch line := strings.Join(apiclientArguments(command), " ") + " "; {
			case strings.HasPrefix(line, "ephemeral-storage init "):
				hasDisks = true
			case strings.HasPrefix(line, "ephemeral-storage bind ") && !hasDisks:
				d.report(rule.BottlerocketCommandFails, command, "bind fails unless ephemeral-storage init runs first",
					report.Marked("use {InstanceStore}, or run init first; tables of commands run in the order of their names"))
			case strings.HasPrefix(line, "exec "):
				d.report(rule.BottlerocketCommandFails, command,
					"exec fails, since host containers start after bootstrap commands",
					report.Marked("use {BeforeJoin}, or a bootstrap container"))
			}
		}
	}
}
