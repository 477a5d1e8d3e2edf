package startup

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/format/rule"
)

func (c checker) checkSysctls() {
	allowed := c.Field("allowedUnsafeSysctls")
	for _, pattern := range allowed.Texts() {
		switch {
		case !isSysctlPattern(pattern):
			c.refuse(rule.KubeletValue, "the kubelet does not start with "+report.Quote(pattern)+" in "+allowed.Name,
				"write one lower-case name per list item, with at most one * at its end", allowed)
		case !isNamespaced(pattern):
			c.refuse(rule.KubeletValue, "the kubelet does not start with "+report.Quote(pattern)+" in "+allowed.Name+
				", since a pod can set only net.*, fs.mqueue.*, kernel.sem, kernel.shm* and kernel.msg*",
				report.Marked("remove it, and set it for the whole node in {Sysctl}"), allowed)
		}
	}
}

func isSysctlPattern(pattern string) bool {
	const letters = "abcdefghijklmnopqrstuvwxyz0123456789"
	// Any letter can stand where the * does.
	if stem, wild := strings.CutSuffix(pattern, "*"); wild {
		pattern = stem + "x"
	}
	for segment := range strings.SplitSeq(strings.ReplaceAll(pattern, "/", "."), ".") {
		if segment == "" || strings.Trim(segment, letters+"-_") != "" || strings.Trim(segment, "-_") != segment {
			return false
		}
	}
	return len(pattern) <= 253
}

func isNamespaced(pattern string) bool {
	name := strings.TrimSuffix(strings.ReplaceAll(pattern, "/", "."), "*")
	return strings.HasPrefix(name, "net.") || strings.HasPrefix(name, "fs.mqueue.") || slices.Contains([]string{
		"kernel.sem", "kernel.shm", "kernel.shmall", "kernel.shmmax", "kernel.shmmni", "kernel.shm_rmid_forced",
		"kernel.msg", "kernel.msgmax", "kernel.msgmnb", "kernel.msgmni",
	}, name)
}

func (c checker) checkImagePulls() {
	parallel, serial := c.Field("maxParallelImagePulls"), c.Field("serializeImagePulls")
	if pulls, _ := parallel.Int(); pulls > 1 && serial.Any == true {
		c.refuseReleased(rule.KubeletConflict,
			"the kubelet exits if maxParallelImagePulls is over 1 while serializeImagePulls is true",
			"set serializeImagePulls to false", parallel, serial)
	}
	const listing = "NeverVerifyAllowlistedImages"
	allowed, policy := c.Field("preloadedImagesVerificationAllowlist"), c.Field("imagePullCredentialsVerificationPolicy")
	if len(allowed.Items()) > 0 && policy.Any != listing {
		c.refuse(rule.KubeletConflict, "the kubelet does not start with "+allowed.Name+" unless "+policy.Name+" is "+listing,
			"set that policy, or remove the list", allowed, policy)
	}
	for _, pattern := range allowed.Texts() {
		if !isImagePattern(pattern) {
			c.refuse(rule.KubeletValue, "the kubelet does not start with "+report.Quote(pattern)+" in "+allowed.Name,
				"give an image's full name with its registry and no tag, or a prefix that ends in /*", allowed)
		}
	}
}

func isImagePattern(pattern string) bool {
	name, wild := strings.CutSuffix(pattern, "/*")
	if name == "" || strings.ContainsAny(name, "* ") {
		return false
	}
	registry, repository, _ := strings.Cut(name, "/")
	isHost := strings.ContainsAny(registry, ".:") || registry == "localhost"
	return wild || isHost && repository != "" && !strings.ContainsAny(repository, ":@")
}

// checkUserNamespaces follows how the kubelet shares 2^32 user IDs among its pods and the host.
func (c checker) checkUserNamespaces() {
	const unit = 65536
	if c.host.Windows || c.Minor() < 30 {
		return
	}
	ids := c.Field("userNamespaces.idsPerPod")
	count, isSet := ids.Int()
	if isSet && c.Minor() >= 33 && (count < unit || count%unit != 0 || count > math.MaxUint32) {
		// Bottlerocket refuses most of these itself.
		if !c.host.Bottlerocket || count < 0 && count%unit == 0 {
			c.refuseValue(ids, "a multiple of 65536, under 2^32")
		}
		return
	}
	// Before 1.35 the kubelet starts as if idsPerPod were not set.
	if !isSet || c.Minor() < 35 {
		count = unit
	}
	if count&(count-1) != 0 {
		c.refuse(rule.KubeletDefaultConflict,
			"the kubelet does not start with this idsPerPod unless /etc/subuid and /etc/subgid give the user kubelet a range that fits it",
			"use a power of two, or add that user and its ranges in a script", ids)
		return
	}
	pods, most := c.Field("maxPods"), 1<<32/count-1
	if wanted, _ := pods.Int(); wanted > most {
		c.refuse(rule.KubeletConflict, fmt.Sprintf("the kubelet exits because it has user IDs for only %d pods", most),
			"lower maxPods, or userNamespaces.idsPerPod", pods, ids)
	}
}
