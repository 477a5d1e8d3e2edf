package mime

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"maps"
	"mime"
	"net/textproto"
	"slices"
	"strings"
	"unicode/utf8"
)

// appendRule makes cloud-init add a part's lists to those of earlier parts. By default it replaces them.
// cloud-init has no rule that appends lists and also lets a later single value win.
const appendRule = "list(append)+dict(recurse_list)"

// Join writes parts as one flat archive. Equal parts give equal bytes.
//
// The framing is written here because multipart.Writer ends lines with CRLF, which costs bytes and which cannot be
// taken out afterwards without touching the bodies.
func Join(parts []Part) []byte {
	cloudConfigs := 0
	for _, part := range parts {
		if part.isCloudConfig() {
			cloudConfigs++
		}
	}
	entities := make([][]byte, len(parts))
	for i, part := range parts {
		entities[i] = part.entity(cloudConfigs > 1 && part.isCloudConfig())
	}
	boundary := boundaryFor(bytes.Join(entities, nil))

	archive := fmt.Appendf(nil, "MIME-Version: 1.0\nContent-Type: multipart/mixed; boundary=\"%s\"\n\n", boundary)
	for _, entity := range entities {
		archive = fmt.Appendf(archive, "--%s\n%s\n", boundary, entity)
	}
	return fmt.Appendf(archive, "--%s--\n", boundary)
}

// boundaryFor is one letter, lengthened by the content's own digest for as long as the content holds it.
func boundaryFor(content []byte) string {
	boundary := "Z"
	for i := 0; bytes.Contains(content, []byte("--"+boundary)); i++ {
		boundary += fmt.Sprintf("%02x", sha256.Sum256(content)[i])
	}
	return boundary
}

// entity is the part's headers, an empty line and its encoded body.
func (p Part) entity(merges bool) []byte {
	header := textproto.MIMEHeader{}
	maps.Copy(header, p.Header)
	if merges && !p.hasMergeRule() {
		header.Set("Merge-Type", appendRule)
	}
	body := p.encode(header, merges)

	var entity []byte
	for _, name := range slices.Sorted(maps.Keys(header)) {
		for _, value := range header[name] {
			entity = fmt.Appendf(entity, "%s: %s\n", name, value)
		}
	}
	return append(append(entity, '\n'), body...)
}

// encode returns the body as the archive holds it, and makes header say so.
func (p Part) encode(header textproto.MIMEHeader, merges bool) []byte {
	keep := p.source.encoded && bytes.Equal(p.Body, p.source.decoded) && needsNoEncoding(p.source.written)
	// cloud-init drops the merge rule of a gzip part, and nodeadm does not look into one.
	if p.source.gzipped && (merges || p.Type == NodeConfig) {
		keep = false
	}
	if !keep || !p.source.gzipped {
		header.Set(typeHeader, p.typeValue())
	}
	switch {
	case keep:
		return p.source.written
	case !needsNoEncoding(p.Body):
		header.Set(encodingHeader, "base64")
		return encodeBase64(p.Body)
	case p.source.encoded:
		header.Del(encodingHeader)
	}
	return p.Body
}

// typeValue is the user's own Content-Type, unless the type or the charset in it is wrong.
func (p Part) typeValue() string {
	written := p.Header.Get(typeHeader)
	writtenType, _, _ := mime.ParseMediaType(written)
	parameters := p.parameters(typeHeader)
	if strings.HasPrefix(p.Type, "text/") && !isASCII(p.Body) && utf8.Valid(p.Body) {
		parameters["charset"] = "utf-8"
	} else if writtenType == p.Type {
		return written
	}
	return mime.FormatMediaType(p.Type, parameters)
}

func (p Part) isCloudConfig() bool {
	if p.Type == jinja {
		_, template, _ := strings.Cut(string(p.Body), "\n")
		return cloudInitType(template) == CloudConfig
	}
	return p.Type == CloudConfig
}

func (p Part) hasMergeRule() bool {
	for line := range strings.Lines(string(p.Body)) {
		if startsWith(line, "merge_how:", "merge_type:") {
			return true
		}
	}
	return p.Header.Get("Merge-Type") != "" || p.Header.Get("X-Merge-Type") != ""
}
