package spec

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
)

// Signal says who waits for the node: a CloudFormation resource, a launch hook, or both.
type Signal struct {
	Stack      string `json:"Stack" doc:"The stack's name or ID. Required, unless you use only LaunchHook."`
	Resource   string `json:"Resource" doc:"The logical ID of the Auto Scaling group. Write it as plain text, because a Ref would be a circular dependency. Required with Stack."`
	LaunchHook string `json:"LaunchHook" doc:"The name of the group's launch lifecycle hook, which the node completes with CONTINUE or ABANDON. Needs FormatVersion 2."`
	Region     string `json:"Region" doc:"The stack's region. The default is Cluster.Region, or else the node's own."`
	Timeout    string `json:"Timeout" doc:"How long the node waits before it signals failure, in ISO 8601. The default is PT10M."`
	When       string `json:"When" enum:"Ready,Registered" doc:"The node state to wait for: Ready (default), or Registered if the network plugin is installed later."`
}

// WhenRegistered signals as soon as the node exists in the cluster, Ready or not.
const WhenRegistered = "Registered"

// longestWait is the most that a CreationPolicy waits.
const longestWait = 12 * time.Hour

// maxHookName is Auto Scaling's limit.
const maxHookName = 255

// ToStack reports whether the node signals a stack, and does not only complete a launch hook.
func (s *Signal) ToStack() bool {
	return s.LaunchHook == "" || s.Stack != "" || s.Resource != ""
}

// Seconds returns the timeout.
func (s *Signal) Seconds() int {
	timeout, _ := ParseDuration(cmp.Or(s.Timeout, "PT10M"))
	return int(timeout.Seconds())
}

// ParseDuration reads the ISO 8601 durations that CloudFormation takes, such as PT1H30M.
func ParseDuration(text string) (time.Duration, bool) {
	units, ok := strings.CutPrefix(strings.ToLower(text), "pt")
	order := strings.Join(strings.FieldsFunc(units, func(r rune) bool { return r >= '0' && r <= '9' }), " ")
	duration, err := time.ParseDuration(units)
	if !ok || err != nil || !slices.Contains([]string{"h", "m", "s", "h m", "h s", "m s", "h m s"}, order) {
		return 0, false
	}
	return duration, true
}

func (n *Node) checkSignal(f *report.Findings) {
	s := n.Signal
	if s == nil {
		return
	}
	if n.Mode != SelfManaged {
		f.Error("Signal",
			"a managed node group does not use signals: EKS waits for its nodes", report.Marked("remove {Signal}, or use {Mode} SelfManaged with an Auto Scaling group"))
	}
	if s.ToStack() {
		s.checkStack(f)
	}
	if s.LaunchHook != "" {
		n.checkLaunchHook(f)
	}
	checkRegion(s.Region, "Signal.Region", f)
	if timeout, ok := ParseDuration(s.Timeout); s.Timeout != "" && (!ok || timeout == 0 || timeout > longestWait) {
		f.Error("Signal.Timeout", report.Quote(s.Timeout)+" is not an ISO 8601 duration from PT1S to PT12H", "write it as PT10M")
	}
}

func (s *Signal) checkStack(f *report.Findings) {
	if s.Stack == "" {
		f.Error("Signal.Stack", "this is required", "add it")
	} else if !madeOf(s.Stack, alphanumeric+"-:/") || !madeOf(s.Stack[:1], alphanumeric) {
		f.Error("Signal.Stack", report.Quote(s.Stack)+" is not a stack's name or ID", "use !Ref AWS::StackName")
	}
	if s.Resource == "" {
		f.Error("Signal.Resource", "this is required", "add it")
	} else if !madeOf(s.Resource, alphanumeric) {
		f.Error("Signal.Resource", report.Quote(s.Resource)+" is not a logical ID", "give the group's key under Resources, which has letters and digits only")
	}
}

func (n *Node) checkLaunchHook(f *report.Findings) {
	const at = "Signal.LaunchHook"
	name := n.Signal.LaunchHook
	switch {
	case n.AmiFamily == Bottlerocket:
		f.Error(at, "Bottlerocket cannot run a script after the node joins, so it cannot complete a lifecycle hook",
			"remove it, and give the instance refresh a warm-up and alarms")
	case !madeOf(name, alphanumeric+"-_/") || name[0] == '-' || len(name) > maxHookName:
		f.Error(at, report.Quote(name)+" is not a lifecycle hook's name",
			"use up to 255 letters, digits, dashes, underscores and slashes, with no dash first")
	case n.Lacks(IndependentWatcher):
		f.Error(at,
			"a launch hook needs format 2: in format 1, a reboot or a time zone change can make the hook terminate a healthy node",
			report.Marked("set {FormatVersion} to 2"))
	}
}
