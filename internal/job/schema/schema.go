// Package schema describes the properties and cluster.yaml in JSON Schema, for editors. It is generated from the
// types that the decoder fills, and like the decoder it takes names in any letter case and scalars as text.
package schema

import (
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/nodeuserdata/nodeuserdata/internal/node/spec"
	"github.com/nodeuserdata/nodeuserdata/internal/pool/config"
)

// draft is the newest version of JSON Schema that editors widely support.
const draft = "http://json-schema.org/draft-07/schema#"

// Schema is a JSON Schema, with the keywords that we use.
type Schema struct {
	Draft       string `json:"$schema,omitempty"`
	Ref         string `json:"$ref,omitempty"`
	Title       string `json:"title,omitempty"`
	Description string `json:"description,omitempty"`

	Type    []string `json:"type,omitempty"`
	Enum    []any    `json:"enum,omitempty"`
	Pattern string   `json:"pattern,omitempty"`
	Minimum *int64   `json:"minimum,omitempty"`
	Maximum *int64   `json:"maximum,omitempty"`

	Items                *Schema            `json:"items,omitempty"`
	Properties           map[string]*Schema `json:"properties,omitempty"`
	PatternProperties    map[string]*Schema `json:"patternProperties,omitempty"`
	AdditionalProperties any                `json:"additionalProperties,omitempty"` // false or a *Schema
	PropertyNames        *Schema            `json:"propertyNames,omitempty"`
	Required             []string           `json:"required,omitempty"`
	MinProperties        int                `json:"minProperties,omitempty"`
	MaxProperties        int                `json:"maxProperties,omitempty"`

	AllOf []*Schema `json:"allOf,omitempty"`
	AnyOf []*Schema `json:"anyOf,omitempty"`
	Not   *Schema   `json:"not,omitempty"`
	If    *Schema   `json:"if,omitempty"`
	Then  *Schema   `json:"then,omitempty"`

	Definitions map[string]*Schema `json:"definitions,omitempty"`
}

// Properties describes the properties of one Custom::NodeUserData. Callers share the result.
var Properties = sync.OnceValue(func() *Schema {
	return document("Custom::NodeUserData properties", generator{}.fields(reflect.TypeFor[spec.Node]()))
})

// Cluster describes cluster.yaml.
func Cluster() *Schema {
	file := generator{references: true}.fields(reflect.TypeFor[config.File]())
	addLayers(file)
	document("nodeuserdata cluster.yaml", file).define("reference", referenceOrFile())
	return file
}

func document(title string, root *Schema) *Schema {
	root.Draft, root.Title, root.Type = draft, title, []string{"object"}
	root.allowAnyCase("#")
	root.Definitions = map[string]*Schema{}
	root.define("fromFile", fromFile())
	return root
}

func (s *Schema) define(name string, definition *Schema) {
	definition.allowAnyCase("#/definitions/" + name)
	s.Definitions[name] = definition
}

// Field describes the value under a key of this object. Like Item, it accepts and returns nil for an unknown schema.
func (s *Schema) Field(key string) *Schema {
	if s == nil {
		return nil
	}
	for name, field := range s.Properties {
		if strings.EqualFold(name, key) {
			return field
		}
	}
	values, _ := s.AdditionalProperties.(*Schema)
	return values
}

// Item describes the items of this list.
func (s *Schema) Item() *Schema {
	if s == nil {
		return nil
	}
	return s.Items
}

// Holds reports whether the value is meant to be of a JSON type, such as "boolean". Other types are just accepted.
func (s *Schema) Holds(jsonType string) bool {
	return s != nil && slices.Index(s.Type, jsonType) == 0
}
