package plan

import (
	"slices"
	"strconv"
	"strings"

	"github.com/nodeuserdata/nodeuserdata/internal/format/rule"
	"github.com/nodeuserdata/nodeuserdata/internal/node/spec"
	"github.com/nodeuserdata/nodeuserdata/internal/pool/model"
	"github.com/nodeuserdata/nodeuserdata/internal/stack/parsed"
)

// warnOfMistakes names the changes to a pool that do not do what they seem to.
func (p pair) warnOfMistakes(o *Outcome) {
	if p.old == nil || p.next == nil || !p.next.isPool || o.Action == Unchanged {
		return
	}
	p.warnOfKeptImage(o)
	if o.Action == Replaced {
		return
	}
	p.warnOfDowngrade(o)
	if p.old.hook(model.Terminating) == 0 && p.next.hook(model.Terminating) > 0 {
		o.Report(rule.RunningNodesNotDrained,
			"only new instances get the termination handler's tags, so the nodes that run now will not be drained",
			"before their next roll, tag them with `aws ec2 create-tags --resources INSTANCE... --tags "+p.next.handlerTags()+"`")
	}
	if o.Action == InPlace {
		p.warnOfInterruptions(o)
	}
}

// handlerTags lists the group's tags for the termination handler, as the AWS CLI takes them.
func (s *snapshot) handlerTags() string {
	var tags []string
	for _, tag := range at[[]any](s.resources[model.GroupID], "Tags") {
		if key := at[string](tag, "Key"); strings.HasPrefix(key, model.ManagedTag("")) {
			tags = append(tags, "Key="+key+",Value=true")
		}
	}
	return strings.Join(tags, " ")
}

func (p pair) warnOfEarlySignal(o *Outcome) {
	var waits bool
	switch o.Action {
	case Created, Replaced:
		waits = p.next.creation() > 0
	case Rolled:
		waits = p.next.WaitsForSignals()
	default:
	}
	if waits && !p.next.Managed() && p.next.family() == spec.Bottlerocket {
		o.Report(rule.SignalBeforeJoin,
			"Bottlerocket signals when it has booted, so the deployment succeeds even if no new node joins the cluster",
			"watch `kubectl get nodes` during the deployment, or make the pool managed")
	}
}

// warnOfKeptImage passes over Custom, which stands for any image.
func (p pair) warnOfKeptImage(o *Outcome) {
	old, next, image := p.old.family(), p.next.family(), p.next.imageID()
	if old != next && old != spec.Custom && next != spec.Custom && image != "" && image == p.old.imageID() {
		o.Report(rule.FamilyKeepsImage,
			"amiFamily changes from "+printable(string(old))+" to "+string(next)+", but the image is still "+image+
				", so new nodes get user data for another OS and will not join",
			"change amiId too, or remove it")
	}
}

func (p pair) warnOfDowngrade(o *Outcome) {
	for _, property := range parsed.VersionProperties {
		old, next := at[string](p.old.resources[model.NodeGroupID], property), at[string](p.next.resources[model.NodeGroupID], property)
		if old != "" && next != "" && slices.Compare(versionNumbers(next), versionNumbers(old)) < 0 {
			o.Report(rule.ManagedDowngrade,
				"this may fail: the node group goes back from "+printable(old)+" to "+next+
					", and EKS allows that only while you roll the cluster's version back",
				"give the pool a new name and run `nodeuserdata deploy --prune`")
			return
		}
	}
}

// versionNumbers reads 1.34, 1.34.1-20261101 and 1.34-2026.11.12.
// Bottlerocket's releases end in a hash, but differ before it.
func versionNumbers(version string) (numbers []int) {
	for field := range strings.FieldsFuncSeq(version, func(r rune) bool { return r == '.' || r == '-' }) {
		n, _ := strconv.Atoi(field)
		numbers = append(numbers, n)
	}
	return numbers
}
