package damage

import (
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/nodeuserdata/nodeuserdata/internal/format/mime"
	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/format/rule"
)

// PathFix is the fix for a file's path that was given in place of its content.
const PathFix = "paste the file's text here, after |, or write {fromFile: PATH} in a cluster.yaml or a file of properties"

// IsBase64 reports whether all of a text is the base64 of other text, or of gzip data.
func IsBase64(text string) bool {
	const shortestLine = 16
	lines := strings.Fields(text)
	// Words of a command can be valid base64 once their spaces are gone.
	if len(lines) == 0 || slices.ContainsFunc(lines[:len(lines)-1], func(line string) bool { return len(line) < shortestLine }) {
		return false
	}
	return mime.Detect(text) == mime.FormBase64
}

// IsEncodedDocument is like IsBase64, for places where a base64 token or key is valid content.
func IsEncodedDocument(text string) bool {
	if !IsBase64(text) {
		return false
	}
	data, _ := mime.DecodeBase64(text)
	return mime.IsGzip(data) || strings.ContainsAny(strings.TrimRight(strings.TrimSpace(string(data)), "="), "\n= {")
}

// IsLocalPath reports whether all of a text names a file on the author's machine, or an object in S3.
func IsLocalPath(text string) bool {
	text = strings.ReplaceAll(strings.TrimSpace(text), `\`, "/")
	if text == "" || len(text) > 1024 || strings.ContainsAny(text, " \t\n=") {
		return false
	}
	for _, prefix := range []string{"file://", "fileb://", "./", "../", "~/", "/Users/", "${file(", "file("} {
		if strings.HasPrefix(text, prefix) {
			return true
		}
	}
	relative := strings.Contains(text, "/") && !path.IsAbs(text) && !strings.Contains(strings.TrimPrefix(text, "s3:"), ":")
	return relative && HasFileExtension(text)
}

// HasFileExtension reports whether a name has an extension that is common for the source files of user data.
func HasFileExtension(name string) bool {
	const extensions = " .sh .bash .py .ps1 .bat .toml .yaml .yml .json .conf .cfg .ini .env .txt .mime .tpl .tftpl .tmpl " +
		".pem .crt .cer .key .service .timer .mount .rules .repo "
	extension := strings.ToLower(path.Ext(name))
	return extension != "" && strings.Contains(extensions, " "+extension+" ")
}

// CheckPorts reports a text in which an http or https URL has a port above 65535, or which is a URL with port 0.
func CheckPorts(text string, add func(rule report.Rule, message, fix string)) {
	for rest, found := text, true; found; {
		var before string
		before, rest, found = strings.Cut(rest, "://")
		if !strings.HasSuffix(before, "http") && !strings.HasSuffix(before, "https") {
			continue
		}
		end := strings.IndexAny(rest, " \t\r\n\"'`/\\<>")
		if end < 0 {
			end = len(rest)
		}
		address, err := url.Parse("http://" + rest[:end])
		if err == nil && !endsInPassword(rest[end:]) && !IsPort(address.Port(), len(before) <= len("https")) {
			add(rule.URLPort, "a URL here has an invalid port", "use a port from 1 to 65535")
			return
		}
	}
}

// endsInPassword reports whether what follows a URL's seeming port is the rest of a password with a slash in it.
func endsInPassword(rest string) bool {
	rest, found := strings.CutPrefix(rest, "/")
	end := strings.IndexAny(rest, " \t\r\n\"'`/@")
	return found && end > 0 && rest[end] == '@'
}

// IsPort reports whether digits is empty or a port number. Port 0 is valid for listening, but not for connecting.
func IsPort(digits string, toConnect bool) bool {
	port, err := strconv.ParseUint(digits, 10, 16)
	return digits == "" || err == nil && (port > 0 || !toConnect)
}
