package mime

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
)

// Split turns a user's Linux user data into parts. The input is a MIME archive, or a single script, cloud-init
// document or NodeConfig. Empty parts are dropped. Content that no node would use is an error, of type *Error.
func Split(userText string) ([]Part, error) {
	parts, err := split(userText)
	shareBudgets(parts)
	return parts, err
}

func split(userText string) ([]Part, error) {
	text := strings.ReplaceAll(userText, "\r\n", "\n")
	switch form := Detect(text); {
	case trimStart(text) == "":
		return nil, nil
	case form == FormArchive:
		return splitArchive(text)
	case form == FormNodeConfig:
		// The first line's indentation is part of a YAML document.
		return []Part{{Type: NodeConfig, Body: []byte(strings.TrimPrefix(text, "\ufeff"))}}, nil
	case form == FormScript, form == FormCloudConfig:
		return []Part{{Type: cloudInitType(text), Body: []byte(trimStart(text))}}, nil
	default:
		return nil, unusable("the text", form)
	}
}

func splitArchive(text string) ([]Part, error) {
	all, err := Parse(text)
	if err != nil {
		return nil, err
	}
	var parts []Part
	scripts := map[string]int{}
	for i, part := range all {
		name, content := fmt.Sprintf("part %d", i+1), trimStart(string(part.Body))
		if content == "" {
			continue
		}
		if err := checkContent(name, part); err != nil {
			return nil, err
		}
		if part.IsScript() {
			// The kernel honours #! only as a file's first bytes.
			part.Body = []byte(content)
			key := part.Type + " " + part.Filename()
			if earlier := scripts[key]; earlier > 0 && part.Filename() != "" {
				return nil, &Error{
					fmt.Sprintf("%s has the same file name as part %d, so cloud-init would run only one of them", name, earlier),
					"give each script its own filename, or none",
				}
			}
			scripts[key] = i + 1
		}
		parts = append(parts, part)
	}
	return parts, nil
}

func checkContent(name string, part Part) error {
	form := Detect(string(part.Body))
	switch {
	case form == FormBase64 && strings.HasPrefix(part.Type, "text/"):
		return &Error{
			name + " contains base64, but no header says so",
			"give it as plain text, or encode it once and add the header Content-Transfer-Encoding: base64",
		}
	case part.Type == plainText, part.IsScript() && form != FormScript:
		return unusable(name, form)
	case part.Type == CloudConfig && (form == FormScript || form == FormNodeConfig),
		part.Type == NodeConfig && (form == FormScript || bytes.HasPrefix(part.Body, []byte("#cloud-config"))):
		return &Error{
			fmt.Sprintf("%s has the type %s but contains %s", name, part.Type, form),
			"set its Content-Type to " + contentType(string(part.Body)),
		}
	}
	return nil
}

// unusable explains why cloud-init would pass over text of this form.
func unusable(subject string, form Form) error {
	switch form {
	case FormBase64:
		return &Error{
			subject + " is already base64",
			report.Marked("give the plain text, without Fn::Base64; finished user data belongs in {OverrideBase64}"),
		}
	case FormTOML:
		return &Error{
			subject + report.Marked(" is Bottlerocket TOML, which this {AmiFamily} cannot read"),
			report.Marked("set {AmiFamily} to Bottlerocket, or give a script, a cloud-config or a MIME archive"),
		}
	case FormPowerShell:
		return &Error{
			subject + report.Marked(" is Windows user data, which this {AmiFamily} cannot read"),
			report.Marked("set {AmiFamily} to Windows, or give a script, a cloud-config or a MIME archive"),
		}
	default:
		return &Error{
			subject + " has no #! line, so cloud-init would not run it",
			"start a script with #!/bin/bash, or a cloud-config with #cloud-config",
		}
	}
}
