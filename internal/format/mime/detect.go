package mime

import (
	"encoding/base64"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Form is a kind of user data. Its text completes the sentence "this is ...".
type Form string

// The forms of user data that Detect recognizes.
const (
	FormArchive     Form = "a MIME archive"
	FormScript      Form = "a Linux script"
	FormCloudConfig Form = "a cloud-init document"
	FormNodeConfig  Form = "a NodeConfig"
	FormTOML        Form = "Bottlerocket TOML"
	FormPowerShell  Form = "Windows user data"
	FormBase64      Form = "base64"
	FormUnknown     Form = "text in an unknown format"
)

// Detect names the form of text from how it begins. PowerShell without its tags and shell without its #! line are
// both FormUnknown.
func Detect(text string) Form {
	text = trimStart(text)
	first := firstStatement(text)
	switch kind := cloudInitType(text); {
	case kind == Script:
		return FormScript
	case kind != "":
		return FormCloudConfig
	case startsWith(text, "mime-version:", "content-type:", "content-transfer-encoding:", "content-disposition:"):
		return FormArchive
	case startsWith(text, "<powershell", "<script>", "<persist>", "<detach>"):
		return FormPowerShell
	case startsWith(first, "[settings", "[[settings", "settings.", "settings=", "settings ="):
		return FormTOML
	case startsWith(strings.ReplaceAll(first, `"`, ""), "apiversion:", "kind:", "metadata:", "spec:"),
		strings.HasPrefix(first, "{") && strings.Contains(text, "node.eks.aws"):
		return FormNodeConfig
	case isBase64(text):
		return FormBase64
	}
	return FormUnknown
}

type marker struct{ prefix, kind string }

// markers are the first lines that cloud-init knows, each before any that is a prefix of it.
var markers = [...]marker{
	{"#!", Script},
	{"#cloud-config-archive", "text/cloud-config-archive"},
	{"#cloud-config-jsonp", "text/cloud-config-jsonp"},
	{"#cloud-config", CloudConfig},
	{"#cloud-boothook", "text/cloud-boothook"},
	{"#include-once", "text/x-include-once-url"},
	{"#include", "text/x-include-url"},
	{"#part-handler", partHandler},
	{"## template: jinja", jinja},
}

// cloudInitType is the type that cloud-init reads from a document's first line, or "".
func cloudInitType(text string) string {
	text = trimStart(text)
	for _, marker := range markers {
		if startsWith(text, marker.prefix) {
			return marker.kind
		}
	}
	return ""
}

// contentType is the part type that text calls for, or "".
func contentType(text string) string {
	if Detect(text) == FormNodeConfig {
		return NodeConfig
	}
	return cloudInitType(text)
}

// firstStatement is the first line that is not blank, a comment or the start of a YAML document.
func firstStatement(text string) string {
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(strings.TrimPrefix(line, "---"))
		if line != "" && line[0] != '#' {
			return line
		}
	}
	return ""
}

// isBase64 looks at what the text decodes to, since a word such as "hostname" is valid base64 too.
func isBase64(text string) bool {
	const shortest = 6
	data, ok := DecodeBase64(text)
	if !ok || len(data) < shortest {
		return false
	}
	unprintable := func(r rune) bool { return unicode.IsControl(r) && !unicode.IsSpace(r) }
	return IsGzip(data) || utf8.Valid(data) && !strings.ContainsFunc(string(data), unprintable)
}

// DecodeBase64 decodes text that may be wrapped, indented or unpadded.
func DecodeBase64(text string) ([]byte, bool) {
	joined := strings.Join(strings.Fields(text), "")
	data, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(joined, "="))
	return data, err == nil
}

func trimStart(text string) string {
	return strings.TrimLeft(text, "\ufeff \t\r\n")
}

// startsWith ignores letter case.
func startsWith(text string, prefixes ...string) bool {
	for _, prefix := range prefixes {
		if len(text) >= len(prefix) && strings.EqualFold(text[:len(prefix)], prefix) {
			return true
		}
	}
	return false
}
