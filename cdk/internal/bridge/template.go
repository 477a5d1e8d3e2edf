package bridge

import (
	"maps"
	"slices"

	"github.com/nodeuserdata/nodeuserdata/internal/stack"
)

type template struct {
	Description string `json:"description,omitempty"`
	// Resources is ordered so that each resource comes after those that it refers to.
	Resources []resource `json:"resources"`
	Outputs   []output   `json:"outputs"`
}

type resource struct {
	ID                  string       `json:"id"`
	Type                string       `json:"type"`
	Properties          any          `json:"properties"`
	DependsOn           []string     `json:"dependsOn,omitempty"`
	CreationPolicy      stack.Object `json:"creationPolicy,omitempty"`
	UpdatePolicy        stack.Object `json:"updatePolicy,omitempty"`
	UpdateReplacePolicy string       `json:"updateReplacePolicy,omitempty"`
	DeletionPolicy      string       `json:"deletionPolicy,omitempty"`
	Metadata            stack.Object `json:"metadata,omitempty"`
}

type output struct {
	Name        string `json:"name"`
	Description string `json:"description,omitempty"`
	Value       any    `json:"value"`
	ExportName  string `json:"exportName,omitempty"`
}

func templateOf(t *stack.Template) template {
	out := template{Description: t.Description, Resources: []resource{}, Outputs: []output{}}
	for _, id := range t.Order {
		r := t.Resources[id]
		out.Resources = append(out.Resources, resource{
			ID: id, Type: r.Type, Properties: tagged(r.Properties), DependsOn: r.DependsOn,
			CreationPolicy: r.CreationPolicy, UpdatePolicy: r.UpdatePolicy,
			UpdateReplacePolicy: r.UpdateReplacePolicy, DeletionPolicy: r.DeletionPolicy, Metadata: r.Metadata,
		})
	}
	for _, name := range slices.Sorted(maps.Keys(t.Outputs)) {
		given := t.Outputs[name]
		o := output{Name: name, Description: given.Description, Value: tagged(given.Value)}
		if given.Export != nil {
			o.ExportName = given.Export.Name
		}
		out.Outputs = append(out.Outputs, o)
	}
	return out
}

// tagged names the kind of each value, so that no map of a user's can be mistaken for a reference.
func tagged(value any) map[string]any {
	switch value := value.(type) {
	case stack.Ref:
		return map[string]any{"ref": string(value)}
	case stack.GetAtt:
		return map[string]any{"getAtt": []string{value.ID, value.Attribute}}
	case stack.Call:
		return map[string]any{"call": value}
	case stack.Join:
		return map[string]any{"join": taggedItems(value)}
	case []any:
		return map[string]any{"list": taggedItems(value)}
	case stack.Object:
		entries := make(map[string]any, len(value))
		for key, entry := range value {
			entries[key] = tagged(entry)
		}
		return map[string]any{"map": entries}
	default:
		return map[string]any{"plain": value}
	}
}

func taggedItems(items []any) []any {
	out := make([]any, len(items))
	for i, item := range items {
		out[i] = tagged(item)
	}
	return out
}
