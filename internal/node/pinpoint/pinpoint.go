// Package pinpoint moves a finding about a block of text, such as a script after YAML's |, from the line of the
// block's key to the line inside it. A pull request shows a finding only if it is on a changed line.
package pinpoint

import (
	"slices"
	"strings"

	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/format/tree"
)

// maxMoved bounds the cost. Far fewer findings are ever printed.
const maxMoved = 1000

// Findings returns the findings with exact line numbers. data is the file, and root is its tree. A finding keeps its
// line if the exact one is uncertain.
func Findings(data []byte, root *tree.Node, findings report.Findings) report.Findings {
	if len(findings) == 0 {
		return findings
	}
	f := &file{lines: strings.Split(string(data), "\n"), blocks: map[int]*block{}}
	f.collect(root, "", root.Line)
	moved := slices.Clone(findings)
	for i, finding := range moved[:min(len(moved), maxMoved)] {
		b := f.blocks[finding.Line]
		if b == nil || finding.File != root.File {
			continue
		}
		if line := f.line(b, finding); line > 0 {
			moved[i].Line = line
		}
	}
	return moved
}

type file struct {
	lines []string
	// blocks is by the line of each block's key.
	blocks map[int]*block
	yaml   tree.Budget
}

func (f *file) collect(n *tree.Node, key string, line int) {
	if n.Tag == "!Sub" && len(n.Items) > 0 {
		n = n.Items[0]
	}
	if strings.Contains(n.Text, "\n") && f.holdsBelow(n.Line, n.Text) {
		f.blocks[line] = &block{key: key, node: n}
	}
	for _, item := range n.Items {
		f.collect(item, "", item.Line)
	}
	for _, entry := range n.Entries {
		f.collect(entry.Value, entry.Key, entry.Line)
	}
}

// holdsBelow reports whether the file has the text, line for line, below the given line.
func (f *file) holdsBelow(line int, text string) bool {
	for wanted := range strings.Lines(text) {
		if line >= len(f.lines) || strings.TrimSpace(f.lines[line]) != strings.TrimSpace(wanted) {
			return false
		}
		line++
	}
	return text != ""
}

// line gives the line that the finding's path and position lead to, or 0.
func (f *file) line(b *block, finding report.Finding) int {
	number, scope := finding.Position.Line, finding.Position.In
	documents := b.documents(finding.Position.Part)
	steps := b.stepsInside(finding.Path)
	if len(steps) > 0 && scope != report.InDocument {
		return f.lineOfValue(documents, steps, number)
	}
	if number == 0 || len(documents) != 1 || documents[0].text == "" {
		return 0
	}
	if scope == report.InScript {
		number += linesBeforeScript(documents[0].text)
	}
	if number > strings.Count(strings.TrimRight(documents[0].text, "\n"), "\n")+1 {
		return 0
	}
	return documents[0].above + number
}

// lineOfValue finds the one document that has the most of a path. number is a line of the value's own text, or 0.
func (f *file) lineOfValue(documents []*document, steps []report.Path, number int) int {
	var best place
	above, tied := 0, false
	for _, d := range documents {
		found := follow(d.tree(&f.yaml), steps)
		if found.depth >= best.depth {
			best, above, tied = found, d.above, found.depth == best.depth
		}
	}
	if best.depth == 0 || tied {
		return 0
	}
	if number == 0 || best.depth < len(steps) {
		return above + best.line
	}
	// The commands of runcmd are counted as one script, and an entry of write_files by its content.
	value := best.node
	if content := value.Get("content"); content != nil {
		value = content
	}
	for _, item := range value.Items {
		count := 1 + strings.Count(item.Text, "\n")
		if number <= count {
			value, best.line = item, item.Line
			break
		}
		number -= count
	}
	if f.holdsBelow(above+value.Line, value.Text) {
		return above + value.Line + number
	}
	return above + best.line
}

// linesBeforeScript counts the lines at the top of a text that are not numbered with its script.
func linesBeforeScript(text string) int {
	trimmed := strings.TrimLeft(text, "\n")
	blank := len(text) - len(trimmed)
	switch {
	case strings.HasPrefix(trimmed, "#!"):
		return blank
	case strings.HasPrefix(trimmed, "## template:"), strings.HasPrefix(trimmed, "#cloud-boothook"):
		return blank + 1
	}
	if before, _, found := strings.Cut(strings.ToLower(text), "<powershell>"); found {
		return strings.Count(before, "\n")
	}
	return 0
}
