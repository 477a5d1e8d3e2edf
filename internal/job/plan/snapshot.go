package plan

import (
	"cmp"
	"strings"

	"github.com/nodeuserdata/nodeuserdata/internal/aws/groups"
	"github.com/nodeuserdata/nodeuserdata/internal/format/tree"
	"github.com/nodeuserdata/nodeuserdata/internal/node/spec"
	"github.com/nodeuserdata/nodeuserdata/internal/stack"
	"github.com/nodeuserdata/nodeuserdata/internal/stack/parsed"
	"github.com/nodeuserdata/nodeuserdata/internal/stack/route"
)

// Deployment is one side of a comparison. Nil is an account with no stacks.
type Deployment []*snapshot

// snapshot is a stack, as far as a plan reads it.
type snapshot struct {
	// Template is the whole template. The stack's sizes, hooks and update policy are read from it.
	parsed.Template
	// role is the pool's name, or else the stack's kind.
	role   string
	isPool bool
	// account is empty when it is not known.
	name, region, account string
	tags                  map[string]string
	// resources is by logical ID. It has no Custom::NodeUserData, and the launch template has no UserData.
	resources map[string]resource
	userData  userData
	// content is what a route starts from or leads to. It is zero for a stack that holds nothing.
	content route.Content
	// roleARN is a live pool's output, and unsettled is set while its nodes may be an earlier template's.
	roleARN   string
	unsettled bool
	// provider is a function's ARN, or the name of the stack that exports one.
	provider string
	// size is nil unless it was read from the live group.
	size *groups.Size
	// rolledBack is set for a live stack whose last update failed.
	rolledBack bool
	// ignore names the rules that the file passes over for this stack.
	ignore []string
}

func (s *snapshot) identify(kind stack.Kind, pool string) {
	s.isPool = kind == stack.PoolKind
	s.role = cmp.Or(pool, string(kind))
}

// resource has a resource's properties and, beside them, its policies.
type resource = object

// object is a map of a template. Its values are objects, lists and strings.
type object = map[string]any

// userData is a pool's Custom::NodeUserData.
type userData struct {
	// properties has neither ServiceToken, ServiceTimeout, Part nor Parts.
	properties object
	parts      string
	digest     string
	// data is what this release renders from the properties, or nil. A live stack's digest may be of other bytes.
	data []byte
	// facts were looked up to render data.
	facts spec.Facts
}

// plain returns a tree as CloudFormation compares it: scalars are text, and null is absent.
func plain(n *tree.Node) any {
	switch {
	case n.Absent():
		return nil
	case n.Kind == tree.List:
		items := []any{}
		for _, item := range n.Items {
			if !item.Absent() {
				items = append(items, plain(item))
			}
		}
		return items
	case n.Kind == tree.Map:
		entries := object{}
		for _, entry := range n.Entries {
			if !entry.Value.Absent() {
				entries[entry.Key] = plain(entry.Value)
			}
		}
		return entries
	default:
		return n.Text
	}
}

// at follows a dotted path through objects, and returns the zero value where it finds no T.
func at[T any](value any, path string) T {
	for key := range strings.SplitSeq(path, ".") {
		entries, _ := value.(object)
		value = entries[key]
	}
	found, _ := value.(T)
	return found
}
