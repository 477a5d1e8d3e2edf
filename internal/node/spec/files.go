package spec

import (
	"encoding/base64"
	"fmt"
	"path"
	"strconv"
	"strings"

	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
)

const maxPath = 4095

// File is a file to write on the node.
type File struct {
	Path          string      `json:"Path" required:"true" doc:"The absolute path. Missing folders are created."`
	Content       *string     `json:"Content" doc:"The content as text, with LF line endings."`
	ContentBase64 *string     `json:"ContentBase64" doc:"The exact bytes, as base64."`
	From          *FileSource `json:"From" doc:"A source that the node downloads the content from at boot, using its IAM role."`
	Mode          string      `json:"Mode" doc:"Octal permissions with a leading 0, in quotes. The default is \"0644\", or \"0600\" for a parameter or secret."`
	Owner         string      `json:"Owner" doc:"user or user:group, by name or number. The default is root."`
}

// Bytes returns the file's content, or nil if the node fetches it.
func (file File) Bytes() []byte {
	switch {
	case file.ContentBase64 != nil:
		content, _ := decodeBase64(*file.ContentBase64)
		return content
	case file.Content != nil:
		return []byte(*file.Content)
	}
	return nil
}

// Permissions returns the mode as chmod takes it, such as "644".
func (file File) Permissions() string {
	mode, ok := parseMode(file.Mode)
	switch {
	case ok:
	case file.From != nil && file.From.S3 == "":
		mode = 0o600
	default:
		mode = 0o644
	}
	return fmt.Sprintf("%03o", mode)
}

// parseMode insists on the leading 0, since CloudFormation hands over an unquoted 0644 as 420.
func parseMode(text string) (uint64, bool) {
	mode, err := strconv.ParseUint(strings.TrimPrefix(text, "0o"), 8, 12)
	return mode, err == nil && text[0] == '0' && len(text) >= 4
}

func (n *Node) checkFiles(f *report.Findings) {
	var claims []Claim
	for i, file := range n.Files {
		at := report.Path("Files").Index(i)
		switch {
		case file.From != nil:
			n.checkSource(file, at, f)
		case !n.allKnown(at, "From", "Content", "ContentBase64"):
		case file.Content != nil && file.ContentBase64 != nil:
			f.Error(at, report.Marked("both {Content} and {ContentBase64} are set"), "keep one of the two")
		case file.Content == nil && file.ContentBase64 == nil:
			f.Error(at, "the file has no content", report.Marked(`set {Content} or {ContentBase64}; for an empty file, set {Content} to ""`))
		case file.ContentBase64 != nil:
			if _, err := decodeBase64(*file.ContentBase64); err != nil {
				f.Error(at.Field("ContentBase64"), "this is not base64", report.Marked("encode the bytes with `base64`, or give text as {Content}"))
			}
		}
		// Paths, modes and owners differ on Windows, whose renderer checks them.
		if n.AmiFamily == Windows || n.AmiFamily == "" {
			continue
		}
		if checkAbsolute(file.Path, at.Field("Path"), f) {
			claims = append(claims, Claim{file.Path, at.Field("Path")})
		}
		checkMode(file.Mode, at.Field("Mode"), f)
		user, group, grouped := strings.Cut(file.Owner, ":")
		if file.Owner != "" && (!isAccount(user) || grouped && !isAccount(group)) {
			f.Error(at.Field("Owner"), report.Quote(file.Owner)+" is not an owner", "write user or user:group, by name or number")
		}
	}
	CheckOverlaps(claims, f)
	for _, volume := range n.Volumes[:min(len(n.Volumes), maxVolumes)] {
		for _, claim := range claims {
			if (Volume{Path: claim.Path}).Holds(volume.Path) {
				f.Error(claim.At, "the volume at "+report.Quote(volume.Path)+" needs a folder here", "put the file inside the volume's path, or elsewhere")
			}
		}
	}
}

func checkMode(mode string, at report.Path, f *report.Findings) {
	if _, ok := parseMode(mode); ok || mode == "" {
		return
	}
	var readings []string
	for _, base := range []int{8, 10} {
		if bits, err := strconv.ParseUint(mode, base, 12); err == nil {
			readings = append(readings, fmt.Sprintf(`"0%03o"`, bits))
		}
	}
	if len(readings) == 0 || mode[0] == '0' {
		f.Error(at, report.Quote(mode)+" is not a file mode", `write it in octal, with a leading 0 and in quotes, such as "0644"`)
		return
	}
	f.Error(at, mode+" could be octal or decimal, since YAML turns an unquoted 0644 into 420", "write it with a leading 0 and in quotes: "+report.OneOf(readings))
}

func isAccount(name string) bool {
	return madeOf(name, alphanumeric+"._-") && name[0] != '-'
}

// checkAbsolute reports whether the path is absolute and in its one plain spelling.
func checkAbsolute(name string, at report.Path, f *report.Findings) bool {
	switch {
	case !path.IsAbs(name):
		f.Error(at, report.Quote(name)+" is not an absolute path", "start it with /")
	case hasControl(name):
		f.Error(at, "the path contains a line break or another control character", "remove it")
	case len(name) > maxPath:
		f.Error(at, fmt.Sprintf("the path is over Linux's limit of %d bytes", maxPath), "shorten it")
	case name == "/":
		f.Error(at, "this is the root folder", "name a path below it")
	case name != path.Clean(name):
		f.Error(at, report.Quote(name)+" has a trailing or doubled /, or a . or .. in it", "did you mean "+report.Quote(path.Clean(name))+"?")
	default:
		return true
	}
	return false
}

// decodeBase64 lets the text be wrapped, as `base64` and YAML leave it.
func decodeBase64(text string) ([]byte, error) {
	return base64.StdEncoding.Strict().DecodeString(strings.Join(strings.Fields(text), ""))
}
