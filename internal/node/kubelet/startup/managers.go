package startup

import (
	"github.com/nodeuserdata/nodeuserdata/internal/format/rule"
	"github.com/nodeuserdata/nodeuserdata/internal/node/kubelet"
	"github.com/nodeuserdata/nodeuserdata/internal/node/kubelet/merged"
)

// managersRun reports whether the CPU, memory and topology managers exist. On Windows they need a gate.
func (c checker) managersRun() bool {
	return !c.host.Windows || c.Gate("WindowsCPUAndMemoryAffinity").Any == true
}

func (c checker) checkCPUManager() {
	policy, options := c.Field("cpuManagerPolicy"), c.Field("cpuManagerPolicyOptions")
	if len(options.Keys()) > 0 {
		if policy.Any == "none" {
			c.refuseReleased(rule.KubeletConflict,
				"the kubelet does not start with cpuManagerPolicyOptions unless cpuManagerPolicy is static",
				"set cpuManagerPolicy to static", options, policy)
		}
		c.checkOptions(options.Name, "CPUManager", cpuOptions[:])
		c.checkCPUOptionPairs()
	}

	cpus := c.Field("reservedSystemCPUs")
	if policy.Any != "static" || cpus.Text() != "" || !c.managersRun() {
		return
	}
	kube, system := c.Entry("kubeReserved", "cpu"), c.Entry("systemReserved", "cpu")
	if isZero(kube) && isZero(system) {
		c.refuse(rule.KubeletReservation, "the kubelet does not start with the static CPU policy when no CPU is reserved",
			"set cpu in kubeReserved or systemReserved, or set reservedSystemCPUs; --kube-reserved replaces the whole map",
			policy, kube, system, cpus)
	}
}

// isZero reports whether a quantity is absent or 0.
func isZero(v merged.Value) bool {
	amount, isQuantity := kubelet.ParseQuantity(v.Text())
	return !v.IsSet() || isQuantity && amount == 0
}

func (c checker) checkTopologyManager() {
	// Under the policy none, the kubelet does not read the options.
	if policy := c.Field("topologyManagerPolicy"); policy.Any != "none" && !policy.Unusable() {
		c.checkOptions("topologyManagerPolicyOptions", "TopologyManager", topologyOptions[:])
	}
}
