package machine

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// The methods in this file answer from the lock's facts, or else from the name. From a name they say no only where
// EC2's descriptions of its types agree without exception, and they say nothing of a name that is not a type's.

// generalSeries are the series whose names tell their disks, with the most GiB of memory that they have for a vCPU.
var generalSeries = map[string]float64{"t": 4, "m": 4, "c": 2, "r": 8, "a": 2}

func (t Type) isOneOf(families ...string) bool {
	family, _, _ := strings.Cut(t.Name, ".")
	return slices.Contains(families, family) || slices.Contains(families, t.Name)
}

// LacksEBSOptimization reports whether EC2 refuses EbsOptimized for the type.
func (t Type) LacksEBSOptimization() bool {
	return t.isOneOf("t1", "t2", "c1.medium", "c3.large", "c3.8xlarge", "i2.8xlarge", "m1.small", "m1.medium",
		"m2.xlarge", "m3.medium", "m3.large", "r3.large", "r3.8xlarge")
}

// LacksClusterPlacement reports whether EC2 refuses the type in a cluster placement group.
func (t Type) LacksClusterPlacement() bool {
	return t.Series == "t" || strings.HasSuffix(t.Options, "-flex") || t.isOneOf("c1", "m1", "m2", "m3")
}

// LacksTenancy reports whether EC2 refuses the type with this tenancy.
func (t Type) LacksTenancy(tenancy string) bool {
	return tenancy == "dedicated" && t.isOneOf("t1", "t2") || tenancy == "host" && t.isOneOf("t1", "t2", "t3a", "t4g")
}

// LacksSpot reports whether EC2 never sells the type as Spot.
func (t Type) LacksSpot() bool {
	return t.Series == "hpc" || t.Series == "u" || t.Series == "mac" || t.Name == "t2.nano"
}

// LacksCapacityBlocks reports whether the type is of a series for which EC2 sells no capacity blocks.
func (t Type) LacksCapacityBlocks() bool {
	return generalSeries[t.Series] > 0
}

// LacksEFA reports whether the type takes no Elastic Fabric Adapter.
func (t Type) LacksEFA() bool {
	if t.Pinned {
		return t.Facts.EFAInterfaces == 0
	}
	vCPUs := t.nominalVCPUs()
	return vCPUs > 0 && (vCPUs < 16 && t.Series == "g" || vCPUs <= 32 && generalSeries[t.Series] > 0)
}

// CardLayout says which of a type's network cards take an Elastic Fabric Adapter.
type CardLayout int

// The values of CardLayout. Only with EFAOnEveryCard does network card 0 have an Elastic Fabric Adapter.
const (
	EFAOnEveryCard CardLayout = iota
	EFAAfterFirstCard
	EFAByGPU
)

// CardLayout returns the layout from the type's name, or else from its pin.
func (t Type) CardLayout() CardLayout {
	layout := t.CardLayoutByName()
	if layout == EFAOnEveryCard && t.Facts.FirstCardLacksEFA {
		return EFAAfterFirstCard
	}
	return layout
}

// CardLayoutByName knows two families, since an older lock file, or a construct, has no such fact.
func (t Type) CardLayoutByName() CardLayout {
	switch {
	case t.isOneOf("p6e-gb200"):
		return EFAByGPU
	case t.isOneOf("p6-b300"):
		return EFAAfterFirstCard
	}
	return EFAOnEveryCard
}

// LacksNitro reports whether the type runs on Xen.
func (t Type) LacksNitro() bool {
	return t.Series != "p" && t.Old || t.isOneOf("h1", "x1", "x1e") || t.isOneOf("i3") && t.Size != "metal"
}

// LacksInstanceStore reports whether the type has no local disks.
func (t Type) LacksInstanceStore() bool {
	if t.Pinned {
		return !t.Facts.InstanceStore
	}
	return generalSeries[t.Series] > 0 && !strings.Contains(t.Options, "d") && !t.isOneOf("c1", "c3", "m1", "m2", "m3", "r3")
}

// HasFewLocalDisks reports whether the type has local NVMe disks, but fewer than four.
func (t Type) HasFewLocalDisks() bool {
	vCPUs := t.nominalVCPUs()
	hasDisks := t.Facts.InstanceStore || strings.Contains(t.Options, "d") || t.Series == "i"
	isSmall := vCPUs <= 16 && t.Series != "d" || vCPUs <= 48 && generalSeries[t.Series] > 0
	return hasDisks && !t.Old && vCPUs > 0 && isSmall
}

// MostVCPUs returns the type's vCPUs or an upper bound, and 0 if neither is known.
func (t Type) MostVCPUs() int {
	switch {
	case t.Pinned:
		return t.Facts.VCPUs
	case t.isOneOf("c1", "c4", "d2"):
		return 0
	}
	return t.nominalVCPUs()
}

// MostMemoryMiB returns the type's memory or an upper bound, and 0 if neither is known.
func (t Type) MostMemoryMiB() int {
	if t.Pinned || t.isOneOf("c1", "c4", "m2", "c5n") {
		return t.Facts.MemoryMiB
	}
	// Below large, each size has half the memory of the one above.
	units := cmp.Or(map[string]float64{"nano": 0.125, "micro": 0.25, "small": 0.5, "medium": 1}[t.Size], float64(t.nominalVCPUs()))
	return int(units * generalSeries[t.Series] * 1024)
}

// nominalVCPUs returns the vCPUs that the size stands for, or 0 for a size such as metal.
func (t Type) nominalVCPUs() int {
	if slices.Contains([]string{"nano", "micro", "small", "medium", "large"}, t.Size) {
		return 2
	}
	factor, isXLarge := strings.CutSuffix(t.Size, "xlarge")
	times, err := strconv.Atoi(cmp.Or(factor, "1"))
	if !isXLarge || err != nil {
		return 0
	}
	return 4 * times
}
