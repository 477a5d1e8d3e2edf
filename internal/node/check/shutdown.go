package check

import (
	"slices"
	"strconv"
	"strings"

	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/format/rule"
	"github.com/nodeuserdata/nodeuserdata/internal/format/shell"
	"github.com/nodeuserdata/nodeuserdata/internal/node/effective"
	"github.com/nodeuserdata/nodeuserdata/internal/node/spec"
)

type shutdown int

const (
	staysUp shutdown = iota
	reboots
	powersOff
)

// A shutdown that is this many minutes away leaves time for the join.
const minutesToJoin = 5

func (c *checker) shutdowns() {
	for _, command := range c.host.Commands {
		origin, kind := command.Origin, linuxShutdown(command.Step)
		if c.n.AmiFamily == spec.Windows {
			kind = windowsShutdown(command.Step)
		}
		if command.Has("--help", "-whatif") {
			continue
		}
		// One script may serve several families, and only Bottlerocket has this program.
		if command.Is("apiclient") && c.n.AmiFamily != spec.Bottlerocket {
			continue
		}
		switch {
		case kind == powersOff && !origin.Maybe && origin.Stage != effective.Unscheduled:
			origin.Report(c.f, rule.PowerOff, "this shuts the node down at its first boot", "remove it")
		case kind != reboots || !origin.Stage.BeforeJoin():
		case origin.Stage != effective.EveryBoot:
			c.rebootBeforeJoin(origin)
		case !origin.Maybe:
			origin.Report(c.f, rule.RebootLoop, "this runs at every boot, so the node reboots in a loop",
				report.Marked("reboot in {AfterJoin}, or make the change in your AMI"))
		}
	}
}

func (c *checker) rebootBeforeJoin(origin effective.Origin) {
	message := "this reboots the node before setup ends, and setup runs only once, so the node does not join"
	fix := report.Marked("reboot in {AfterJoin}, or make the change in your AMI")
	switch {
	case c.n.AmiFamily == spec.Windows:
		message = "this restarts the node before it joins, and user data runs only once, so it never joins"
		fix = report.Marked("restart in {AfterJoin}, or make the change in your AMI")
	case c.n.AmiFamily == spec.Bottlerocket:
		fix = "use settings.boot.reboot-to-reconcile, or make the change in your AMI"
	case c.onImage(spec.AL2023) && origin.Stage == effective.UserParts:
		// Here nodeadm joins the node at the next boot.
		message = "a reboot skips the rest of the user data, which runs only once, and pods may be scheduled just before the node goes down"
	}
	origin.Report(c.f, rule.RebootBeforeJoin, message, fix)
}

// Reboots reports whether a Linux command reboots the node at once, or within a few minutes.
func Reboots(step shell.Step) bool {
	return linuxShutdown(step) == reboots
}

func linuxShutdown(step shell.Step) shutdown {
	operands := step.Operands()
	verb := step.Program()
	switch {
	case step.Is("shutdown"):
		return scheduledShutdown(step)
	case step.Is("systemctl", "init", "telinit", "apiclient") && len(operands) > 0:
		verb = operands[0]
		if (verb == "start" || verb == "isolate") && len(operands) > 1 {
			verb = strings.TrimSuffix(operands[1], ".target")
		}
	case slices.ContainsFunc(step.Writes, func(w shell.Write) bool {
		return w.Path == "/proc/sysrq-trigger" && strings.TrimSpace(w.Text) == "b"
	}):
		return reboots
	}
	switch verb {
	case "reboot", "soft-reboot", "6":
		return reboots
	case "kexec":
		if step.Is("systemctl") || step.Has("-e", "--exec") {
			return reboots
		}
	case "poweroff", "halt", "0":
		return powersOff
	}
	return staysUp
}

func scheduledShutdown(step shell.Step) shutdown {
	when := "+1"
	if operands := step.Operands(); len(operands) > 0 {
		when = strings.Replace(operands[0], "now", "+0", 1)
	}
	minutes, err := strconv.Atoi(when)
	isReboot := func(word string) bool {
		return word == "--reboot" || strings.HasPrefix(word, "-") && !strings.HasPrefix(word, "--") && strings.Contains(word, "r")
	}
	switch {
	case err != nil || minutes >= minutesToJoin || step.Has("-c", "-k", "--show"):
		return staysUp
	case slices.ContainsFunc(step.Words, isReboot):
		return reboots
	}
	return powersOff
}

func windowsShutdown(step shell.Step) shutdown {
	if i := slices.IndexFunc(step.Words, func(word string) bool { return word == "/t" || word == "-t" }); i > 0 {
		seconds, _ := strconv.Atoi(step.Words[min(i+1, len(step.Words)-1)])
		if seconds >= 60*minutesToJoin {
			return staysUp
		}
	}
	switch {
	case step.Is("restart-computer"), step.Is("shutdown") && step.Has("/r", "-r", "/g"):
		return reboots
	case step.Is("rename-computer", "add-computer", "install-windowsfeature", "uninstall-windowsfeature") && step.Has("-restart"):
		return reboots
	case step.Is("stop-computer"), step.Is("shutdown") && step.Has("/s", "-s", "/p"):
		return powersOff
	}
	return staysUp
}
