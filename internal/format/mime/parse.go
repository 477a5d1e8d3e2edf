package mime

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"mime"
	"mime/multipart"
	"net/textproto"
	"strings"
)

// maxDepth is how deeply archives can be nested.
const maxDepth = 8

// Parse returns the parts of an archive, flattened and decoded. It checks only the MIME structure; Split also checks
// the content. Its error is an *Error.
func Parse(archive string) ([]Part, error) {
	var p parser
	if err := p.readMessage(archive, 0); err != nil {
		return nil, err
	}
	return p.parts, nil
}

type parser struct {
	parts    []Part
	inflated int
}

// next names the part being read, as the user would count it.
func (p *parser) next() string {
	return fmt.Sprintf("part %d", len(p.parts)+1)
}

func (p *parser) readMessage(text string, depth int) error {
	reader := bufio.NewReader(strings.NewReader(trimStart(text)))
	header, err := textproto.NewReader(reader).ReadMIMEHeader()
	if strings.Contains(strings.ToLower(header.Get("MIME-Version")), "content-type:") {
		return &Error{
			"the archive is indented, so its lines are read as one header",
			"start each header and boundary in the first column",
		}
	}
	if err != nil || holdsContent(header) {
		return missingEmptyLine("the archive's headers", "the first boundary")
	}
	if header.Get(typeHeader) == "" {
		return &Error{
			"the archive has no Content-Type header",
			`put Content-Type: multipart/mixed; boundary="..." directly under MIME-Version`,
		}
	}
	body, _ := io.ReadAll(reader) // A strings.Reader cannot fail.
	return p.readEntity(header, body, depth)
}

// readEntity reads one header block's body, which is a part or another archive.
func (p *parser) readEntity(header textproto.MIMEHeader, written []byte, depth int) error {
	mediaType, parameters := plainText, map[string]string(nil)
	if value := header.Get(typeHeader); value != "" {
		var err error
		if mediaType, parameters, err = mime.ParseMediaType(value); err != nil {
			return &Error{
				"the Content-Type header before " + p.next() + " does not parse",
				`write it as type/subtype; name="value", with the quotes`,
			}
		}
	}
	body, encoded, err := decodeTransfer(header.Get(encodingHeader), written)
	if err != nil {
		return &Error{p.next() + " cannot be decoded: " + err.Error(), "correct or remove its Content-Transfer-Encoding header"}
	}
	if strings.HasPrefix(mediaType, "multipart/") {
		return p.readMultipart(body, parameters["boundary"], depth+1)
	}
	part := Part{Type: mediaType, Header: header, Body: body, source: source{number: len(p.parts) + 1, written: written, encoded: encoded}}
	if err := p.unpack(&part); err != nil {
		return &Error{p.next() + " cannot be read: " + err.Error(), "give its content as plain text"}
	}
	if part.Type == plainText && Detect(string(part.Body)) == FormArchive {
		if depth >= maxDepth {
			return tooDeep()
		}
		return p.readMessage(string(part.Body), depth+1)
	}
	p.parts = append(p.parts, part)
	return nil
}

// unpack inflates the part and determines its type, as the node's reader would.
func (p *parser) unpack(part *Part) error {
	// nodeadm tries base64 and then gzip on its parts, whatever their headers say.
	if part.Type == NodeConfig && isBase64(string(part.Body)) {
		part.Body, _ = DecodeBase64(string(part.Body))
	}
	if isGzipType(part.Type) || part.Type == NodeConfig && IsGzip(part.Body) {
		plain, err := Inflate(part.Body)
		if err != nil {
			return err
		}
		if p.inflated += len(plain); p.inflated > MaxInflated {
			return fmt.Errorf("the gzip parts together decompress to more than %d bytes", MaxInflated)
		}
		part.Body, part.source.gzipped = plain, true
		if part.Type != NodeConfig {
			part.Type = plainText
		}
	}
	if part.Type == plainText || part.Type == Script || part.Type == "text/x-not-multipart" {
		if kind := contentType(string(part.Body)); kind != "" {
			part.Type = kind
		}
	}
	part.source.decoded = bytes.Clone(part.Body)
	return nil
}

func (p *parser) readMultipart(body []byte, boundary string, depth int) error {
	if depth > maxDepth {
		return tooDeep()
	}
	closed, open, err := checkFraming(string(body), boundary)
	if err != nil {
		return err
	}
	reader := multipart.NewReader(strings.NewReader(closed), boundary)
	for {
		part, err := reader.NextRawPart()
		if errors.Is(err, io.EOF) {
			if open && len(p.parts) > 0 {
				p.parts[len(p.parts)-1].source.lastOfOpenArchive = true
			}
			return nil
		}
		if err != nil || holdsContent(part.Header) {
			return missingEmptyLine("the headers of "+p.next(), "its content")
		}
		written, err := io.ReadAll(part)
		if err != nil {
			return &Error{p.next() + " does not end at a boundary", "use the same line endings throughout the archive"}
		}
		if err := p.readEntity(part.Header, written, depth); err != nil {
			return err
		}
	}
}

func tooDeep() error {
	return &Error{fmt.Sprintf("archives are nested more than %d deep", maxDepth), "put the parts in one archive"}
}
