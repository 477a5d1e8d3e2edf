package bind

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/format/tree"
)

// listLimit is the largest number of names that a fix lists.
const listLimit = 10

func (d *Decoder) fields(n *tree.Node, v reflect.Value, at report.Path) {
	fields := Fields(v.Type())
	if n.Kind != tree.Map {
		d.Mismatch(n, at, "a map, with keys such as "+listed(names(fields[:min(3, len(fields))])))
		return
	}
	spelled := make([]string, len(fields))
	for _, entry := range n.Entries {
		i := slices.IndexFunc(fields, func(f Field) bool { return strings.EqualFold(f.Name, entry.Key) })
		switch {
		case i < 0:
			d.source.place(at.Field(entry.Key), entry.Value.File, entry.Line)
			d.Findings.Add(report.Finding{
				Severity: report.Error, Path: at.Field(entry.Key), Unknown: "key", Message: "unknown key",
				Fix: suggestKey(entry.Key, names(fields)),
			})
		case leftOut(entry.Value, &fields[i]):
		case spelled[i] != "":
			d.Findings.Error(at.Field(fields[i].Name), fmt.Sprintf("given twice, as %s and %s", spelled[i], entry.Key), "keep one of the two")
		default:
			spelled[i] = entry.Key
			fieldAt := at.Field(fields[i].Name)
			d.source.place(fieldAt, entry.Value.File, entry.Line)
			d.value(entry.Value, v.FieldByIndex(fields[i].Index), fieldAt, &fields[i])
		}
	}
	for i, field := range fields {
		if field.Required && spelled[i] == "" {
			fix := "add it"
			if len(field.Enum) > 0 {
				fix = "set it to " + report.OneOf(field.Enum)
			}
			d.Findings.Error(at.Field(field.Name), "this is required", fix)
		}
	}
}

// IsUnset takes "" as absent too, since that is how a template's unset parameter arrives, alone or as a list's one item.
func IsUnset(n *tree.Node) bool {
	return n.Absent() || n.Kind == tree.String && n.Text == "" && n.Tag == ""
}

// leftOut spares "" for optional text behind a pointer, which can tell it from absence.
func leftOut(n *tree.Node, field *Field) bool {
	return n.Absent() || IsUnset(n) && field.Type != reflect.TypeFor[*string]()
}

// Suggest returns the fix for an unknown name: the closest known name, or else the list of choices.
func Suggest(name string, known []string) string {
	return report.Plain(suggestKey(name, known))
}

// suggestKey is Suggest for the keys of a struct. Each is a mention, so that it can be respelled.
func suggestKey(name string, known []string) string {
	if nearest := report.Nearest(name, known); nearest != "" {
		return "did you mean " + report.Mention(report.Path(nearest)) + "?"
	}
	if len(known) > listLimit || len(known) == 0 {
		return "remove it, or check its spelling and indentation"
	}
	return "use " + listed(known)
}

func listed(names []string) string {
	shown := make([]string, len(names))
	for i, name := range names {
		shown[i] = report.Mention(report.Path(name))
	}
	return report.OneOf(shown)
}

func names(fields []Field) []string {
	out := make([]string, len(fields))
	for i, field := range fields {
		out[i] = field.Name
	}
	return out
}
