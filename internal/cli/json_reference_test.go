package cli

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/nodeuserdata/nodeuserdata/internal/job/deploy"
	"github.com/nodeuserdata/nodeuserdata/internal/job/diagnose"
	"github.com/nodeuserdata/nodeuserdata/internal/job/plan"
	"github.com/nodeuserdata/nodeuserdata/internal/job/status"
	"github.com/nodeuserdata/nodeuserdata/test/testenv"
)

func TestTheJSONReferenceIsCurrent(t *testing.T) {
	page := jsonPage{t: t, described: map[reflect.Type]string{}}
	page.section("validate", reflect.TypeFor[verdict]())
	page.section("plan", reflect.TypeFor[plan.Plan]())
	page.section("status", reflect.TypeFor[status.Report]())
	page.section("diagnose", reflect.TypeFor[diagnose.Report]())
	page.section("deploy and destroy", reflect.TypeFor[deploy.Job]())
	testenv.GoldenPart(t, "reference/json.md", "the commands' results", strings.TrimPrefix(page.text.String(), "\n"))
}

type jsonPage struct {
	t    *testing.T
	text strings.Builder
	// described says where each type's keys are listed, so that they are listed only once.
	described map[reflect.Type]string
}

func (p *jsonPage) section(title string, result reflect.Type) {
	p.described[result] = fmt.Sprintf("[%s](#%s)", title, strings.ReplaceAll(title, " ", "-"))
	fmt.Fprintf(&p.text, "\n## %s\n\n| Key | Value | Meaning |\n|---|---|---|\n", title)
	p.rows(result, "")
}

func (p *jsonPage) rows(object reflect.Type, prefix string) {
	for _, field := range reflect.VisibleFields(object) {
		name, option, _ := strings.Cut(field.Tag.Get("json"), ",")
		if field.Anonymous || !field.IsExported() || name == "-" {
			continue
		}
		key, meaning := prefix+name, field.Tag.Get("doc")
		if name == "" || meaning == "" {
			p.t.Errorf("%s.%s is printed as JSON, so it needs a json tag and a doc tag", object, field.Name)
		}
		value, item := jsonKind(field.Type)
		if value == "list" {
			key += "[]"
		}
		if option == "omitempty" {
			value += ", optional"
		}
		place, isDescribed := p.described[item]
		if isDescribed {
			meaning += " Its keys are those of " + place + "."
		}
		fmt.Fprintf(&p.text, "| `%s` | %s | %s |\n", key, value, meaning)
		if item.Kind() == reflect.Struct && !isDescribed {
			p.described[item] = "`" + key + "`"
			p.rows(item, key+".")
		}
	}
}

// jsonKind returns the manual's word for a type, and the type without its pointers and lists.
func jsonKind(of reflect.Type) (string, reflect.Type) {
	switch of.Kind() {
	case reflect.Pointer:
		return jsonKind(of.Elem())
	case reflect.Slice:
		_, item := jsonKind(of.Elem())
		return "list", item
	case reflect.Struct:
		return "map", of
	case reflect.String:
		return "text", of
	case reflect.Bool:
		return "boolean", of
	default:
		return "number", of
	}
}
