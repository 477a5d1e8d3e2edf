package layer

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/format/tree"
)

// maxFiles bounds the cost of many tiny files, each of which takes a git process in a plan.
const maxFiles = 1000

// firstFile stands for the place of the file that the user named. Its real place is looked up only if it includes a file.
const firstFile = ""

// loader is the state of resolving one document.
type loader struct {
	Document
	repository Repository
	findings   report.Findings
	// incomplete is set when so much is missing that checking the rest would mislead.
	incomplete bool
	// size counts the bytes so far, with aliases, included text and profiles counted at each use.
	size      int
	overLimit bool

	// places has the answers of repository.Resolve.
	places map[string]answer
	// texts has the files read for fromFile, by place.
	texts map[string]string
	// extending is the chain of files that leads to the current one, and reached gives each file's index in it.
	extending []string
	reached   map[string]int
}

type answer struct {
	place string
	err   error
}

func newLoader(file File, repository Repository) *loader {
	return &loader{
		Document:   Document{Included: map[*tree.Node]string{}},
		repository: repository,
		size:       file.size(),
		places:     map[string]answer{},
		texts:      map[string]string{},
		reached:    map[string]int{},
	}
}

func (l *loader) result() (*Document, report.Findings) {
	if l.incomplete {
		return nil, l.findings
	}
	document := l.Document
	return &document, l.findings
}

func (l *loader) refuse(n *tree.Node, at report.Path, message, fix string) {
	l.findings.Add(report.Finding{File: n.File, Line: n.Line, Severity: report.Error, Path: at, Message: message, Fix: fix})
}

func (f File) size() int {
	return max(len(f.Data), sizeOf(f.Root))
}

func sizeOf(n *tree.Node) int {
	extent := n.Extent()
	return extent.Values + extent.Bytes
}

// admit adds to the size of the whole, and reports whether that is still within the limit.
func (l *loader) admit(size int, n *tree.Node, at report.Path) bool {
	l.size += size
	if l.size > tree.MaxBytes {
		l.stop(n, at, "this takes the input over the limit of 1 MiB; an included file or a profile counts each time it is used",
			"include less, or split the pools between several configs")
	}
	return !l.overLimit
}

// stop reports the first limit that is passed. Nothing is read after it.
func (l *loader) stop(n *tree.Node, at report.Path, message, fix string) {
	if !l.overLimit {
		l.refuse(n, at, message, fix)
	}
	l.overLimit, l.incomplete = true, true
}

// find returns the place of the file that a path names. holder is the place of the file that the path is written in.
func (l *loader) find(written *tree.Node, holder string, at report.Path) (place string, found bool) {
	switch {
	case l.overLimit:
		return "", false
	case !isName(written):
		l.refuse(written, at, "this is not a file's path", "give a path, relative to this file")
		return "", false
	case path.IsAbs(written.Text) || strings.HasPrefix(written.Text, "~/") || strings.Contains(written.Text, `\`):
		l.refuse(written, at, "the path "+report.Quote(written.Text)+" would work on one machine only",
			"write it relative to this file, with / between folders")
		return "", false
	}
	if holder == firstFile {
		holder = l.repository.First()
	}
	wanted := path.Join(path.Dir(holder), written.Text)
	known, asked := l.places[wanted]
	if !asked {
		if len(l.places) == maxFiles {
			l.stop(written, at, fmt.Sprintf("the input names more files than the limit of %d", maxFiles), "combine some of the files")
			return "", false
		}
		known.place, known.err = l.repository.Resolve(wanted)
		if isGitData(wanted) || isGitData(known.place) {
			known.err = errGitData
		}
		l.places[wanted] = known
	}
	if known.err != nil {
		l.unreadable(written, at, known.err)
	}
	return known.place, known.err == nil
}

// isName reports whether n is a single value that is not empty.
func isName(n *tree.Node) bool {
	return n.Scalar() && n.Tag == "" && n.Text != ""
}

// A CI job's .git/config often holds a token.
var errGitData = errors.New("it is part of git's own data")

func isGitData(place string) bool {
	return slices.Contains(strings.Split(strings.ToLower(place), "/"), ".git")
}

func (l *loader) unreadable(written *tree.Node, at report.Path, err error) {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	fix := "name a regular file in the repository"
	switch {
	case errors.Is(err, fs.ErrNotExist):
		err, fix = errors.New("there is no such file"), "check the path, which is relative to this file"
	case errors.Is(err, errOutsideFolder):
		fix = "run the command from a folder that holds every file, or put them in a git repository"
	}
	l.refuse(written, at, fmt.Sprintf("cannot read %s: %v", report.Quote(written.Text), err), fix)
}

// takeNames removes a key that holds a list of names, or one name alone, and returns them.
func (l *loader) takeNames(parent *tree.Node, key string, at report.Path) []*tree.Node {
	n := l.take(parent, key, at)
	switch {
	case n.Absent():
		return nil
	case n.Kind == tree.List && n.Tag == "":
		return slices.DeleteFunc(slices.Clone(n.Items), (*tree.Node).Absent)
	default:
		return []*tree.Node{n}
	}
}

// take removes a key, in any letter case, and returns its value or nil.
func (l *loader) take(parent *tree.Node, key string, at report.Path) *tree.Node {
	if parent == nil {
		return nil
	}
	var taken *tree.Node
	parent.Entries = slices.DeleteFunc(parent.Entries, func(entry tree.Entry) bool {
		if !strings.EqualFold(entry.Key, key) {
			return false
		}
		if taken != nil {
			l.refuse(entry.Value, at, "given twice, in different letter case", "keep one of the two")
		}
		taken = entry.Value
		return true
	})
	return taken
}
