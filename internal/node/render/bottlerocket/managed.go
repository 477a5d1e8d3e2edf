package bottlerocket

import (
	"reflect"
	"slices"
	"strings"

	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
)

// checkForEKS refuses values that have no spelling in the TOML that EKS parses when it adds its join step.
// The list is in the EKS user guide, under launch templates.
func checkForEKS(value any, at report.Path, f *report.Findings) {
	refuse := func(at report.Path, what string) {
		f.Error(at, "EKS cannot parse "+what+" in a managed node group's TOML",
			report.Marked("remove it, or pin an AMI and use {Mode} ManagedCustomAmi"))
	}
	switch value := value.(type) {
	case string:
		if strings.Contains(value, `"`) && !fitsLiteral(value) {
			refuse(at, "text that needs an escaped quote")
		}
	case []any:
		if slices.ContainsFunc(value, func(item any) bool { return reflect.TypeOf(item) != reflect.TypeOf(value[0]) }) {
			refuse(at, "a list of mixed types")
		}
		for i, item := range value {
			checkForEKS(item, at.Index(i), f)
		}
	case table:
		for _, key := range sortedKeys(value) {
			if strings.ContainsAny(key, `"'`) {
				refuse(at.Field(key), "a quote inside a key")
			}
			checkForEKS(value[key], at.Field(key), f)
		}
	}
}
