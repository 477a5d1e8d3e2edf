// Package mime reads and writes the multipart archives that Linux nodes take as user data, and tells the forms of
// user data apart. What it writes suits both of a node's readers: nodeadm, which uses Go's mime/multipart and sees
// only top-level parts, and cloud-init, which uses Python's email package.
package mime

import (
	"mime"
	"net/textproto"

	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
)

// The part types that the renderers write.
const (
	Script      = "text/x-shellscript"
	CloudConfig = "text/cloud-config"
	NodeConfig  = "application/node.eks.aws"
)

const (
	plainText   = "text/plain"
	partHandler = "text/part-handler"
	jinja       = "text/jinja2"

	typeHeader     = "Content-Type"
	encodingHeader = "Content-Transfer-Encoding"
)

// Part is one document of an archive. A renderer's own part needs only Type and Body.
type Part struct {
	// Type is the media type that the node acts on: a gzip or text/plain part has the type of its content.
	Type string
	// Header holds the headers that the user wrote. Join corrects the type and encoding if they do not match Body.
	Header textproto.MIMEHeader
	// Body is the content, decoded and decompressed.
	Body []byte

	source source
}

// source is a part as it stood in the user's archive, so that Join can keep its encoding if Body has not changed.
type source struct {
	number            int
	written, decoded  []byte
	encoded, gzipped  bool
	lastOfOpenArchive bool
	document          *document
}

// Filename is the name that the user gave the part, or "". cloud-init runs scripts in the order of their names, and
// calls the unnamed ones part-001, part-002 and so on.
func (p Part) Filename() string {
	if name := p.parameters("Content-Disposition")["filename"]; name != "" {
		return name
	}
	return p.parameters(typeHeader)["name"]
}

// IsScript reports whether cloud-init executes the part in its last stage, once or at every boot.
func (p Part) IsScript() bool {
	switch p.Type {
	case Script, Script + "-per-boot", Script + "-per-instance", Script + "-per-once":
		return true
	}
	return false
}

// Written returns the body as it was in the source archive, still encoded.
func (p Part) Written() []byte {
	return p.source.written
}

// Gzipped reports whether the body was compressed in the archive it was read from.
func (p Part) Gzipped() bool {
	return p.source.gzipped
}

func (p Part) parameters(header string) map[string]string {
	_, parameters, _ := mime.ParseMediaType(p.Header.Get(header))
	if parameters == nil {
		return map[string]string{}
	}
	return parameters
}

// Error says what is wrong with the user's text and how to correct it. It never quotes a part's content.
type Error struct {
	Message, Fix string
}

func (e *Error) Error() string {
	return report.Plain(e.Message + "; " + e.Fix)
}
