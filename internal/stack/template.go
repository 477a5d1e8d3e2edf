package stack

import (
	"bytes"
	"encoding/json"
)

// Template is a CloudFormation template, or the part of one that a construct declares.
type Template struct {
	Description string               `json:",omitempty"`
	Resources   map[string]*Resource `json:",omitempty"`
	Outputs     map[string]Output    `json:",omitempty"`
	// Order lists the logical IDs. Each resource comes after the resources that it refers to.
	Order []string `json:"-"`
}

// Resource is one resource of a template.
type Resource struct {
	Type                string
	Properties          Object
	DependsOn           []string `json:",omitempty"`
	CreationPolicy      Object   `json:",omitempty"`
	UpdatePolicy        Object   `json:",omitempty"`
	UpdateReplacePolicy string   `json:",omitempty"`
	DeletionPolicy      string   `json:",omitempty"`
	Metadata            Object   `json:",omitempty"`
}

// Output is one output of a template.
type Output struct {
	Description string `json:",omitempty"`
	Value       any
	Export      *Export `json:",omitempty"`
}

// Export makes an output available to other stacks.
type Export struct {
	Name string
}

func newTemplate() *Template {
	return &Template{Resources: map[string]*Resource{}, Outputs: map[string]Output{}}
}

func (t *Template) add(id, resourceType string, properties Object) *Resource {
	t.Resources[id] = &Resource{Type: resourceType, Properties: properties}
	t.Order = append(t.Order, id)
	return t.Resources[id]
}

// JSON returns the template as CloudFormation takes it. Equal templates give equal bytes.
func (t *Template) JSON() []byte {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", " ")
	must(encoder.Encode(t))
	return out.Bytes()
}

// must is for errors that only a mistake in this package can cause, since it encodes nothing but plain data.
func must(err error) {
	if err != nil {
		panic(err)
	}
}
