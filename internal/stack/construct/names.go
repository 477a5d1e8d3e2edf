package construct

import (
	"reflect"
	"slices"
	"strings"
	"unicode"

	"github.com/nodeuserdata/nodeuserdata/internal/format/bind"
	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/format/tree"
	"github.com/nodeuserdata/nodeuserdata/internal/node/spec"
)

// FileOnlyKeys lists the pool keys that need a whole cluster.yaml or its lock. They are not props.
var FileOnlyKeys = []string{"stackTags", "customSettings", "profiles", "instanceSelector", "nodePoolRollingStrategy", "kubeAwsPlugins"}

// PropName returns a key in the lower camel case that jsii insists on: drop-ins is dropIns, and vCPUs is vCpus.
func PropName(key string) string {
	var name strings.Builder
	previous := 'A' // so that the first letter is made small
	for _, letter := range key {
		switch {
		case letter == '-':
		case previous == '-':
			name.WriteRune(unicode.ToUpper(letter))
		case unicode.IsUpper(previous):
			name.WriteRune(unicode.ToLower(letter))
		default:
			name.WriteRune(letter)
		}
		previous = letter
	}
	return name.String()
}

// PropType returns the type that describes a field's value. A pool keeps its userData undecoded, and that is a node's properties.
func PropType(field bind.Field) reflect.Type {
	if field.Type == reflect.TypeFor[*tree.Node]() {
		return reflect.TypeFor[spec.Node]()
	}
	return field.Type
}

// Respell gives each prop in n the name of its key in t. The keys of a user's own map, such as labels, stay as they are.
func Respell(n *tree.Node, t reflect.Type) {
	switch t.Kind() {
	case reflect.Pointer:
		Respell(n, t.Elem())
	case reflect.Slice:
		for _, item := range n.Items {
			Respell(item, t.Elem())
		}
	case reflect.Map:
		for _, entry := range n.Entries {
			Respell(entry.Value, t.Elem())
		}
	case reflect.Struct:
		fields := bind.Fields(t)
		for i, entry := range n.Entries {
			if at := slices.IndexFunc(fields, func(f bind.Field) bool { return PropName(f.Name) == entry.Key }); at >= 0 {
				n.Entries[i].Key = fields[at].Name
				Respell(entry.Value, PropType(fields[at]))
			}
		}
	}
}

// AsProps is the reverse of Respell: it returns findings about the keys of t with the names of the props.
func AsProps(findings report.Findings, t reflect.Type) report.Findings {
	spelled := make(report.Findings, len(findings))
	for i, finding := range findings {
		spelled[i] = finding.Respelled(func(mention report.Path) report.Path { return mentionedProp(mention, t) })
		spelled[i].Path = propPath(finding.Path.Steps(), t)
	}
	return spelled
}

// mentionedProp is propPath for a mention, which can also start below t, as Content does in a finding about a file.
func mentionedProp(mention report.Path, t reflect.Type) report.Path {
	steps := mention.Steps()
	if len(steps) > 0 && fieldIndex(t, steps[0]) < 0 {
		for i, step := range steps {
			steps[i] = report.Path(PropName(string(step)))
		}
	}
	return propPath(steps, t)
}

func fieldIndex(t reflect.Type, name report.Path) int {
	return slices.IndexFunc(bind.Fields(t), func(f bind.Field) bool { return strings.EqualFold(f.Name, string(name)) })
}

// propPath joins the steps of a path that starts at t. From the first step that is not a prop, they stay as they are.
func propPath(steps []report.Path, t reflect.Type) report.Path {
	if len(steps) == 0 {
		return ""
	}
	step := steps[0]
	next := reflect.TypeFor[any]()
	switch t.Kind() {
	case reflect.Pointer:
		return propPath(steps, t.Elem())
	case reflect.Slice, reflect.Map:
		next = t.Elem()
	case reflect.Struct:
		if at := fieldIndex(t, step); at >= 0 {
			field := bind.Fields(t)[at]
			step = report.Path(PropName(field.Name))
			next = PropType(field)
		}
	}
	return step.Join(propPath(steps[1:], next))
}
