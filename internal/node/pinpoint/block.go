package pinpoint

import (
	"slices"
	"strconv"
	"strings"

	"github.com/nodeuserdata/nodeuserdata/internal/format/mime"
	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/format/tree"
)

// block is a text whose lines are lines of the file.
type block struct {
	key  string
	node *tree.Node
	// all is the parts of an archive, or else the whole text. It is filled in when first needed.
	all []*document
}

// document is a block, or one part of it. A part that is encoded has no text.
type document struct {
	text string
	// above is the number of the file's lines that come before the text.
	above  int
	root   *tree.Node
	parsed bool
}

// documents gives the part with this number, or all parts for 0.
func (b *block) documents(number int) []*document {
	if b.all == nil {
		b.all = b.divide()
	}
	if number == 0 {
		return b.all
	}
	if number > len(b.all) {
		return nil
	}
	return b.all[number-1 : number]
}

func (b *block) divide() []*document {
	rest, above := b.node.Text, b.node.Line
	if !strings.EqualFold(b.key, "UserData") || mime.Detect(rest) != mime.FormArchive {
		return []*document{{text: rest, above: above}}
	}
	parts, _ := mime.Split(rest)
	documents := []*document{}
	for _, part := range parts {
		written := string(part.Written())
		before, after, _ := strings.Cut(rest, written)
		d := &document{above: above + strings.Count(before, "\n")}
		if len(before) < len(rest) && written == string(part.Body) {
			d.text = written
		}
		documents = append(documents, d)
		rest, above = after, d.above+strings.Count(written, "\n")
	}
	return documents
}

// stepsInside gives the steps of a path that follow the block's key.
func (b *block) stepsInside(at report.Path) []report.Path {
	steps := at.Steps()
	for i, step := range slices.Backward(steps) {
		if strings.EqualFold(string(step), b.key) {
			return steps[i+1:]
		}
	}
	return nil
}

// tree reads the text as TOML, or else as YAML. It gives nil if it is neither.
func (d *document) tree(budget *tree.Budget) *tree.Node {
	if !d.parsed {
		d.root, d.parsed = tomlKeys(d.text), true
		if d.root == nil {
			d.root, _ = budget.Parse("", []byte(d.text))
		}
	}
	return d.root
}

// place is how far a path leads into a document: to a node, on a line, after depth steps.
type place struct {
	node        *tree.Node
	line, depth int
}

func follow(root *tree.Node, steps []report.Path) place {
	at := place{node: root}
	for _, step := range steps {
		next, line := child(at.node, string(step))
		if next == nil {
			break
		}
		at = place{next, line, at.depth + 1}
	}
	return at
}

func child(n *tree.Node, step string) (*tree.Node, int) {
	if n == nil {
		return nil, 0
	}
	name := strings.TrimSuffix(strings.TrimPrefix(step, "["), "]")
	index, err := strconv.Atoi(name)
	if err == nil && index >= 0 && index < len(n.Items) {
		return n.Items[index], n.Items[index].Line
	}
	key, err := strconv.Unquote(name)
	if err != nil {
		key = name
	}
	for _, entry := range n.Entries {
		if strings.EqualFold(entry.Key, key) {
			return entry.Value, entry.Line
		}
	}
	return nil, 0
}
