package plan

import (
	"maps"
	"strings"

	"github.com/nodeuserdata/nodeuserdata/internal/format/tree"
	"github.com/nodeuserdata/nodeuserdata/internal/pool/model"
	"github.com/nodeuserdata/nodeuserdata/internal/stack"
	"github.com/nodeuserdata/nodeuserdata/internal/stack/route"
)

// readTemplate fills in a stack from its template, whether that is deployed or about to be.
func (s *snapshot) readTemplate(body []byte) {
	root, _ := tree.Parse(s.name, body)
	s.Template, _ = root.Value().(object)
	s.content = route.Content{Body: body, Template: s.Template, Tags: s.tags}
	all := at[object](plain(root), "Resources")
	s.resources = map[string]resource{}
	for id, declared := range all {
		kind := at[string](declared, "Type")
		if kind != stack.UserDataType && kind != "AWS::CDK::Metadata" {
			s.resources[id] = withPolicies(declared)
		}
	}
	// Each way to deploy keeps the function's zip in a place of its own.
	delete(s.resources[stack.FunctionID], "Code")
	if s.isPool {
		// The user data is compared by its properties and bytes, not by how its parts are joined.
		delete(at[object](s.resources[model.LaunchTemplateID], "LaunchTemplateData"), "UserData")
		s.readUserData(at[any](all, stack.FirstPartID+".Properties"))
	}
}

func (s *snapshot) readUserData(firstPart any) {
	properties, _ := rejoin(firstPart).(object)
	s.provider = at[string](properties, "ServiceToken")
	if export := at[string](properties, "ServiceToken.Fn::ImportValue"); export != "" {
		s.provider = stack.ProviderOfExport(export)
	}
	s.userData = userData{properties: properties, parts: at[string](properties, "Parts")}
	for _, name := range []string{"ServiceToken", "ServiceTimeout", "Parts", "Part"} {
		delete(properties, name)
	}
}

func withPolicies(declared any) resource {
	found := resource{}
	maps.Copy(found, at[object](declared, "Properties"))
	for _, name := range []string{"CreationPolicy", "UpdatePolicy"} {
		if policy := at[object](declared, name); policy != nil {
			found[name] = policy
		}
	}
	return found
}

// rejoin joins the text that was cut up because it looked like one of the CDK's tokens.
func rejoin(value any) any {
	switch value := value.(type) {
	case []any:
		for i := range value {
			value[i] = rejoin(value[i])
		}
	case object:
		if pieces, ok := item(at[[]any](value, "Fn::Join"), 1).([]any); ok {
			var text strings.Builder
			for _, piece := range pieces {
				word, _ := piece.(string)
				text.WriteString(word)
			}
			return text.String()
		}
		for key := range value {
			value[key] = rejoin(value[key])
		}
	}
	return value
}
