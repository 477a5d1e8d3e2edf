// Package group builds what holds a pool's nodes: an Auto Scaling group, or an EKS managed node group.
package group

import (
	"fmt"

	"github.com/nodeuserdata/nodeuserdata/internal/format/rule"
	"github.com/nodeuserdata/nodeuserdata/internal/node/kubelet"
	"github.com/nodeuserdata/nodeuserdata/internal/pool/check"
	"github.com/nodeuserdata/nodeuserdata/internal/pool/config"
	"github.com/nodeuserdata/nodeuserdata/internal/pool/image"
	"github.com/nodeuserdata/nodeuserdata/internal/pool/machine"
	"github.com/nodeuserdata/nodeuserdata/internal/pool/model"
	"github.com/nodeuserdata/nodeuserdata/internal/pool/pins"
)

// Inputs is what a group follows from.
type Inputs struct {
	File    *config.File
	Pool    *config.Pool
	Types   []machine.Type
	Subnets []string
	Image   image.Image
	Signal  model.Signal
	// Launch is the launch template's data.
	Launch model.LaunchTemplateData
	// Node has the nodes' labels and taints, merged from the pool's keys and its user data.
	Node      kubelet.Settings
	StackTags map[string]string
	Pins      *pins.Pins
	// LocalStorage says how the nodes use their instance store, such as RAID0.
	LocalStorage string
}

type builder struct {
	check.Checker
	Inputs
	min, max int
}

func newBuilder(c check.Checker, inputs Inputs) *builder {
	b := &builder{Checker: c, Inputs: inputs}
	b.size()
	return b
}

const (
	minKey  = "autoScalingGroup.minSize"
	maxKey  = "autoScalingGroup.maxSize"
	tagsKey = "autoScalingGroup.tags"
)

// size follows kube-aws: count is the default of minSize, which is the default of maxSize.
func (b *builder) size() {
	if b.Pool.IsFleet() {
		b.sizeFleet()
		return
	}
	group, count := b.Pool.AutoScalingGroup, config.Or(b.Pool.Count, 1)
	b.min = config.Or(group.MinSize, count)
	b.max = config.Or(group.MaxSize, b.min)
	ranged := group.MinSize != nil || group.MaxSize != nil
	switch {
	case count != 1 && (config.Or(group.MinSize, 0) != 0 || config.Or(group.MaxSize, 0) != 0):
		b.Refuse("count", "count sets a fixed size, but autoScalingGroup sets a range",
			"keep count, or minSize and maxSize")
	case b.min > 0 && group.MinSize != nil && group.MaxSize == nil:
		b.Refuse(maxKey, "minSize is set, but maxSize is not", "add maxSize, or use count for a fixed size")
	case b.min > b.max:
		b.Refuse(minKey, fmt.Sprintf("the minimum of %d is above maxSize %d", b.min, b.max),
			"set minSize to at most maxSize")
	case b.Pool.Managed && b.max == 0:
		b.Refuse(maxKey, "a managed node group needs a maximum size of at least 1", "set minSize to 0 and maxSize to 1")
	case b.Pool.Count != nil && b.min != count:
		b.Report(rule.UnusedCount, b.Path("count"), "this is not used, because minSize is set", "remove it")
	case !ranged && !b.Pool.Managed && !b.Pool.Refreshes() && count > 0:
		b.Report(rule.FixedPoolSize, b.Path("count"),
			fmt.Sprintf("with a fixed size of %d no extra node can launch, so the pool has fewer nodes during a roll", count),
			fmt.Sprintf("use autoScalingGroup: {minSize: %d, maxSize: %d}", count, count+1))
	}
}
