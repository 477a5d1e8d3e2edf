// Package image picks a pool's image, and knows where AWS publishes each.
package image

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/format/rule"
	"github.com/nodeuserdata/nodeuserdata/internal/node/spec"
	"github.com/nodeuserdata/nodeuserdata/internal/pool/check"
	"github.com/nodeuserdata/nodeuserdata/internal/pool/config"
	"github.com/nodeuserdata/nodeuserdata/internal/pool/machine"
	"github.com/nodeuserdata/nodeuserdata/internal/pool/pins"
)

const (
	// MaxSkew is how many minor versions older than the API server a kubelet may be.
	MaxSkew          = 3
	firstWindows2025 = 35
)

// Pick returns the image for a pool whose first instance type is t.
func Pick(c check.Checker, file *config.File, pool *config.Pool, t machine.Type, lock *pins.Pins) Image {
	image := Image{Family: pool.Family(), Architecture: t.Architecture, Version: pickVersion(c, file, pool, lock)}
	drivers := drivers(c, file, pool, t)
	if !pool.Managed || pool.AmiID != "" {
		c.Exclude("this is only for a managed pool with no amiId", "remove it", "releaseVersion")
	}
	switch {
	case pool.AmiID != "":
		checkOwnImage(c, pool)
		image.AmiID = pool.AmiID
	case image.Family == spec.AL2:
		c.Refuse("amiId", "AWS stopped publishing AL2 images for EKS in November 2025",
			"use amiFamily AL2023, or name an image here")
	case image.Family == spec.Custom || image.Family == spec.Ubuntu && pool.Managed:
		c.Refuse("amiId", fmt.Sprintf("this is required, since no image can be picked for this %s pool", image.Family),
			"name the image")
	case image.Version == "":
		c.Error("kubernetesVersion", "this is required to pick the pools' images",
			`set it to the cluster's minor version, such as "1.34"`)
	default:
		image.Variant = variant(c, pool, drivers)
		image.checkPublished(c, t)
		image.pin(c, pool, lock)
	}
	return image
}

func (i Image) checkPublished(c check.Checker, t machine.Type) {
	if !i.Published() {
		c.Refuse("amiFamily", fmt.Sprintf("there is no %s %s image for %s", i.Family, i.Variant, t.Name),
			"use an x86 instance type")
	}
	minor := check.Minor(i.Version)
	if i.Family == spec.Windows && strings.HasPrefix(i.Variant, "2025") && minor > 0 && minor < firstWindows2025 {
		c.Refuse("amiVariant", fmt.Sprintf("Windows Server 2025 images start at Kubernetes 1.%d", firstWindows2025),
			"use 2022-core or 2022-full")
	}
}

func (i *Image) pin(c check.Checker, pool *config.Pool, lock *pins.Pins) {
	switch {
	case !pool.Managed:
		i.AmiID = lock.Image(c, pins.WantedImage{Pool: pool.Name, Parameter: i.Parameter()})
	case pool.ReleaseVersion == "":
		i.Release = lock.Image(c, pins.WantedImage{Pool: pool.Name, Parameter: i.ReleaseParameter(), Managed: true})
	default:
		c.Match(c.Path("releaseVersion"), pool.ReleaseVersion, check.ReleaseVersion)
		i.Release = pool.ReleaseVersion
	}
}

func checkOwnImage(c check.Checker, pool *config.Pool) {
	c.Match(c.Path("amiId"), pool.AmiID, check.AmiID)
	c.Exclude("this has no effect, because amiId sets the image", "remove one of the two", "amiVariant")
	if pool.AmiFamily == "" {
		c.Report(rule.AssumedAmiFamily, c.Path("amiFamily"),
			"amiFamily is not set, so AL2023 is assumed. If amiId is a different OS, the node will not join",
			"name the family of amiId; Flatcar and CoreOS images cannot be used")
	}
}

func pickVersion(c check.Checker, file *config.File, pool *config.Pool, lock *pins.Pins) string {
	own, topLevel := pool.KubernetesVersion, file.KubernetesVersion
	c.Match(c.Path("kubernetesVersion"), own, check.MinorVersion)
	version, cluster := cmp.Or(own, topLevel), lock.ClusterVersion(topLevel)
	if check.Minor(version) == 0 || check.Minor(topLevel) == 0 {
		return version
	}
	if check.Minor(own) > check.Minor(topLevel) {
		lock.AllowAhead(pins.WantedVersion{Version: own, At: c.Path("kubernetesVersion")}, topLevel)
	}
	if oldest := check.Minor(cluster) - MaxSkew; check.Minor(version) < oldest {
		c.Refuse("kubernetesVersion", "nodes of this version cannot join a cluster of "+cluster,
			fmt.Sprintf("use 1.%d to %s", oldest, cluster))
	}
	return version
}

// drivers gives the accelerator that the image must support, if any.
func drivers(c check.Checker, file *config.File, pool *config.Pool, t machine.Type) string {
	key, wanted := "gpu.nvidia.enabled", config.FirstSet(pool.GPU.Nvidia, pool.GpuSupport)
	if !pool.GPU.Nvidia.On() && pool.GpuSupport.On() {
		key, wanted = "gpuSupport.enabled", pool.GpuSupport.Enabled
	}
	switch {
	case pool.GPU.Nvidia.On() && pool.GpuSupport.On():
		c.Refuse("gpuSupport.enabled", "gpu.nvidia.enabled is set too, and means the same", "keep one of the two")
	case config.Or(wanted, false) && t.Series == "":
		return machine.Nvidia
	case config.Or(wanted, false) && t.Accelerator != machine.Nvidia:
		c.Refuse(key, t.Name+" has no NVIDIA GPU", "use a type such as g6.xlarge, or remove this")
	case config.Or(wanted, false) && pool.AmiID == "" && !strings.Contains(variant(c, pool, machine.Nvidia), machine.Nvidia):
		c.Refuse(key, "this amiFamily or amiVariant has no NVIDIA drivers",
			"use the nvidia variant of AL2023 or Bottlerocket, or an amiId with drivers")
	}
	if t.Accelerator == machine.Nvidia && !config.Or(cmp.Or(wanted, file.Experimental.GpuSupport.Enabled), true) {
		return ""
	}
	return t.Accelerator
}

func variant(c check.Checker, pool *config.Pool, drivers string) string {
	variants := Variants(pool.Family())
	wanted := cmp.Or(pool.AmiVariant, drivers)
	if i := slices.IndexFunc(variants, func(v string) bool { return strings.EqualFold(v, wanted) }); i >= 0 {
		return variants[i]
	}
	if len(variants) == 0 {
		return ""
	}
	if pool.AmiVariant != "" {
		c.Refuse("amiVariant", report.Quote(wanted)+" is not a variant of "+string(pool.Family()),
			"use "+report.OneOf(variants))
	}
	return variants[0]
}
