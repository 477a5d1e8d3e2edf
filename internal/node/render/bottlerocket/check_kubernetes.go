package bottlerocket

import (
	"slices"
	"strings"

	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/format/rule"
)

// checkJoin finds settings that keep the node out of its cluster. A bootstrap container of the user's may
// change them or bring what is missing, so with one there is nothing to say.
func (d *document) checkJoin() {
	if slices.ContainsFunc(d.entry("bootstrap-containers").tables(), func(container entry) bool {
		return container.name != hybridContainer && container.child("mode").value != "off"
	}) {
		return
	}
	kubernetes := d.entry("kubernetes")
	standalone, mode := kubernetes.child("standalone-mode"), kubernetes.child("authentication-mode")
	if standalone.value == true {
		d.report(rule.BottlerocketNoJoin, standalone, "a standalone kubelet joins no cluster", "remove it")
	}
	if mode.value == "tls" && !kubernetes.child("bootstrap-token").given() {
		d.report(rule.BottlerocketNoJoin, mode, "the kubelet has no credentials in tls mode without bootstrap-token",
			`use "aws", as EKS expects`)
	}
	for _, provider := range kubernetes.child("credential-providers").tables() {
		if provider.name != "ecr-credential-provider" && provider.child("enabled").value == true {
			d.report(rule.BottlerocketNoJoin, provider,
				"the kubelet exits unless it finds a program of this name, and Bottlerocket has only ecr-credential-provider",
				"use that name, or use image pull secrets")
		}
	}
}

func (d *document) checkStaticPods() {
	for _, pod := range d.entry("kubernetes.static-pods").tables() {
		switch {
		case pod.child("enabled").value != true:
		case pod.child("manifest").value == nil:
			d.report(rule.BottlerocketMissingKey, pod, "the boot fails if an enabled static pod has no manifest",
				"add manifest, as base64 of the pod's YAML")
		case d.get("kubernetes.static-pods-enabled") == false:
			d.reportNoEffect(pod, "static-pods-enabled = true")
		}
	}
}

// checkMemoryManager follows the kubelet's template, which writes the policy only beside an enabled reservation.
func (d *document) checkMemoryManager() {
	policy := d.entry("kubernetes.memory-manager-policy")
	reservations := d.entry("kubernetes." + reservedMemoryKey)
	reserved := slices.ContainsFunc(reservations.children(),
		func(node entry) bool { return node.child("enabled").value != false })
	if !strings.EqualFold(policy.text(), "static") || reserved || d.unsure[configPath.Field("reservedMemory")] {
		return
	}
	d.report(rule.BottlerocketNoEffect, policy, "Bottlerocket ignores the Static policy unless memory is reserved",
		report.Marked("set reservedMemory in {Kubelet.Config}, or enable an entry of ")+reservedMemoryKey)
}
