// Package layer makes one document of several files: it follows extends, applies profiles, drops x- keys and
// replaces each {fromFile: PATH} with that file's text. Every value keeps the file and line where it was written.
// A file that uses none of these comes out as it went in.
package layer

import (
	"os"

	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/format/tree"
)

// Document is a file together with all that it includes.
type Document struct {
	Root *tree.Node
	// Layers holds the files that were merged, in order. The last is the file that was loaded.
	Layers []File
	// Included maps each value in Root that came from fromFile to the name of its file.
	Included map[*tree.Node]string
}

// Bases returns the real path of each file that a document from disk extends, directly or not.
func (d *Document) Bases() []string {
	var paths []string
	for _, base := range d.Layers[:len(d.Layers)-1] {
		paths = append(paths, RealPath(base.Root.File))
	}
	return paths
}

// File is one parsed file.
type File struct {
	Data []byte
	Root *tree.Node
}

// Load reads a cluster.yaml from disk. The document is nil when there is an error.
func Load(path string) (*Document, report.Findings) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil,
			report.Findings{{File: path, Severity: report.Error, Message: err.Error(), Fix: "give the path of a cluster.yaml"}}
	}
	root, findings := tree.Parse(path, data)
	if findings.HasErrors() {
		return nil, findings
	}
	document, more := Cluster(File{data, root}, OnDisk(path))
	if findings.Add(more...); findings.HasErrors() {
		return nil, findings
	}
	return document, findings
}

// Cluster resolves a cluster.yaml, and may change its tree. The document is nil when a layer or a profile is missing.
// After other errors it is given, so that the rest can be checked.
func Cluster(file File, repository Repository) (*Document, report.Findings) {
	l := newLoader(file, repository)
	l.addLayer(file, firstFile)
	if l.incomplete {
		return nil, l.findings
	}
	var roots []*tree.Node
	for _, layer := range l.Layers {
		roots = append(roots, layer.Root)
	}
	m := newMerger()
	l.Root = m.merge(roots, clusterShape())
	l.applyProfiles(m)
	return l.result()
}

// Properties resolves a file of properties, which takes only fromFile. It changes the file's tree.
func Properties(file File, repository Repository) (*Document, report.Findings) {
	l := newLoader(file, repository)
	l.includeFiles(file.Root, propertiesShape(), firstFile, "")
	l.Root, l.Layers = file.Root, []File{file}
	return l.result()
}
