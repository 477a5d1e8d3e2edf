package route

import (
	"bytes"
	"encoding/json"
	"maps"
	"reflect"
	"slices"

	"github.com/nodeuserdata/nodeuserdata/internal/stack/parsed"
)

// Content is what a stack holds. The zero value is no stack.
type Content struct {
	Body     []byte
	Template parsed.Template
	Tags     map[string]string
}

// NewContent parses a template.
func NewContent(body []byte, tags map[string]string) Content {
	return Content{Body: body, Template: parsed.Parse(body), Tags: tags}
}

// Exists reports whether there is a stack.
func (c Content) Exists() bool {
	return c.Body != nil
}

// Equal reports whether an update from one to the other has nothing to do.
func (c Content) Equal(other Content) bool {
	return c.Template.Equal(other.Template) && maps.Equal(c.Tags, other.Tags)
}

// edited returns a copy of the content, after a change to its template.
func (c Content) edited(change func(parsed.Template)) Content {
	template := parsed.Parse(c.Body)
	change(template)
	var body bytes.Buffer
	encoder := json.NewEncoder(&body)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", " ")
	_ = encoder.Encode(template) // parsed values always encode
	return NewContent(body.Bytes(), c.Tags)
}

// with returns the content with some resources as another has them. Those that the other lacks are left out.
func (c Content) with(other Content, ids []string) Content {
	if len(ids) == 0 {
		return c
	}
	return c.edited(func(t parsed.Template) { copyKeys(t.Object("Resources"), other.Template.Object("Resources"), ids...) })
}

func (c Content) without(ids []string) Content {
	return c.with(Content{}, ids)
}

func (c Content) resource(id string) parsed.Template {
	return c.Template.Object("Resources", id)
}

func (c Content) has(id string) bool {
	return c.resource(id) != nil
}

// ids lists the resources of some types, or with no type all of them, sorted.
func (c Content) ids(types ...string) []string {
	return where(slices.Sorted(maps.Keys(c.Template.Object("Resources"))), func(id string) bool {
		return len(types) == 0 || slices.Contains(types, c.resource(id).Text("Type"))
	})
}

// differ reports whether any of some properties of a resource differs.
func differ(a, b Content, id string, properties ...string) bool {
	return slices.ContainsFunc(properties, func(name string) bool {
		return !reflect.DeepEqual(a.Template.Properties(id).Get(name), b.Template.Properties(id).Get(name))
	})
}

// replaces reports whether an update from a to b replaces a resource.
func replaces(a, b Content, id string) bool {
	return differ(a, b, id, parsed.CreateOnly[id]...)
}

// differBeside reports whether two maps differ in anything but some keys.
func differBeside(a, b parsed.Template, keys ...string) bool {
	a, b = maps.Clone(a), maps.Clone(b)
	copyKeys(a, nil, keys...)
	copyKeys(b, nil, keys...)
	return !a.Equal(b)
}

// copyKeys gives some keys of to the values that they have in from, or removes them.
func copyKeys(to, from parsed.Template, keys ...string) {
	for _, key := range keys {
		delete(to, key)
		if from[key] != nil {
			to[key] = from[key]
		}
	}
}

// mark notes in a resource's metadata that its template is a step on the way. CloudFormation is reported to take
// a change of a policy alone for no change (aws/aws-cdk#22011), and one of metadata always counts.
func mark(resource parsed.Template) {
	if resource.Object("Metadata") == nil {
		resource["Metadata"] = map[string]any{}
	}
	resource.Object("Metadata")["nodeuserdata"] = "This template is a step of a deployment."
}

func where[T any](all []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(all), func(item T) bool { return !keep(item) })
}
