package tree

import (
	"encoding/json"
	"fmt"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
)

// The limits on one input's size and depth. Both apply after YAML aliases are expanded.
const (
	MaxBytes = 1 << 20
	MaxDepth = 64
)

// Parse reads one YAML or JSON document. The node is nil if the text cannot be read at all. After a smaller problem,
// such as a repeated key, Parse returns both the node and findings.
func Parse(file string, data []byte) (*Node, report.Findings) {
	return new(Budget).Parse(file, data)
}

func (p *parser) parse(data []byte) (*Node, report.Findings) {
	if len(data) > MaxBytes {
		p.refuse(0, "the input is over the limit of 1 MiB", "split it, or move large content out of it")
		return nil, p.findings
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	var root *Node
	switch {
	case err != nil || !utf8.Valid(text):
		p.refuse(0, "the input is not UTF-8 text", "save it as UTF-8")
	case json.Valid(text): // YAML parsers refuse some JSON, such as escaped surrogate pairs
		root = p.readJSON(text)
	default:
		root = p.readYAML(text)
	}
	if p.refused {
		return nil, p.findings
	}
	return root, p.findings.Sorted()
}

type parser struct {
	file     string
	budget   int
	refused  bool
	findings report.Findings
	// text is the YAML being read, and lines its lines once they are needed.
	text  []byte
	lines []string
}

func (p *parser) report(line int, message, fix string) {
	p.findings.Add(report.Finding{File: p.file, Line: line, Severity: report.Error, Message: message, Fix: fix})
}

func (p *parser) refuse(line int, message, fix string) {
	if !p.refused {
		p.report(line, message, fix)
	}
	p.refused = true
}

// withinLimits charges one value against the limits, and reports whether reading may go on.
func (p *parser) withinLimits(line, size, depth int) bool {
	p.budget -= size
	if depth > MaxDepth {
		p.refuse(line, fmt.Sprintf("the input nests deeper than the limit of %d levels", MaxDepth), "flatten it, and check for an alias inside its own anchor")
	} else if p.budget < 0 {
		p.refuse(line, "the input is over the limit of 1 MiB when its aliases are expanded", "use fewer or smaller aliases")
	}
	return !p.refused
}

// addEntry keeps the first of two equal keys and reports the second.
func (p *parser) addEntry(n *Node, lines map[string]int, entry Entry) {
	if first, repeated := lines[entry.Key]; repeated {
		p.report(entry.Line, fmt.Sprintf("the key %s is already set on line %d", report.Quote(entry.Key), first), "keep one of the two")
		return
	}
	lines[entry.Key] = entry.Line
	n.Entries = append(n.Entries, entry)
}
