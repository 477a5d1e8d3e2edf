// Package inspect decodes any user data, as the console or the AWS CLI prints it, and shows what a node would read.
//
// Base64 may be wrapped, indented or unpadded, and the input may be UTF-16, as Windows PowerShell saves it. Nested
// archives are flattened. A part's size is that of its encoded body. In a compressed document, the sizes divide the
// compressed size by what each part adds to a compressed stream. Binary data is only counted.
package inspect

import (
	"fmt"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/nodeuserdata/nodeuserdata/internal/format/mime"
	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/format/rule"
	"github.com/nodeuserdata/nodeuserdata/internal/node/parts"
)

const (
	maxLayers = 8
	// maxTotal bounds one input, which may list hundreds of launch template versions.
	maxTotal = 32 * mime.MaxInflated

	base64Layer = "base64"
	gzipLayer   = "gzip"
)

// Document is the user data of one instance or launch template version.
type Document struct {
	// Origin names the instance or launch template version, if the input names one.
	Origin string
	// Layers lists the encodings that were removed, such as base64 and gzip, outermost first.
	Layers []string
	// Size is the number of bytes that EC2 stores.
	Size int
	// Plain is the fully decoded text.
	Plain []byte
	// Sections lists the pieces of Plain, such as MIME parts.
	Sections []Section
}

// Read finds every user data document in input. A damaged MIME structure is only a warning, so that the document can
// still be shown.
func Read(input []byte) ([]Document, report.Findings) {
	var f report.Findings
	// Windows PowerShell saves a command's output as UTF-16.
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), input)
	if err != nil {
		f.Error("", "the input is not text", "save it as UTF-8")
		return nil, f
	}
	var documents []Document
	total := 0
	for _, found := range extract(text) {
		document := decode(found, &f)
		total += len(document.Plain)
		for _, section := range document.Sections {
			total += len(section.Body)
		}
		if total > maxTotal {
			f.Error("", fmt.Sprintf("the input decodes to more than %d MiB", maxTotal>>20),
				"request fewer launch template versions")
			break
		}
		documents = append(documents, document)
	}
	if len(documents) == 0 {
		f.Error("", "the input holds no user data", "check that the instance or launch template version has user data")
	}
	if f.HasErrors() {
		return nil, f
	}
	return documents, f
}

func decode(found value, f *report.Findings) Document {
	at := report.Path(found.origin)
	d := Document{Origin: found.origin, Size: len(found.data), Plain: found.data}
	if err := d.unwrap(found.encoded); err != nil {
		f.Error(at, err.Error(), "copy the whole value again")
		return d
	}
	if len(d.Layers) > 1 && d.Layers[0] == base64Layer && d.Layers[1] == base64Layer {
		f.Report(rule.EncodedTwice, at,
			"the user data is base64-encoded twice, so the node cannot read it",
			"encode it once: look for an extra Fn::Base64 or base64encode")
	}
	if d.Size > parts.MaxUserData {
		f.Report(rule.DecodedTooLarge, at,
			fmt.Sprintf("the user data is %d bytes, and EC2 allows at most %d", d.Size, parts.MaxUserData),
			"compress it, or move the largest part elsewhere")
	}
	d.divide(at, f)
	return d
}

// unwrap takes off base64 and gzip for as long as there is any. The outermost base64 is the API's own, and not counted.
func (d *Document) unwrap(encoded bool) (err error) {
	for range maxLayers + 1 {
		switch {
		case mime.IsGzip(d.Plain):
			if d.Plain, err = mime.Inflate(d.Plain); err != nil {
				return err
			}
			d.Layers = append(d.Layers, gzipLayer)
		case encoded && len(d.Layers) == 0, isBase64(d.Plain):
			decoded, ok := mime.DecodeBase64(string(d.Plain))
			if !ok {
				return errDamagedBase64
			}
			if len(d.Layers) == 0 {
				d.Size = len(decoded)
			}
			d.Plain, d.Layers = decoded, append(d.Layers, base64Layer)
		default:
			return nil
		}
	}
	return fmt.Errorf("the user data has more than %d layers of base64 and gzip", maxLayers)
}
