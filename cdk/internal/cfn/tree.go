package cfn

import (
	"reflect"

	"github.com/aws/aws-cdk-go/awscdk/v2"

	"github.com/nodeuserdata/nodeuserdata/internal/format/bind"
	"github.com/nodeuserdata/nodeuserdata/internal/format/tree"
	"github.com/nodeuserdata/nodeuserdata/internal/stack/token"
)

// numberCeiling separates tokens from real numbers: the CDK encodes a number token as a value below it.
const numberCeiling = -1e287

// Tree reads props by their json tags. A field that holds its zero value is left out.
// A token becomes an Unknown node.
func Tree(props any) *tree.Node {
	return token.Mark(tree.From(plain(reflect.ValueOf(props))))
}

func plain(v reflect.Value) any {
	if !v.IsValid() {
		return nil
	}
	if resolvable, ok := v.Interface().(awscdk.IResolvable); ok {
		return *awscdk.Token_AsString(resolvable, nil)
	}
	switch kind := v.Kind(); {
	case kind == reflect.Pointer || kind == reflect.Interface:
		return plain(v.Elem())
	case kind == reflect.Struct:
		return fields(v)
	case kind == reflect.Map:
		return entries(v)
	case kind == reflect.Slice:
		return items(v)
	case v.CanFloat() && v.Float() < numberCeiling:
		return *awscdk.Token_AsString(v.Float(), nil)
	default:
		return v.Interface()
	}
}

func fields(v reflect.Value) map[string]any {
	given := map[string]any{}
	for _, field := range bind.Fields(v.Type()) {
		if value := v.FieldByIndex(field.Index); !value.IsZero() {
			given[field.Name] = plain(value)
		}
	}
	return given
}

func entries(v reflect.Value) map[any]any {
	given := make(map[any]any, v.Len())
	for key, value := range v.Seq2() {
		given[key.Interface()] = plain(value)
	}
	return given
}

func items(v reflect.Value) []any {
	given := make([]any, v.Len())
	for i := range given {
		given[i] = plain(v.Index(i))
	}
	return given
}
