// Package tomltree reads a user's TOML into maps and lists, within limits.
package tomltree

import (
	"errors"
	"fmt"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/format/tree"
)

// maxEntries bounds the parser's time, which grows with the square of a table's keys.
const maxEntries = 5000

// maxDots bounds its memory, since each dot of a key opens a table.
const maxDots = 50000

// Parse returns the root table. Its error is worded to follow "this is not valid TOML", and never quotes a value.
func Parse(text string) (map[string]any, error) {
	// Each key or table has one of these signs. A row of them, as in a comment, counts once.
	if len(strings.FieldsFunc(text, func(r rune) bool { return r == '=' || r == '[' })) > maxEntries {
		return nil, fmt.Errorf("it is over the limit of %d keys, tables and lists", maxEntries)
	}
	if strings.Count(text, ".") > maxDots {
		return nil, fmt.Errorf("it is over the limit of %d dots", maxDots)
	}
	root := map[string]any{}
	if err := toml.Unmarshal([]byte(text), &root); err != nil {
		cause := strings.TrimPrefix(err.Error(), "toml: ")
		if syntax, ok := errors.AsType[*toml.DecodeError](err); ok {
			line, _ := syntax.Position()
			return nil, &report.LineError{Line: line, Message: cause}
		}
		return nil, errors.New(cause)
	}
	if nestsDeeper(root, tree.MaxDepth) {
		return nil, fmt.Errorf("it nests deeper than the limit of %d levels", tree.MaxDepth)
	}
	return root, nil
}

// Table returns the table below the keys, or nil.
func Table(parent map[string]any, keys ...string) map[string]any {
	for _, key := range keys {
		parent, _ = parent[key].(map[string]any)
	}
	return parent
}

func nestsDeeper(value any, levels int) bool {
	items, isList := value.([]any)
	entries, isTable := value.(map[string]any)
	if (isList || isTable) && levels == 0 {
		return true
	}
	for _, item := range items {
		if nestsDeeper(item, levels-1) {
			return true
		}
	}
	for _, item := range entries {
		if nestsDeeper(item, levels-1) {
			return true
		}
	}
	return false
}
