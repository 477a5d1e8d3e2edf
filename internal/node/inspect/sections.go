package inspect

import (
	"bytes"
	"compress/flate"
	"errors"
	"maps"
	"slices"

	"github.com/nodeuserdata/nodeuserdata/internal/format/mime"
	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/format/rule"
	"github.com/nodeuserdata/nodeuserdata/internal/format/tomltree"
	"github.com/nodeuserdata/nodeuserdata/internal/node/parts"
)

// Section is a part of an archive, a script that Bottlerocket's TOML holds in base64, or a whole document.
type Section struct {
	Title string
	// Size is the section's share of the bytes that EC2 stores. For a compressed document it is an estimate.
	Size int
	Body []byte
}

func (d *Document) divide(at report.Path, f *report.Findings) {
	form := mime.Detect(string(d.Plain))
	whole := Section{Title: string(form), Size: d.Size, Body: d.Plain}
	switch form {
	case mime.FormArchive:
		found, err := mime.Parse(string(d.Plain))
		if refusal, ok := errors.AsType[*mime.Error](err); ok {
			f.Report(rule.DamagedArchive, at, refusal.Message, refusal.Fix)
		}
		mime.WarnIfOpen(found, at, f)
		if len(found) > 0 {
			d.Sections = d.archiveSections(found)
			return
		}
	case mime.FormTOML:
		d.Sections = append([]Section{whole}, containerData(d.Plain)...)
		return
	default:
	}
	d.Sections = []Section{whole}
}

func (d *Document) archiveSections(found []mime.Part) []Section {
	sections := make([]Section, len(found))
	for i, part := range found {
		title := part.Type
		if part.Filename() != "" {
			title += ", " + report.Quote(part.Filename())
		}
		if part.Gzipped() {
			title += ", gzip"
		}
		if script, packed := parts.UnpackScript(part.Body); packed {
			title, part.Body = title+", inflated", script
		}
		sections[i] = Section{Title: title, Size: len(part.Written()) * d.Size / len(d.Plain), Body: part.Body}
	}
	if slices.Contains(d.Layers, gzipLayer) {
		d.splitCompressedSize(sections, found)
	}
	return sections
}

// splitCompressedSize divides the compressed size by what each part adds to a compressed stream. Going by plain size would
// blame a long script for the bytes of a certificate, which hardly shrinks.
func (d *Document) splitCompressedSize(sections []Section, found []mime.Part) {
	var stream bytes.Buffer
	// The level is valid and a bytes.Buffer takes every write, so nothing here can fail.
	compressor, _ := flate.NewWriter(&stream, flate.DefaultCompression)
	for i, part := range found {
		before := stream.Len()
		_, _ = compressor.Write(part.Written())
		_ = compressor.Flush()
		sections[i].Size = stream.Len() - before
	}
	for i := range sections {
		sections[i].Size = sections[i].Size * d.Size / stream.Len()
	}
}

// containerData decodes the user-data settings of Bottlerocket's containers. Their bytes count towards the TOML's.
func containerData(document []byte) []Section {
	root, _ := tomltree.Parse(string(document))
	settings, _ := root["settings"].(map[string]any)
	var sections []Section
	for _, table := range []string{"bootstrap-containers", "host-containers"} {
		all, _ := settings[table].(map[string]any)
		for _, name := range slices.Sorted(maps.Keys(all)) {
			container, _ := all[name].(map[string]any)
			encoded, _ := container["user-data"].(string)
			if body, ok := mime.DecodeBase64(encoded); ok && len(body) > 0 {
				sections = append(sections, Section{Title: "decoded from settings." + table + "." + name + ".user-data", Body: body})
			}
		}
	}
	return sections
}
