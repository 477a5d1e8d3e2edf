package nodeconfig

import (
	"encoding/base64"
	"maps"
	"net/netip"
	"slices"

	"github.com/nodeuserdata/nodeuserdata/internal/format/bind"
	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/format/rule"
	"github.com/nodeuserdata/nodeuserdata/internal/format/tree"
	"github.com/nodeuserdata/nodeuserdata/internal/node/kubelet"
	"github.com/nodeuserdata/nodeuserdata/internal/node/spec"
)

// reader checks users' NodeConfigs against the schema. It sets aside what has merge rules of its own.
type reader struct {
	hybrid     bool
	findings   *report.Findings
	kubelet    kubelet.Settings
	containerd []string
}

// document gives a NodeConfig's values, but for those set aside.
func (r *reader) document(root *tree.Node) map[string]any {
	body := *root
	header := map[string]string{}
	body.Entries = slices.DeleteFunc(slices.Clone(root.Entries), func(entry tree.Entry) bool {
		header[entry.Key] = entry.Value.Text
		return entry.Key == "apiVersion" || entry.Key == "kind"
	})
	for key, wanted := range map[string]string{"apiVersion": apiVersion, "kind": kind} {
		if header[key] != wanted {
			r.findings.Error(userDataAt.Field(key), "nodeadm does not read a document whose "+key+" is "+report.Quote(header[key]), "write "+key+": "+wanted)
		}
	}
	values, _ := r.value(&body, schema(), userDataAt).(map[string]any)
	return values
}

// value gives nil for what is absent, invalid or set aside. As in nodeadm, "" clears nothing.
func (r *reader) value(n *tree.Node, f field, at report.Path) any {
	if n.Absent() {
		return nil
	}
	switch f.form {
	case object, openMap:
		return r.entries(n, f, at)
	case anything:
		return n.KubernetesValue()
	case flag:
		return decode[bool](r, n, at)
	case textList:
		items := decode[[]string](r, n, at)
		for i, item := range items {
			r.checkText(item, f, at.Index(i))
		}
		return items
	case kubeletConfig:
		if r.kubelet.Config == nil {
			r.kubelet.Config = kubelet.Config{}
		}
		overlay(r.kubelet.Config, kubelet.DecodeConfig(n, at, r.findings), nil)
	case kubeletFlags:
		r.kubelet.Flags = append(r.kubelet.Flags, decode[[]string](r, n, at)...)
	case containerdConfig:
		if config := decode[string](r, n, at); len(spec.ParseContainerd(config, at, r.findings)) > 0 {
			r.containerd = append(r.containerd, config)
		}
	default:
		value := decode[string](r, n, at)
		r.checkText(value, f, at)
		return value
	}
	return nil
}

func (r *reader) entries(n *tree.Node, f field, at report.Path) any {
	if n.Kind != tree.Map {
		r.findings.Error(at, "this is "+n.Kind.String()+", so nodeadm refuses the whole user data", "give a map")
		return nil
	}
	values := map[string]any{}
	for _, entry := range n.Entries {
		member, memberAt := f.fields["*"], at.Key(entry.Key)
		if f.form == object {
			memberAt = at.Field(entry.Key)
			member = r.member(f, entry.Key, memberAt)
		}
		if value := r.value(entry.Value, member, memberAt); value != nil && (value != "" || f.form != object || member.form == anything) {
			values[entry.Key] = value
		}
	}
	if len(values) == 0 {
		return nil
	}
	return values
}

// member finds a field. One that this nodeadm does not know is kept, for a newer release may.
func (r *reader) member(parent field, key string, at report.Path) field {
	member, known := parent.fields[key]
	switch {
	case known && member.reads == ec2Only && r.hybrid:
		r.findings.Error(at, "a hybrid node's nodeadm refuses this field", report.Marked("remove it, and use {Files}, {Units} or {Proxy} instead"))
	case known && member.reads == hybridOnly && !r.hybrid:
		r.findings.Error(at, "only a hybrid node reads this field", report.Marked("remove it, or set the {Hybrid} property"))
	case known:
		return member
	case r.hybrid:
		r.findings.Report(rule.UnknownNodeConfigField, at,
			"unknown field, passed on unchecked; on a hybrid node, nodeadm fails if it does not know the field",
			bind.Suggest(key, slices.Sorted(maps.Keys(parent.fields))))
	default:
		r.findings.Report(rule.UnknownNodeConfigField, at,
			"unknown field, passed on unchecked; nodeadm ignores it if it does not know the field",
			bind.Suggest(key, slices.Sorted(maps.Keys(parent.fields))))
	}
	return field{form: anything}
}

func (r *reader) checkText(value string, f field, at report.Path) {
	switch {
	case value == "":
	case f.enum != nil && !slices.Contains(f.enum, value):
		r.findings.Error(at, report.Quote(value)+" is not an allowed value", "use "+report.OneOf(f.enum))
	case f.form == base64Text:
		if _, err := base64.StdEncoding.DecodeString(value); err != nil {
			r.findings.Error(at, "this is not base64", report.Marked("remove it, and set {Cluster.CertificateAuthority}, which takes PEM too"))
		}
	case f.form == cidrText:
		if _, err := netip.ParsePrefix(value); err != nil {
			r.findings.Error(at, report.Quote(value)+" is not a CIDR range", "give the cluster's service range, such as 172.20.0.0/16")
		}
	}
}

// decode gives a value the type that nodeadm needs: an unquoted cluster name of 123 would fail it.
func decode[T any](r *reader, n *tree.Node, at report.Path) T {
	var value T
	var d bind.Decoder
	d.Decode(n, &value, at)
	r.findings.Add(d.Findings...)
	return value
}
