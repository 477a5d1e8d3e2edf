package layer

import (
	"slices"
	"strings"

	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/format/tree"
)

// applied is the value in loader.reached for a file that is already one of the layers.
const applied = -1

// addLayer adds the files that a file extends, and then the file.
// A file that is reached twice counts the first time only, so that its scripts run once and it undoes no later file.
func (l *loader) addLayer(file File, place string) {
	file.Root.Entries = slices.DeleteFunc(file.Root.Entries, func(entry tree.Entry) bool {
		return strings.HasPrefix(strings.ToLower(entry.Key), "x-")
	})
	bases := l.takeNames(file.Root, "extends", "extends")
	if place == firstFile && len(bases) > 0 {
		place = l.repository.First()
	}
	l.reached[place] = len(l.extending)
	l.extending = append(l.extending, place)
	for i, base := range bases {
		if !l.extend(base, place, report.Path("extends").Index(i)) {
			l.incomplete = true
		}
	}
	l.extending = l.extending[:len(l.extending)-1]
	l.reached[place] = applied

	l.includeFiles(file.Root, clusterShape(), place, "")
	l.Layers = append(l.Layers, file)
}

// extend adds one file of an extends list, and reports whether it could.
func (l *loader) extend(written *tree.Node, holder string, at report.Path) bool {
	place, found := l.find(written, holder, at)
	if !found {
		return false
	}
	if index, reached := l.reached[place]; reached {
		if index != applied {
			l.refuseCycle(written, at, slices.Concat(l.extending[index:], []string{place}))
		}
		return index == applied
	}
	data, err := l.repository.Read(place)
	if err != nil {
		l.unreadable(written, at, err)
		return false
	}
	l.reached[place] = applied
	if !l.admit(len(data), written, at) {
		return false
	}
	root, findings := tree.Parse(l.repository.Name(place), data)
	l.findings.Add(findings...)
	file := File{data, root}
	if root == nil || !l.admit(file.size()-len(data), written, at) {
		return false
	}
	if root.Kind != tree.Map || root.Tag != "" {
		l.refuse(written, at, report.Quote(written.Text)+" holds "+root.Kind.String()+", not the keys of a cluster.yaml",
			"extend a cluster.yaml; to include text, write {fromFile: PATH} where the text goes")
		return false
	}
	l.addLayer(file, place)
	return true
}

func (l *loader) refuseCycle(written *tree.Node, at report.Path, places []string) {
	var names []string
	for _, place := range places {
		names = append(names, l.repository.Name(place))
	}
	l.refuse(written, at, "this makes a cycle: "+strings.Join(names, " extends "),
		"move the shared keys to a new file, and extend that file instead")
}
