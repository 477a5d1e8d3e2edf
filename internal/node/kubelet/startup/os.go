package startup

import (
	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/format/rule"
	"github.com/nodeuserdata/nodeuserdata/internal/node/kubelet/merged"
)

func (c checker) checkOS() {
	if c.host.Windows {
		for _, name := range []string{"singleProcessOOMKill", "userNamespaces", "defaultPodSysctls"} {
			if value := c.Field(name); value.IsSet() {
				c.refuseReleased(rule.KubeletValue, "a Windows kubelet does not start with "+name+" set", "remove it", value)
			}
		}
	} else {
		for _, name := range []string{"--windows-service", "--windows-priorityclass"} {
			if value := c.Flag(name); value.IsSet() {
				c.refuse(rule.KubeletValue, "a Linux kubelet does not start with "+name, "remove it", value)
			}
		}
	}
	if c.host.CgroupV1 {
		c.checkCgroupV1()
	}
}

func (c checker) checkCgroupV1() {
	for _, need := range []struct {
		field string
		value any
		since int
	}{
		{"failCgroupV1", true, 31}, {"singleProcessOOMKill", false, 32}, {"memorySwap.swapBehavior", "LimitedSwap", 30},
	} {
		if given := c.Field(need.field); given.Any == need.value && c.Minor() >= need.since {
			c.refuse(rule.KubeletCgroupV1,
				"this image runs cgroup v1, where the kubelet does not start with this value of "+need.field,
				report.Marked("remove it, or use {AmiFamily} AL2023"), given)
		}
	}
}

func (c checker) checkSwap() {
	fails := c.Field("failSwapOn")
	if c.host.Swap == "" || fails.Any != true {
		return
	}
	c.refuse(rule.KubeletSwap, "this turns swap on, and then the kubelet exits unless failSwapOn is false",
		report.Marked("set failSwapOn to false in {Kubelet.Config}, or leave swap off"),
		merged.Value{Origin: merged.Origin{At: c.host.Swap}})
}
