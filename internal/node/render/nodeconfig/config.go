// Package nodeconfig builds the one NodeConfig that nodeadm reads, from the typed properties and from
// the NodeConfigs in UserData. AL2023's nodeadm and the hybrid one share the kind but not all fields.
package nodeconfig

import (
	"maps"
	"reflect"
	"strings"

	"sigs.k8s.io/yaml"

	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/node/kubelet"
	"github.com/nodeuserdata/nodeuserdata/internal/node/spec"
)

const (
	apiVersion = "node.eks.aws/v1alpha1"
	kind       = "NodeConfig"
)

// Config is a NodeConfig that is being built. Its methods name a field by its dotted path below spec.
type Config struct {
	// Kubelet holds the kubelet's settings, merged from all sources.
	Kubelet kubelet.Settings

	document map[string]any
	findings *report.Findings
}

// Get returns a field's value, or nil.
func (c *Config) Get(field string) any {
	return kubelet.Config(c.document).Get("spec." + field)
}

// Set sets a field to the value of the typed property at a path, and warns if UserData has a different value.
func (c *Config) Set(field string, value any, at report.Path) {
	if earlier := c.Get(field); earlier != nil && !reflect.DeepEqual(earlier, value) {
		kubelet.Overridden(at, "spec."+field, c.findings)
	}
	c.put(field, value)
}

// Default sets a field to a derived value, unless UserData has set it.
func (c *Config) Default(field string, value any) {
	if c.Get(field) == nil {
		c.put(field, value)
	}
}

// SetCluster writes the known values that nodeadm needs to reach the cluster. In Mode Managed EKS writes them, so
// SetCluster only corrects those that are in UserData.
func (c *Config) SetCluster(n *spec.Node) {
	for _, fact := range []struct {
		field, value string
		at           report.Path
	}{
		{"cluster.name", n.Cluster.Name, "Cluster.Name"},
		{"cluster.apiServerEndpoint", n.Cluster.Endpoint, "Cluster.Endpoint"},
		{"cluster.certificateAuthority", n.Cluster.CertificateAuthority, "Cluster.CertificateAuthority"},
		{"cluster.cidr", n.Cluster.ServiceCidr, "Cluster.ServiceCidr"},
	} {
		if n.Mode == spec.Managed && c.Get(fact.field) == nil {
			continue
		}
		if n.Has(fact.at) {
			c.Set(fact.field, fact.value, fact.at)
		} else if fact.value != "" {
			c.Default(fact.field, fact.value)
		}
	}
}

// Empty reports whether the NodeConfig has no settings.
func (c *Config) Empty() bool {
	specification, _ := c.document["spec"].(map[string]any)
	return len(specification) == 0 && len(c.Kubelet.Config) == 0 && len(c.Kubelet.Args()) == 0
}

// YAML returns the finished document, with sorted keys.
func (c *Config) YAML() []byte {
	if len(c.Kubelet.Config) > 0 {
		c.put("kubelet.config", c.Kubelet.Config)
	}
	if args := c.Kubelet.Args(); len(args) > 0 {
		c.put("kubelet.flags", args)
	}
	document := map[string]any{"apiVersion": apiVersion, "kind": kind, "spec": map[string]any{}}
	maps.Copy(document, c.document)
	text, err := yaml.Marshal(document)
	if err != nil {
		c.findings.Error("", "the NodeConfig cannot be written as YAML: "+err.Error(),
			report.Marked("remove control characters from {Kubelet}, {Containerd} and {UserData}"))
	}
	return text
}

func (c *Config) put(field string, value any) {
	keys := strings.Split("spec."+field, ".")
	parent := c.document
	for _, key := range keys[:len(keys)-1] {
		child, isMap := parent[key].(map[string]any)
		if !isMap {
			child = map[string]any{}
			parent[key] = child
		}
		parent = child
	}
	parent[keys[len(keys)-1]] = value
}
