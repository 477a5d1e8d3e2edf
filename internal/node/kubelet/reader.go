package kubelet

import (
	"slices"
	"strconv"
	"strings"

	"github.com/nodeuserdata/nodeuserdata/internal/format/bind"
	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/format/rule"
	"github.com/nodeuserdata/nodeuserdata/internal/format/tree"
)

// reader types a tree by the field table, and checks each value on its own.
type reader struct {
	*bind.Decoder
	keepUnknown bool
}

// place is a value's position: its field's dotted name, which rules go by, and its path for findings.
type place struct {
	name string
	at   report.Path
}

func (p place) member(name string) place {
	return place{strings.TrimPrefix(p.name+"."+name, "."), p.at.Field(name)}
}

func (r reader) config(n *tree.Node, at report.Path) Config {
	if n.Kind != tree.Map {
		r.Mismatch(n, at, "a map of KubeletConfiguration fields, or such a map as YAML text")
		return nil
	}
	body := *n
	body.Entries = slices.DeleteFunc(slices.Clone(n.Entries), func(entry tree.Entry) bool {
		return r.typeMeta(entry, "kind", "KubeletConfiguration", at) ||
			r.typeMeta(entry, "apiVersion", "kubelet.config.k8s.io/v1beta1", at)
	})
	return r.object(&body, &configuration, place{at: at})
}

// typeMeta checks the header of a pasted configuration file. Every family writes its own.
func (r reader) typeMeta(entry tree.Entry, name, want string, at report.Path) bool {
	if !strings.EqualFold(entry.Key, name) {
		return false
	}
	var got string
	if r.Decode(entry.Value, &got, at.Field(name)) && got != want {
		r.Findings.Error(at.Field(name), report.Quote(got)+" is not "+want, "correct it, or leave it out")
	}
	return true
}

// value gives nil for what is absent, which for all but text includes the "" of an unset template parameter.
func (r reader) value(n *tree.Node, field *Field, p place) any {
	switch {
	case n.Absent(), n.Kind == tree.String && n.Text == "" && n.Tag == "" && field.Kind != String:
		return nil
	case n.Kind == tree.Unknown, n.Tag != "":
		text := bind.StandIn
		r.Decode(n, &text, p.at)
		return text
	case field.Kind < List:
		return r.scalar(n, field, p)
	}
	r.locate(n, p.at)
	switch {
	case field.Kind == List && n.Kind == tree.List:
		return r.list(n, field, p)
	case field.Kind == List:
		r.Mismatch(n, p.at, "a list, even for one item")
	case p.name == taintsField:
		var taint Taint
		r.Decode(n, &taint, p.at)
		return taint.object()
	case n.Kind != tree.Map:
		r.Mismatch(n, p.at, "a map of keys to values")
	case field.Kind == Map:
		return r.entries(n, field, p)
	default:
		return r.object(n, field, p)
	}
	return bind.StandIn
}

// locate tells the decoder where a value stands, so that findings about it get its line.
func (r reader) locate(n *tree.Node, at report.Path) {
	r.Decode(n, new(*tree.Node), at)
}

func (r reader) locateKey(entry tree.Entry, at report.Path) {
	r.locate(&tree.Node{Kind: tree.String, File: entry.Value.File, Line: entry.Line}, at)
}

func (r reader) list(n *tree.Node, field *Field, p place) []any {
	items := []any{}
	for _, item := range n.Items {
		if value := r.value(item, field.Elem, place{p.name, p.at.Index(len(items))}); value != nil {
			items = append(items, value)
		}
	}
	return items
}

func (r reader) entries(n *tree.Node, field *Field, p place) map[string]any {
	entries := map[string]any{}
	for _, entry := range n.Entries {
		at := p.at.Key(entry.Key)
		r.locateKey(entry, at)
		if value := r.value(entry.Value, field.Elem, place{p.name, at}); value != nil {
			entries[entry.Key] = value
			checkKey(p.name, entry.Key, at, &r.Findings)
		}
	}
	return entries
}

func (r reader) object(n *tree.Node, field *Field, p place) map[string]any {
	object := map[string]any{}
	for _, entry := range n.Entries {
		member := field.member(entry.Key)
		if member == nil {
			r.unknown(entry, field, object, p.at.Field(entry.Key))
			continue
		}
		inner := p.member(member.Name)
		r.locateKey(entry, inner.at)
		if value := r.value(entry.Value, member, inner); value != nil {
			if object[member.Name] != nil {
				r.Findings.Error(inner.at, "given twice, in different letter cases", "keep one of the two")
			}
			object[member.Name] = value
		}
	}
	return object
}

func (r reader) unknown(entry tree.Entry, parent *Field, object map[string]any, at report.Path) {
	r.locateKey(entry, at)
	hint := ""
	if option := find(knownFlags, strings.TrimLeft(entry.Key, "-")); option != nil && option.field != "" && parent == &configuration {
		hint = "did you mean " + option.field + "? "
	} else if nearest := report.Nearest(entry.Key, parent.memberNames()); nearest != "" {
		hint = "did you mean " + nearest + "? "
	}
	switch {
	case !r.keepUnknown:
		r.Findings.Error(at, "unknown kubelet field", hint+report.Marked("to use a newer field, write {Config} as YAML text, so that the value keeps its type"))
	case !entry.Value.Absent():
		r.Findings.Report(rule.KubeletUnknownField, at, "unknown kubelet field, passed on unchecked",
			hint+"a kubelet that does not know it ignores it")
		object[entry.Key] = entry.Value.KubernetesValue()
	}
}

func (r reader) scalar(n *tree.Node, field *Field, p place) any {
	switch {
	case field.Kind == Bool:
		return decodeAs[bool](r, n, p)
	case field.Kind == Float:
		return decodeAs[float64](r, n, p)
	case field.Kind == Int32:
		if narrow, ok := decodeAs[int32](r, n, p).(int32); ok {
			checkRange(p.name, int64(narrow), p.at, &r.Findings)
			return int64(narrow)
		}
		return bind.StandIn
	case field.Kind == Int64, p.name == "logging.flushFrequency" && isInteger(n.Text): // nanoseconds
		return decodeAs[int64](r, n, p)
	}
	var text string
	if !r.Decode(n, &text, p.at) {
		return bind.StandIn
	}
	return checkText(field, p, text, &r.Findings)
}

func decodeAs[T any](r reader, n *tree.Node, p place) any {
	var value T
	if !r.Decode(n, &value, p.at) {
		return bind.StandIn
	}
	return value
}

func isInteger(text string) bool {
	_, err := strconv.ParseInt(text, 10, 64)
	return err == nil
}
