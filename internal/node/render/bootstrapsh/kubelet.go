package bootstrapsh

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/format/shell"
	"github.com/nodeuserdata/nodeuserdata/internal/node/kubelet"
	"github.com/nodeuserdata/nodeuserdata/internal/node/render/host"
	"github.com/nodeuserdata/nodeuserdata/internal/node/spec"
)

// overwritten lists the fields that an edit before bootstrap.sh cannot set. The script rewrites
// them in the config file, or its unit passes them as flags. It looks for reservedSystemCPUs
// among the flags, to leave out the reserved cgroups that the kubelet refuses beside it.
func overwritten(n *spec.Node) []string {
	fields := []string{
		"cgroupDriver", "clusterDNS", "containerRuntimeEndpoint", "evictionHard", "kubeReserved", "kubeReservedCgroup",
		"logging.verbosity", "maxPods", "providerID", "reservedSystemCPUs", "systemReservedCgroup",
	}
	if n.AmiFamily == spec.Ubuntu {
		return append(fields, snapSettings...)
	}
	return fields
}

// kubeletPlan says by which route each setting is in force from the kubelet's first start.
type kubeletPlan struct {
	// flags go through --kubelet-extra-args.
	flags []string
	// config is merged into the config file: before bootstrap.sh, or if late, as the kubelet starts.
	config kubelet.Config
	late   bool
	// dns holds the user's clusterDNS.
	dns         []string
	setsMaxPods bool
}

func planKubelet(n *spec.Node, settings kubelet.Settings, f *report.Findings) kubeletPlan {
	effective := settings.Effective()
	plan := kubeletPlan{setsMaxPods: effective["maxPods"] != nil}
	addresses, _ := effective["clusterDNS"].([]any)
	for _, address := range addresses {
		plan.dns = append(plan.dns, fmt.Sprint(address))
	}
	config := kubelet.Config{}
	maps.Copy(config, settings.Config)
	delete(config, "clusterDNS")

	fields := overwritten(n)
	for _, field := range []string{"evictionHard", "kubeReserved"} {
		if whole := asWholeMap(n, field, config[field]); whole != nil {
			config[field] = whole
		} else {
			fields = slices.DeleteFunc(fields, func(name string) bool { return name == field })
		}
	}
	flags, rest := kubelet.AsFlags(config, fields...)
	plan.flags, plan.config = slices.Concat(flags, settings.Args()), rest
	plan.late = slices.ContainsFunc(overwritten(n), func(field string) bool { return rest.Get(field) != nil })
	if n.AmiFamily == spec.Ubuntu {
		// Labels and taints need no such check: their own syntax has none of the shell's characters.
		refuseSnapUnsafe(flags, "Kubelet.Config", "use a value without it, since bootstrap.sh must pass this field as a flag", f)
		refuseSnapUnsafe(settings.Flags, "Kubelet.Flags", report.Marked("set it in {Kubelet.Config}"), f)
	}
	return plan
}

// asWholeMap completes a map with the script's own values, since as a flag it replaces them all.
// It gives nil where that cannot be done: the script computes the reserved cpu and memory on the
// node, and Ubuntu's snap would read the < of a threshold as a redirection.
func asWholeMap(n *spec.Node, field string, value any) map[string]any {
	given, _ := value.(map[string]any)
	var whole map[string]any
	switch {
	case field == "evictionHard" && len(given) > 0 && n.AmiFamily != spec.Ubuntu:
		whole = map[string]any{"memory.available": "100Mi", "nodefs.available": "10%", "nodefs.inodesFree": "5%"}
	case field == "kubeReserved" && given["cpu"] != nil && given["memory"] != nil:
		whole = map[string]any{"ephemeral-storage": "1Gi"}
	default:
		return nil
	}
	maps.Copy(whole, given)
	return whole
}

func (p kubeletPlan) writeConfig(n *spec.Node, s *host.Script) {
	if len(p.config) == 0 {
		return
	}
	merge := s
	if p.late {
		merge = host.New(n)
	}
	// The values are strings, numbers, booleans and their lists and maps, which always encode.
	settings, _ := json.Marshal(p.config)
	merge.Linef("config=/etc/kubernetes/kubelet/kubelet-config.json")
	merge.Linef(`merged=$(jq --argjson ours %s '. * $ours' $config)`, shell.Quote(string(settings)))
	merge.Linef(`echo "$merged" >$config`)
	if p.late {
		const path = host.StateDir + "/kubelet-config"
		s.WriteFile(path, "700", merge.String())
		s.DropIn(n.KubeletUnit(), "config.conf", "[Service]\nExecStartPre="+path)
		s.Reload()
	}
}
