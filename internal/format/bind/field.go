package bind

import (
	"math"
	"reflect"
	"strconv"
	"strings"
	"sync"
)

// Field is what a struct field's tags say about it:
//
//	json:"Name" doc:"One sentence." required:"true" enum:"A,B" min:"0" max:"7" ref:"true"
//
// On a list or a map, enum, min, max and ref apply to the values. A field with no json tag is not decoded.
type Field struct {
	Name     string
	Doc      string
	Required bool
	Enum     []string
	// Ref is set for an ID or ARN. A cluster.yaml can give it as a reference, such as {fromExport: NAME}.
	Ref bool
	// Min and Max limit a number. Without the tags, they are the smallest and the largest int64.
	Min, Max int64
	Type     reflect.Type
	Index    []int
}

var fieldCache sync.Map

// Fields lists a struct's decoded fields in order, those of embedded structs included.
func Fields(t reflect.Type) []Field {
	if cached, ok := fieldCache.Load(t); ok {
		fields, _ := cached.([]Field)
		return fields
	}
	var fields []Field
	for _, f := range reflect.VisibleFields(t) {
		name, _, _ := strings.Cut(f.Tag.Get("json"), ",")
		if name == "" || name == "-" {
			continue
		}
		fields = append(fields, Field{
			Name:     name,
			Doc:      f.Tag.Get("doc"),
			Required: f.Tag.Get("required") == "true",
			Enum:     strings.FieldsFunc(f.Tag.Get("enum"), func(r rune) bool { return r == ',' }),
			Ref:      f.Tag.Get("ref") == "true",
			Min:      bound(f.Tag.Get("min"), math.MinInt64),
			Max:      bound(f.Tag.Get("max"), math.MaxInt64),
			Type:     f.Type,
			Index:    f.Index,
		})
	}
	fieldCache.Store(t, fields)
	return fields
}

func bound(tag string, otherwise int64) int64 {
	if tag == "" {
		return otherwise
	}
	limit, _ := strconv.ParseInt(tag, 10, 64)
	return limit
}
