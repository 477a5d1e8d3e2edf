package spec

import (
	"reflect"
	"strings"

	"github.com/nodeuserdata/nodeuserdata/internal/format/bind"
	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/format/tree"
	"github.com/nodeuserdata/nodeuserdata/internal/node/damage"
)

// checkText refuses text that no property may hold. It walks the tree, to reach inside every type.
func checkText(properties *tree.Node, into any, f *report.Findings) {
	// The kubelet's settings have a decoder of their own. bind finds the empty keys of every other map.
	f.Add(damage.EmptyKeys(properties.Get("Kubelet").Get("Config"), "Kubelet.Config")...)
	walkText(properties, reflect.TypeOf(into), "", func(n *tree.Node, at report.Path) {
		checkDamage(n, at, f)
		if n.Kind == tree.Unknown {
			return
		}
		refuse := func(message, fix string) {
			f.Add(report.Finding{File: n.File, Line: n.Line, Severity: report.Error, Path: at, Message: message, Fix: fix})
		}
		if strings.Contains(n.Text, "{{resolve:") {
			refuse("this contains a dynamic reference that CloudFormation did not resolve",
				report.Marked("only plain ssm references work in a custom resource; read a secret on the node, in {BeforeJoin}"))
		}
		if strings.Contains(n.Text, "\x00") {
			refuse("this contains a NUL character",
				report.Marked("remove it, or give binary content as {Files}[].{ContentBase64}"))
		}
	})
}

// walkText follows t beside the tree, for as long as it fits, to spell paths as the decoder does.
func walkText(n *tree.Node, t reflect.Type, at report.Path, visit func(*tree.Node, report.Path)) {
	if n.Absent() {
		return
	}
	for t.Kind() == reflect.Pointer || t.Kind() == reflect.Slice {
		t = t.Elem()
	}
	if n.Kind == tree.String || n.Kind == tree.Unknown {
		visit(n, at)
	}
	for i, item := range n.Items {
		walkText(item, t, at.Index(i), visit)
	}
	for _, entry := range n.Entries {
		childType, childAt := reflect.TypeFor[any](), at.Key(entry.Key)
		if t.Kind() == reflect.Struct {
			for _, field := range bind.Fields(t) {
				if strings.EqualFold(field.Name, entry.Key) {
					childType, childAt = field.Type, at.Field(field.Name)
				}
			}
		}
		walkText(entry.Value, childType, childAt, visit)
	}
}

// The character sets that names are checked against.
const (
	digits       = "0123456789"
	lowerCase    = "abcdefghijklmnopqrstuvwxyz"
	alphanumeric = digits + lowerCase + "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
)

// madeOf reports whether text is not empty and holds only characters of the set.
func madeOf(text, set string) bool {
	return text != "" && strings.Trim(text, set) == ""
}

func hasControl(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r == 0x7f })
}
