package route

import (
	"maps"

	"github.com/nodeuserdata/nodeuserdata/internal/pool/model"
	"github.com/nodeuserdata/nodeuserdata/internal/stack/parsed"
)

func isManaged(c Content) bool {
	return c.Template.Managed()
}

// replacesGroup reports whether an update makes a new group beside the old one.
func (w *walker) replacesGroup(to Content) bool {
	if !isManaged(w.now) || !isManaged(to) {
		return w.now.Exists() && isManaged(w.now) != isManaged(to)
	}
	return replaces(w.now, to, model.NodeGroupID) || !identityOf(w.now).sameRole(identityOf(to))
}

func (w *walker) changesVersion(to Content) bool {
	return differ(w.now, to, model.NodeGroupID, parsed.VersionProperties...)
}

// oneKindOfChange takes a node group's settings first, then its launch template, then its version. CloudFormation
// refuses any two together (aws/containers-roadmap#1258). The version comes last since EKS cannot take it back.
func (w *walker) oneKindOfChange(step Step) Step {
	old, next := w.now.Template.Properties(model.NodeGroupID), step.To.Template.Properties(model.NodeGroupID)
	// A stack's tags are its node group's too.
	settings := differBeside(old, next, parsed.VersionProperties...) || !maps.Equal(w.now.Tags, step.To.Tags)
	launch, version := w.changesLaunch(step.To), w.changesVersion(step.To)
	several := settings && (launch || version) || launch && version
	if !several {
		return step
	}
	if len(w.Steps) == 0 {
		w.adviseKinds(settings, launch, version)
	}
	atOldVersion := step.To.edited(func(t parsed.Template) {
		copyKeys(t.Properties(model.NodeGroupID), old, parsed.VersionProperties...)
	})
	if !settings {
		return w.stepTo(atOldVersion)
	}
	return Step{To: atOldVersion.with(w.now, launchIDs(w.now, step.To)), Does: "change only the node group's settings"}
}

func (w *walker) adviseKinds(settings, launch, version bool) {
	order := "first "
	for _, kind := range []struct {
		changes bool
		words   string
	}{
		{settings, "the node group's settings (the NodeGroup and StackTags lines above, except the version)"},
		{launch, "the launch template (the UserData and " + model.LaunchTemplateID + " lines above)"},
		{version, "the version (kubernetesVersion, releaseVersion, or the image in the lock)"},
	} {
		if kind.changes {
			w.advise(order + "change only " + kind.words + ", and deploy")
			order = "then "
		}
	}
}
