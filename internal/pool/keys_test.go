package pool_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/nodeuserdata/nodeuserdata/internal/format/bind"
	"github.com/nodeuserdata/nodeuserdata/internal/format/tree"
	"github.com/nodeuserdata/nodeuserdata/internal/node/spec"
	"github.com/nodeuserdata/nodeuserdata/internal/pool"
	"github.com/nodeuserdata/nodeuserdata/internal/pool/config"
)

// inner gives the struct whose keys a field holds, or nil for a leaf.
func inner(field bind.Field) reflect.Type {
	t := field.Type
	if t.Kind() == reflect.Slice {
		t = t.Elem()
	}
	if t.Kind() == reflect.Struct {
		return t
	}
	return nil
}

// samples gives two values of a leaf's type. They need not be valid: an error also shows that the key is read.
func samples(field bind.Field) [2]string {
	t := field.Type
	if t.Kind() == reflect.Pointer && t != reflect.TypeFor[*tree.Node]() {
		t = t.Elem()
	}
	switch {
	case len(field.Enum) > 0:
		return [2]string{field.Enum[0], append(field.Enum, "null")[1]}
	case t.Kind() == reflect.Bool:
		return [2]string{"true", "false"}
	case t.Kind() == reflect.Int:
		return [2]string{fmt.Sprint(max(field.Min, 2)), fmt.Sprint(min(field.Max, 300))}
	case t.Kind() == reflect.String:
		return [2]string{"one", "two"}
	case t.Kind() == reflect.Slice:
		return [2]string{"[one]", "[two]"}
	default:
		return [2]string{"{a: true}", "{b: true}"}
	}
}

// companions make the keys beside them count.
var companions = map[string]string{
	"autoScalingGroup": "maxSize: 400", "spotFleet": "targetCapacity: 1", "launchSpecifications": "instanceType: m7i.large",
	"mixedInstances": "enabled: true", "loadBalancer": "enabled: true, names: [a]", "efa": "enabled: true, networkCards: 2",
	"targetGroup": "enabled: true, arns: ['arn:aws:elasticloadbalancing:a:1:targetgroup/a']",
	"nodeRepair":  "enabled: true", "warmPool": "enabled: true",
	"ephemeralImageStorage": "enabled: true", "awsEnvironment": "enabled: true", "instanceMarketOptions": "marketType: spot",
	"extraVolumes": "device: /dev/xvdf, size: 200", "volumeMounts": "device: /dev/xvdf, size: 200, path: /a", "raid0Mounts": "devices: [/dev/xvdf], size: 200, path: /a",
	"taints": "key: a, effect: NoSchedule", "flags": "name: v, value: 1", "customFiles": "path: /etc/a",
	"customSystemdUnits": "name: a.service, command: start", "drop-ins": "name: a.conf, content: '[Unit]'",
	"statements": "effect: Allow, actions: ['*'], resources: ['*']", "subnets": "id: subnet-a",
}

// eachLeaf calls visit with two pools that differ in one key.
func eachLeaf(t reflect.Type, path string, wrap func(string) string, visit func(path string, pools [2]string)) {
	for _, field := range bind.Fields(t) {
		if inner(field) == nil {
			values := samples(field)
			visit(path+field.Name, [2]string{wrap(field.Name + ": " + values[0]), wrap(field.Name + ": " + values[1])})
			continue
		}
		eachLeaf(inner(field), path+field.Name+".", func(keys string) string {
			value := "{<<: [{" + keys + "}, {" + companions[field.Name] + "}]}"
			if field.Type.Kind() == reflect.Slice {
				value = "[" + value + "]"
			}
			return wrap(field.Name + ": " + value)
		}, visit)
	}
}

func TestNoKeyOfAPoolIsIgnored(t *testing.T) {
	// Each has one choice, or says what would happen anyway: xfs, and a managed group's own autoscaler tags.
	harmless := func(path, kind string) bool {
		return path == "ephemeralImageStorage.filesystem" || kind == managed && strings.HasSuffix(strings.ToLower(path), "autoscaler.enabled")
	}
	for _, kind := range []string{"", managed, "amiFamily: Bottlerocket, "} {
		eachLeaf(reflect.TypeFor[config.Pool](), "", func(keys string) string { return keys }, func(path string, pools [2]string) {
			var outcomes [2]any
			for i, keys := range pools {
				model, findings := pool.Resolve(parse(t, clusterYAML("", "<<: [{"+keys+"}, {"+kind+"subnets: [{name: a}], autoScalingGroup: {maxSize: 3}}]")), nil)
				if model == nil {
					refusesIt(t, path, findings.String())
					return
				}
				outcomes[i] = []any{view(t, model.Pools[0]), findings}
			}
			if reflect.DeepEqual(outcomes[0], outcomes[1]) && !harmless(path, kind) {
				t.Errorf("%s{%s} and {%s} give the same pool", kind, pools[0], pools[1])
			}
		})
	}
}

// refusesIt makes sure that an error is about the key's own part of the pool, and so no accident of the test.
func refusesIt(t *testing.T, path, findings string) {
	t.Helper()
	outer, _, _ := strings.Cut(path, ".")
	// These are refused at another key, which they contradict or make necessary.
	elsewhere := []string{"private", "managed", "instanceMarketOptions.marketType", "spotFleet.launchSpecifications.weightedCapacity"}
	if !strings.Contains(findings, "nodePools[0]."+outer) && !slices.Contains(elsewhere, path) {
		t.Errorf("%s failed for another reason:\n%s", path, findings)
	}
}

func TestAPoolTakesEveryFamilyThatRunsOnEC2(t *testing.T) {
	families := func(of reflect.Type) []string {
		fields := bind.Fields(of)
		return fields[slices.IndexFunc(fields, func(f bind.Field) bool { return strings.EqualFold(f.Name, "AmiFamily") })].Enum
	}
	hybridOnly := func(family string) bool { return family == string(spec.RHEL) }
	want := slices.DeleteFunc(slices.Clone(families(reflect.TypeFor[spec.Node]())), hybridOnly)
	if got := families(reflect.TypeFor[config.Pool]()); !slices.Equal(got, want) {
		t.Errorf("the enum tag of config.Pool.AmiFamily has %v, want %v", got, want)
	}
}
