// Package parsed reads a template back as plain values, whether it is deployed or about to be.
package parsed

import (
	"reflect"
	"strings"

	"github.com/nodeuserdata/nodeuserdata/internal/format/tree"
	"github.com/nodeuserdata/nodeuserdata/internal/stack"
)

// Template is a template as plain values, so that its format, spacing and order of keys make no difference.
type Template map[string]any

// Parse reads JSON or YAML. The CDK's command line submits both. It returns nil for anything else.
func Parse(body []byte) Template {
	root, _ := tree.Parse("template", body)
	template, _ := root.Value().(map[string]any)
	return template
}

// Get returns the value at a path of keys, or nil.
func (t Template) Get(path ...string) any {
	var value any = map[string]any(t)
	for _, key := range path {
		object, _ := value.(map[string]any)
		value = object[key]
	}
	return value
}

// Text returns the text at a path of keys, or "".
func (t Template) Text(path ...string) string {
	text, _ := t.Get(path...).(string)
	return text
}

// Int returns the whole number at a path of keys, or 0.
func (t Template) Int(path ...string) int {
	return Number(t.Get(path...))
}

// Object returns the map at a path of keys, or nil.
func (t Template) Object(path ...string) Template {
	object, _ := t.Get(path...).(map[string]any)
	return object
}

// Properties returns a resource's properties, or nil.
func (t Template) Properties(logicalID string) Template {
	return t.Object("Resources", logicalID, "Properties")
}

// Equal reports whether two templates are the same in every part.
func (t Template) Equal(other Template) bool {
	return reflect.DeepEqual(t, other)
}

// Code returns where a provider's function came from. Both are empty if the template does not say so in plain text.
func (t Template) Code() (bucket, key string) {
	code := t.Properties(stack.FunctionID).Object("Code")
	return code.Text("S3Bucket"), code.Text("S3Key")
}

// UsesProvider reports whether a pool's template calls a provider, through its export or by its function's ARN.
func (t Template) UsesProvider(providerStack string) bool {
	properties := t.Properties(stack.FirstPartID)
	return properties.Text("ServiceToken", "Fn::ImportValue") == stack.ExportName(providerStack) ||
		IsFunctionOf(properties.Text("ServiceToken"), providerStack)
}

// IsFunctionOf reports whether an ARN is that of a provider's function, which has its stack's name.
func IsFunctionOf(arn, providerStack string) bool {
	return strings.HasSuffix(arn, ":function:"+providerStack)
}
