package plan

import (
	"slices"

	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/pool/model"
	"github.com/nodeuserdata/nodeuserdata/internal/stack/parsed"
)

// effect says what a change at a path of one resource does to the nodes, and whether it replaces that resource.
func effect(next parsed.Template, id string, path report.Path) (action Action, replaces bool) {
	within := func(property string) bool { return path.Within(report.Path(id).Field(property)) }
	replaces = slices.ContainsFunc(parsed.CreateOnly[id], within)
	newVersion := id == model.NodeGroupID && slices.ContainsFunc(parsed.VersionProperties, within)
	switch {
	case replaces && id == next.GroupID():
		return Replaced, true
	case newVersion, slices.ContainsFunc(next.RollPaths(), path.Within):
		return Rolled, replaces
	default:
		return InPlace, replaces
	}
}
