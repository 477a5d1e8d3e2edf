package bottlerocket

import (
	"encoding/base64"
	"reflect"
	"slices"
	"strings"

	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/format/rule"
	"github.com/nodeuserdata/nodeuserdata/internal/node/kubelet"
	"github.com/nodeuserdata/nodeuserdata/internal/node/spec"
)

func (d *document) addHost(n *spec.Node) {
	for key, value := range n.Sysctl {
		d.set(report.Path("Sysctl").Key(key), "kernel.sysctl", table{key: value})
	}
	if len(n.TrustedCertificates) > 0 {
		d.set("TrustedCertificates", "pki.trusted-certificates",
			table{"data": toBase64(strings.Join(n.Certificates(), "")), "trusted": true})
	}
	if len(n.RegistryMirrors) > 0 {
		d.addMirrors(n.RegistryMirrors)
	}
	if n.InstanceStore != "" {
		d.addInstanceStore(n)
	}
	if n.Proxy != nil {
		d.addProxy(n)
	}
	d.protectProxyPassword(n)
	if n.Signal != nil {
		d.addSignal(n)
	}
}

func toBase64(content string) string {
	return base64.StdEncoding.EncodeToString([]byte(content))
}

// addMirrors keeps the form and the order of the user's own mirrors.
func (d *document) addMirrors(mirrors map[string][]string) {
	own := d.get("container-registry.mirrors")
	_, isTable := own.(table)
	entries, _ := own.([]any)
	byRegistry := map[string]table{}
	for _, entry := range slices.Backward(entries) {
		fields, _ := entry.(table)
		if registry, ok := fields["registry"].(string); ok {
			byRegistry[registry] = fields
		}
	}
	for _, registry := range sortedKeys(mirrors) {
		at, endpoints := report.Path("RegistryMirrors").Key(registry), list(mirrors[registry]...)
		switch fields := byRegistry[registry]; {
		case isTable:
			d.set(at, "container-registry.mirrors", table{registry: endpoints})
		case fields == nil:
			entries = append(entries, table{"registry": registry, "endpoint": endpoints})
		case !reflect.DeepEqual(fields["endpoint"], endpoints):
			kubelet.Overridden(at, "the mirror of the same registry", d.f)
			fields["endpoint"] = endpoints
		}
	}
	if !isTable {
		d.table("container-registry")["mirrors"] = entries
	}
}

// addInstanceStore names the folders, which releases before 1.46 need. The name puts it before the user's own commands.
func (d *document) addInstanceStore(n *spec.Node) {
	switch {
	case n.Hybrid != nil:
		d.f.Error("InstanceStore", "a hybrid Bottlerocket node is a VMware guest, with no instance store",
			"remove it, and size the guest's data disk")
	case n.InstanceStore != "RAID0":
		d.f.Error("InstanceStore", "Bottlerocket can only stripe the local disks", "use RAID0")
	}
	d.set("InstanceStore", "bootstrap-commands.000-instance-store",
		table{"mode": "always", "essential": true, "commands": []any{
			list("apiclient", "ephemeral-storage", "init"),
			list("apiclient", "ephemeral-storage", "bind", "--dirs", "/var/lib/containerd", "/var/lib/kubelet",
				"/var/log/pods"),
		}})
}

// addSignal turns on cfsignal, which reports once, when systemd ends the boot, to the node's own region.
func (d *document) addSignal(n *spec.Node) {
	s := n.Signal
	d.set("Signal", "cloudformation",
		table{"should-signal": true, "stack-name": s.Stack, "logical-resource-id": s.Resource})
	if s.Region != "" && n.Cluster.Region != "" && s.Region != n.Cluster.Region && n.Known("Cluster.Region") {
		d.f.Error("Signal.Region", "Bottlerocket signals only to a stack in the node's own region",
			report.Marked("deploy the stack in {Cluster.Region}, and leave this out"))
	}
	if s.Timeout != "" {
		d.f.Report(rule.BottlerocketSignalOption, "Signal.Timeout", "Bottlerocket's signal has no timeout",
			"remove it, and rely on the timeout of the group's CreationPolicy")
	}
	if s.When != "" {
		d.f.Report(rule.BottlerocketSignalOption, "Signal.When",
			"Bottlerocket signals when it has booted, whether or not the node joins",
			report.Marked("remove it, or use {AmiFamily} AL2023 to wait for the node"))
	}
}
