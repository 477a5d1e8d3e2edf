package cdktest

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/node/spec"
	"github.com/nodeuserdata/nodeuserdata/internal/resource"
)

// World is what only a deployment knows.
type World struct {
	// Values holds the result of each Ref under its name, and of each Fn::GetAtt under "Resource.Attribute".
	Values map[string]any
	// Facts answers the function's look-ups. If it is nil, a look-up fails the test.
	Facts *spec.Facts
}

// UserData creates each Custom::NodeUserData of a template, Verify included, through the real handler,
// and gives the base64 text that the template's one launch template then holds.
func (w World) UserData(t testing.TB, template Template) string {
	t.Helper()
	d := &deployment{World: w, t: t, template: template, created: map[string]map[string]string{}}
	for _, id := range template.IDs("Custom::NodeUserData") {
		d.create(id)
	}
	text, _ := d.resolve(At(template.Only(t, "AWS::EC2::LaunchTemplate").Properties, "LaunchTemplateData.UserData")).(string)
	return text
}

type deployment struct {
	World
	t        testing.TB
	template Template
	created  map[string]map[string]string
}

func (d *deployment) create(id string) map[string]string {
	if d.created[id] != nil {
		return d.created[id]
	}
	handler := resource.Handler{LookUp: func(_ context.Context, needs spec.Needs) (spec.Facts, report.Findings) {
		if d.Facts == nil {
			d.t.Errorf("%s looks up %+v", id, needs)
			return spec.Facts{}, nil
		}
		return *d.Facts, nil
	}}
	reply, err := handler.Preview(d.t.Context(), []byte(JSON(map[string]any{
		"RequestType": "Create", "RequestId": "1", "StackId": "stack", "LogicalResourceId": id,
		"ResourceProperties": d.resolve(d.template.Resources[id].Properties),
	})))
	if err != nil {
		d.t.Fatal(err)
	}
	if reply.Failed() {
		d.t.Fatalf("%s failed: %s", id, reply.Reason)
	}
	d.created[id] = reply.Data
	return reply.Data
}

// resolve turns every scalar into text, as CloudFormation does.
func (d *deployment) resolve(value any) any {
	switch value := value.(type) {
	case []any:
		items := make([]any, len(value))
		for i, item := range value {
			items[i] = d.resolve(item)
		}
		return items
	case map[string]any:
		entries := map[string]any{}
		for key, item := range value {
			if key == "Ref" || strings.HasPrefix(key, "Fn::") {
				return d.call(key, d.resolve(item))
			}
			entries[key] = d.resolve(item)
		}
		return entries
	case nil:
		d.t.Fatal("CloudFormation refuses a template that holds null")
	}
	return fmt.Sprint(value)
}

func (d *deployment) call(function string, argument any) any {
	name := fmt.Sprint(argument)
	args, _ := argument.([]any)
	switch function {
	case "Fn::Join":
		items, _ := args[1].([]any)
		pieces := make([]string, len(items))
		for i, item := range items {
			pieces[i] = fmt.Sprint(item)
		}
		return strings.Join(pieces, fmt.Sprint(args[0]))
	case "Fn::GetAtt":
		id, attribute := fmt.Sprint(args[0]), fmt.Sprint(args[1])
		if d.template.Resources[id].Type == "Custom::NodeUserData" {
			if value, ok := d.create(id)[attribute]; ok {
				return value
			}
		}
		name = id + "." + attribute
	case "Fn::ImportValue":
		return "arn:aws:lambda:eu-west-1:111122223333:function:" + strings.TrimSuffix(name, "-ServiceToken")
	}
	value, ok := d.Values[name]
	if !ok {
		d.t.Fatalf("nothing answers %s %s", function, name)
	}
	return value
}
