package migrate

import (
	"slices"
	"strings"

	"github.com/nodeuserdata/nodeuserdata/internal/format/bind"
	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/format/tree"
)

// Node is a key or a list item of the draft. It remembers where the input had it and what became of it,
// and can leave the draft only with a reason. Methods that read, move or remove accept nil, for an absent key.
type Node struct {
	Name   string // "" for a list item
	Kind   tree.Kind
	Text   string
	Plain  bool
	Parent *Node

	// From, Line and Original describe the input. They are zero for a node that the migration added.
	From     report.Path
	Line     int
	Original []*Node

	Verdict Verdict // "" is Kept
	// Foreign is true if cluster.yaml has no such key.
	Foreign bool
	// Question tells the user what value to supply. It is set only when Text is a placeholder.
	Question string

	tag      string
	comments comments
	children []*Node
	why      string
	removed  bool
	moved    bool
	// rewritten is set when the value no longer has the input's keys or items.
	rewritten bool
	// standIn is a likely answer to Question, to validate the rest with.
	standIn string
}

func newNodes(parsed *tree.Node, found map[position]comments) *Node {
	var build func(parent *Node, name string, line int, from report.Path, value *tree.Node) *Node
	build = func(parent *Node, name string, line int, from report.Path, value *tree.Node) *Node {
		n := &Node{
			Name: name, Kind: value.Kind, Text: value.Text, tag: value.Tag, Plain: value.Plain,
			comments: found[position{line, name}], Parent: parent, From: from, Line: line,
		}
		for _, entry := range value.Entries {
			n.Original = append(n.Original, build(n, entry.Key, entry.Line, from.Field(entry.Key), entry.Value))
		}
		for i, item := range value.Items {
			n.Original = append(n.Original, build(n, "", item.Line, from.Index(i), item))
		}
		n.children = slices.Clone(n.Original)
		return n
	}
	return build(nil, "", 0, "", parsed)
}

// Text returns a new key with a plain value.
func Text(name, value string) *Node {
	return &Node{Name: name, Kind: tree.String, Text: value, Plain: true}
}

// Get follows keys down from n, in any letter case.
func (n *Node) Get(names ...string) *Node {
	for _, name := range names {
		if n == nil {
			return nil
		}
		i := slices.IndexFunc(n.children, func(child *Node) bool { return !child.removed && strings.EqualFold(child.Name, name) })
		if i < 0 {
			return nil
		}
		n = n.children[i]
	}
	return n
}

// Members lists what the draft still has in a map or a list.
func (n *Node) Members() []*Node {
	if n == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(n.children), func(child *Node) bool { return child.removed })
}

// Maps lists the items of a list that are maps. Validation reports any other shape.
func (n *Node) Maps() []*Node {
	return slices.DeleteFunc(n.Members(), func(item *Node) bool { return n.Kind != tree.List || item.Kind != tree.Map })
}

// Value returns the text of a scalar, or "".
func (n *Node) Value() string {
	if n == nil {
		return ""
	}
	return n.Text
}

// as reads a scalar as cluster.yaml's decoder would. ok is false if it is absent or of another type.
func as[T bool | int](n *Node) (value T, ok bool) {
	var d bind.Decoder
	ok = n != nil && d.Decode(&tree.Node{Kind: n.Kind, Text: n.Text}, &value, "")
	return value, ok
}

// Is reports whether a key is there and has this value.
func Is[T bool | int](n *Node, want T) bool {
	value, ok := as[T](n)
	return ok && value == want
}

// walk visits n and all that the draft has below it, with the paths that they have now.
func (n *Node) walk(at report.Path, visit func(*Node, report.Path)) {
	visit(n, at)
	for i, child := range n.Members() {
		if n.Kind == tree.List {
			child.walk(at.Index(i), visit)
		} else {
			child.walk(at.Field(child.Name), visit)
		}
	}
}

// Tree gives the draft as validation reads it.
func (n *Node) Tree() *tree.Node {
	if n.standIn != "" {
		return &tree.Node{Kind: tree.String, Text: n.standIn}
	}
	out := &tree.Node{Kind: n.Kind, Text: n.Text, Tag: n.tag, Plain: n.Plain}
	for _, child := range n.Members() {
		if n.Kind == tree.List {
			out.Items = append(out.Items, child.Tree())
		} else {
			out.Entries = append(out.Entries, tree.Entry{Key: child.Name, Value: child.Tree()})
		}
	}
	return out
}
