package startup

import (
	"fmt"
	"time"

	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/format/rule"
	"github.com/nodeuserdata/nodeuserdata/internal/node/kubelet"
	"github.com/nodeuserdata/nodeuserdata/internal/node/kubelet/merged"
)

func (c checker) checkLockedGates() {
	for _, name := range c.Field("featureGates").Keys() {
		gate, _ := kubelet.FindGate(name)
		given := c.Entry("featureGates", name)
		if gate.Locked == 0 || given.Any != !gate.LockedTo || gate.Removed != 0 && c.Minor() >= gate.Removed {
			continue
		}
		if locked := c.Since(gate.Locked); locked.Any == true {
			message := fmt.Sprintf("from Kubernetes 1.%d the feature gate %s is locked to %t, and the kubelet does not start with %t",
				gate.Locked, name, gate.LockedTo, !gate.LockedTo)
			c.refuse(rule.KubeletGateLocked, message, "remove the gate", given, locked)
		}
	}
}

func (c checker) checkNeededGates() {
	for _, need := range []struct {
		field, gate string
		inUse       func(merged.Value) bool
	}{
		{"cpuManagerPolicyOptions", "CPUManagerPolicyOptions", isFilled},
		{"crashLoopBackOff.maxContainerRestartPeriod", "KubeletCrashLoopBackOffMax", isFilled},
		{"imageMaximumGCAge", "ImageMaximumGCAge", isPositive},
		{"imagePullCredentialsVerificationPolicy", "KubeletEnsureSecretPulledImages", isFilled},
		{"preloadedImagesVerificationAllowlist", "KubeletEnsureSecretPulledImages", isFilled},
		{"enableSystemLogQuery", "NodeLogQuery", isFilled},
		{"logging.format", "LoggingBetaOptions", is("json")},
		{"logging.options.json.infoBufferSize", "LoggingAlphaOptions", isPositive},
		{"logging.options.text.infoBufferSize", "LoggingAlphaOptions", isPositive},
		// The kubelet resets the fields splitStream as it reads its flags, so only their flags count.
		{"--log-json-info-buffer-size", "LoggingAlphaOptions", isPositive},
		{"--log-json-split-stream", "LoggingAlphaOptions", is("true")},
		{"--log-text-info-buffer-size", "LoggingAlphaOptions", isPositive},
		{"--log-text-split-stream", "LoggingAlphaOptions", is("true")},
		{"memoryReservationPolicy", "MemoryQoS", is("TieredReservation")},
		{"memorySwap.swapBehavior", "NodeSwap", isFilled},
		{"seccompDefault", "SeccompDefault", isFilled},
		{"serverTLSBootstrap", "RotateKubeletServerCertificate", isFilled},
		{"shutdownGracePeriod", "GracefulNodeShutdown", isPositive},
		{"shutdownGracePeriodByPodPriority", "GracefulNodeShutdownBasedOnPodPriority", isFilled},
		{"topologyManagerPolicyOptions", "TopologyManagerPolicyOptions", isFilled},
		{"tracing", "KubeletTracing", merged.Value.IsSet},
	} {
		if value := c.setting(need.field); need.inUse(value) {
			c.needGate(c.refuse, need.field, need.gate, value)
		}
	}
	period := c.Field("cpuCFSQuotaPeriod")
	if d, ok := period.Duration(); ok && d != 100*time.Millisecond {
		c.needGate(c.refuseQuotaPeriod, period.Name, "CustomCPUCFSQuotaPeriod", period)
	}
}

type refuser func(r report.Rule, message, fix string, causes ...merged.Value)

// refuseQuotaPeriod knows that the first release checked this gate only before it was on by default.
func (c checker) refuseQuotaPeriod(r report.Rule, message, fix string, causes ...merged.Value) {
	c.report(refusal{rule: r, message: message, fix: fix, released: c.Minor() < 36}, causes)
}

// needGate reports a setting whose gate is off.
func (c checker) needGate(refuse refuser, what, name string, causes ...merged.Value) {
	gate := c.Gate(name)
	if gate.Any != false || c.isLockedOn(name) || c.host.Bottlerocket {
		return
	}
	message, fix := "the kubelet does not start with "+what+" while the feature gate "+name+" is off", "set "+name+" to true in featureGates"
	if history, _ := kubelet.FindGate(name); gate.At == "" && history.On != 0 {
		message += fmt.Sprintf(", as it is before Kubernetes 1.%d", history.On)
	}
	refuse(rule.KubeletGateNeeded, message, fix, append(causes, gate)...)
}

// isLockedOn keeps a gate that is already refused for its lock from being reported again.
func (c checker) isLockedOn(name string) bool {
	gate, _ := kubelet.FindGate(name)
	return gate.Locked != 0 && gate.LockedTo && c.Minor() >= gate.Locked
}

// setting gives a field, or a flag if the name starts with --.
func (c checker) setting(name string) merged.Value {
	if name[0] == '-' {
		return c.Flag(name)
	}
	return c.Field(name)
}

func isFilled(v merged.Value) bool {
	entries, _ := v.Any.(map[string]any)
	return v.Any == true || v.Text() != "" || len(v.Items()) > 0 || len(entries) > 0
}

func isPositive(v merged.Value) bool {
	d, _ := v.Duration()
	amount, _ := kubelet.ParseQuantity(v.Text())
	return d > 0 || amount > 0
}

func is(text string) func(merged.Value) bool {
	return func(v merged.Value) bool { return v.Any == text }
}
