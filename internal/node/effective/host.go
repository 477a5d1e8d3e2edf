// Package effective computes the final state of a node's host: its files, scripts, commands, units, mounts and kernel
// parameters, from all properties and all parts of UserData. It reports no findings. Checks read the result, so that
// one check covers every source, and each value records where the user wrote it.
//
//   - Commands come from BeforeJoin, AfterJoin, scripts and boot hooks in UserData, runcmd, bootcmd, power_state,
//     units' ExecStart lines, and the user's files when one of those runs them.
//   - Files come from Files, write_files, and what a script writes with cat, echo, printf, tee or cp.
//   - Units come from Units, and from files in systemd's folders.
//   - Kernel parameters come from Sysctl, sysctl.d, sysctl -w, /proc/sys, and Bottlerocket's settings and apiclient set.
//   - Mounts and swap come from Volumes, mount, swapon, /etc/fstab, units, and cloud-config's mounts and swap.
package effective

import (
	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/format/shell"
	"github.com/nodeuserdata/nodeuserdata/internal/format/tree"
	"github.com/nodeuserdata/nodeuserdata/internal/node/spec"
)

// Host is the result. Its lists are in the order of the first boot.
// Text that only the running node knows, such as a command's output, is shell.Unknown.
type Host struct {
	// Writes holds every write to a file. Files holds the final content, with one entry for each path.
	Writes, Files []File
	Scripts       []Script
	Commands      []Command
	Units         []*Unit
	Mounts        []Mount
	Swaps         []Swap
	// Sysctls holds every value that a kernel parameter is given.
	Sysctls []Sysctl
	// CloudConfigs holds the cloud-config parts of UserData. NodeConfigs holds its NodeConfig parts, followed by the
	// files in /etc/eks/nodeadm.d.
	CloudConfigs, NodeConfigs []Document
	// NamedByID is true if Bottlerocket's settings use the instance ID as the node's name.
	NamedByID bool
}

// Document is YAML that the user gave as text.
type Document struct {
	Origin
	Root *tree.Node
}

// Script is a text that the host runs.
type Script struct {
	Origin
	Text string
	// Executed is true if the script is run as a program, so that its #! line matters.
	Executed bool
	// Denied is true if the script is run from a file that is not executable.
	Denied bool
}

// Command is one command of a script or a unit. Its origin's Line is the line of the command.
type Command struct {
	Origin Origin
	shell.Step
}

// Stage says when something happens on the host.
type Stage int

// The stages, in order.
const (
	// EveryBoot is bootcmd, boot hooks and per-boot scripts. They come first, and again after a reboot.
	EveryBoot Stage = iota
	// UserParts is the rest of UserData, which runs once.
	UserParts
	// SetUp is the typed properties and BeforeJoin.
	SetUp
	// AfterJoin is anything that follows the kubelet's start.
	AfterJoin
	// Unscheduled has no known time, such as the commands of a unit that a timer starts.
	Unscheduled
)

// BeforeJoin reports whether the kubelet has not started yet.
func (s Stage) BeforeJoin() bool {
	return s < AfterJoin
}

// Route is the kind of input that a value came from.
type Route int

// The values of Route.
const (
	// Indirect is anything found inside another value, such as a file that a script writes.
	Indirect Route = iota
	// Property is a typed property.
	Property
	// Part is a plain script, runcmd or NodeConfig in UserData.
	Part
	// Generated is what the renderer writes for a typed property, such as hosts.toml for RegistryMirrors.
	Generated
)

// Read computes the host of a node. It skips invalid input, which decoding and rendering report.
func Read(n *spec.Node) *Host {
	r := newReader(n)
	switch n.AmiFamily {
	case spec.Windows:
		r.windows()
	case spec.Bottlerocket:
		r.bottlerocket()
	default:
		r.linux()
	}
	r.finish()
	return r.host
}

// The most bytes that are read beyond the input itself, as when a script runs a file that another one wrote.
const maxIndirect = 1 << 20

type reader struct {
	n    *spec.Node
	host *Host
	// files holds the writes that make up each file at this point of the boot.
	files map[string][]File
	units map[string]*Unit
	// run holds the files and the units whose commands are listed already.
	run     map[string]bool
	sysctls []Sysctl
	budget  int
	yaml    tree.Budget
	// denied holds the files whose mode does not let them run.
	denied map[string]bool
}

func newReader(n *spec.Node) *reader {
	return &reader{
		n: n, host: &Host{}, budget: maxIndirect,
		files: map[string][]File{}, units: map[string]*Unit{}, run: map[string]bool{}, denied: map[string]bool{},
	}
}

func (r *reader) spend(size int) bool {
	r.budget -= size
	return r.budget >= 0
}

// typed gives the origin of a typed property.
func typed(at report.Path) Origin {
	return Origin{At: at, Route: Property, Stage: SetUp}
}
