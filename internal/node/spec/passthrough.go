package spec

import (
	"reflect"
	"slices"

	"github.com/nodeuserdata/nodeuserdata/internal/format/bind"
	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
)

// framing lists the properties that put nothing into the document.
var framing = []string{
	"AmiFamily", "Mode", "Cluster", "Compression", "Revision", "FormatVersion", "Strict", "Ignore",
	"Parts", "Part", "Verify", "ServiceToken", "ServiceTimeout",
}

// PassesThrough reports whether the user supplies the whole document.
func (n *Node) PassesThrough() bool {
	return n.OverrideBase64 != "" || n.AmiFamily == Custom
}

// Override returns the bytes of OverrideBase64.
func (n *Node) Override() []byte {
	data, _ := decodeBase64(n.OverrideBase64)
	return data
}

// Contents lists the properties that are set and put something into the document, with their values.
func (n *Node) Contents() map[report.Path]any {
	contents := map[report.Path]any{}
	v := reflect.ValueOf(*n)
	for _, field := range bind.Fields(v.Type()) {
		if value := v.FieldByIndex(field.Index); !slices.Contains(framing, field.Name) && !isEmpty(value) {
			contents[report.Path(field.Name)] = value.Interface()
		}
	}
	return contents
}

func isEmpty(v reflect.Value) bool {
	switch v.Kind() {
	case reflect.Map, reflect.Slice:
		return v.Len() == 0
	case reflect.Struct:
		for _, field := range v.Fields() {
			if !isEmpty(field) {
				return false
			}
		}
		return true
	default:
		return v.IsZero()
	}
}

func (n *Node) checkOverride(f *report.Findings) {
	if !n.PassesThrough() {
		return
	}
	whole, cause, fix := report.Path("UserData"), report.Marked("{AmiFamily} Custom passes {UserData} through unchanged, so it cannot use this"),
		report.Marked("put it in your {UserData}, or name the image's own {AmiFamily}")
	if n.OverrideBase64 != "" {
		whole, cause, fix = "OverrideBase64", report.Marked("{OverrideBase64} is returned unchanged, so this cannot be used with it"),
			report.Marked("remove one of the two, or give your text as {UserData} to have it merged")
		if data, err := decodeBase64(n.OverrideBase64); err != nil || len(data) == 0 {
			f.Error(whole, "this is not base64", report.Marked("encode it once, with Fn::Base64 or `base64`, or give the text as {UserData}"))
		}
		if n.Compression == CompressGzip {
			f.Error("Compression", cause, report.Marked("remove {Compression}, and gzip the data before you encode it"))
		}
	} else if n.UserData == "" {
		f.Error(whole, cause, report.Marked("give the whole document as {UserData} or {OverrideBase64}"))
	}
	for at := range n.Contents() {
		if at != whole {
			f.Error(at, cause, fix)
		}
	}
}
