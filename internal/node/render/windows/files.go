package windows

import (
	"encoding/base64"
	"strings"

	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/format/shell"
	"github.com/nodeuserdata/nodeuserdata/internal/node/spec"
)

const filesAt report.Path = "Files"

func files(all []spec.File, f *report.Findings) []string {
	var lines []string
	var claims []spec.Claim
	for i, file := range all {
		at, name := filesAt.Index(i), backslashed(file.Path)
		if checkPath(name, at.Field("Path"), f) { // NTFS ignores letter case
			claims = append(claims, spec.Claim{Path: strings.ToLower(strings.ReplaceAll(name, `\`, "/")), At: at.Field("Path")})
		}
		if file.Mode != "" {
			f.Error(at.Field("Mode"), "Windows files have no mode",
				report.Marked("remove it, and call icacls in {BeforeJoin}"))
		}
		if file.Owner != "" {
			f.Error(at.Field("Owner"), "a Linux owner means nothing on Windows", report.Marked("remove it, and call icacls /setowner in {BeforeJoin}"))
		}
		if file.From != nil {
			continue // fetchedFiles comes after the proxy
		}
		if file.ContentBase64 != nil {
			lines = append(lines, writeBytes(shell.QuotePowerShell(name), shell.QuotePowerShell(base64.StdEncoding.EncodeToString(file.Bytes()))))
		} else {
			lines = append(lines, writeText(shell.QuotePowerShell(name), string(file.Bytes())))
		}
	}
	spec.CheckOverlaps(claims, f)
	return lines
}

func backslashed(path string) string {
	return strings.ReplaceAll(path, "/", `\`)
}

// checkPath reports whether a path is absolute, and means to Windows what it says.
func checkPath(name string, at report.Path, f *report.Findings) bool {
	drive, rest, _ := strings.Cut(name, `:\`)
	if letter := strings.ToUpper(drive); len(drive) != 1 || letter < "A" || letter > "Z" {
		f.Error(at, report.Quote(name)+" is not an absolute Windows path", `start it with a drive, as in C:\ProgramData\app\app.conf; variables are not expanded`)
		return false
	}
	for element := range strings.SplitSeq(rest, `\`) {
		if element == "" || strings.TrimRight(element, ". ") != element ||
			strings.ContainsFunc(element, func(r rune) bool { return r < ' ' || strings.ContainsRune(`<>:"|?*`, r) }) {
			f.Error(at, report.Quote(name)+` contains a name that is empty, ends in a dot or a space, or has a control character or one of <>:"|?*`,
				`correct it; in YAML's double quotes a backslash is written \\`)
			return false
		}
	}
	return true
}

// writeText writes UTF-8 with no byte order mark and adds no line end. path is a PowerShell expression.
func writeText(path, text string) string {
	return "[IO.File]::WriteAllText(" + newFile(path) + "," + quoteText(text) + ")"
}

// writeBytes takes two PowerShell expressions: a path, and the content's base64.
func writeBytes(path, encoded string) string {
	return "[IO.File]::WriteAllBytes(" + newFile(path) + ",[Convert]::FromBase64String(" + encoded + "))"
}

// newFile is an expression for the full name of an empty file, made with its folders.
func newFile(path string) string {
	return "(New-Item -Force " + path + ").FullName"
}
