// Package pins answers a config's questions from its lock file. It records what was asked, and what had no answer.
package pins

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/nodeuserdata/nodeuserdata/internal/format/bind"
	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/node/spec"
	"github.com/nodeuserdata/nodeuserdata/internal/pool/check"
	"github.com/nodeuserdata/nodeuserdata/internal/pool/config"
	"github.com/nodeuserdata/nodeuserdata/internal/pool/lockfile"
	"github.com/nodeuserdata/nodeuserdata/internal/pool/reference"
)

// Wants lists the facts that a config would take from its lock file.
type Wants struct {
	ClusterName, Region string
	// Cluster is set when cluster.yaml leaves out a fact about the cluster.
	Cluster bool
	// InstanceTypes has every type that the config names, sorted.
	InstanceTypes []string
	// StoreSizes and CardLayouts list the types whose instance store size or network card layout a pool needs. These
	// facts need version 2 of the lock file.
	StoreSizes, CardLayouts []string
	// Selectors has the pools' instance selectors, in the file's order.
	Selectors []WantedSelection
	// Pools has the pools whose image is pinned, in the file's order.
	Pools []WantedImage
	// References has each use of a reference, in the file's order.
	References []reference.Use
	// Ahead has the pools whose Kubernetes version is above the top-level one. They need the cluster's version.
	Ahead []WantedVersion
}

// WantedImage is the image of one pool.
type WantedImage struct {
	Pool string
	// Parameter is the public SSM parameter that gives the AMI's ID, or for a managed pool the release version.
	Parameter string
	Managed   bool
}

// WantedSelection is the instance selector of one pool.
type WantedSelection struct {
	Selector config.InstanceSelector
	At       report.Path
}

// WantedVersion is the Kubernetes version of one pool.
type WantedVersion struct {
	Version string
	At      report.Path
}

// Pins is a lock file in use.
type Pins struct {
	Wants Wants
	// File is where the lock was read from, or empty.
	File string

	lock *lockfile.Lock
	// canLock is false for a construct, which has no lock file.
	canLock bool
	// missing holds the errors that locking would fix. If the lock is another cluster's, wrong replaces them all.
	missing, wrong report.Findings
}

// New sets aside the cluster facts and images of a lock that was made for another cluster. lock may be nil.
func New(file *config.File, lock *lockfile.Lock, canLock bool) *Pins {
	lock = cmp.Or(lock, &lockfile.Lock{})
	p := &Pins{Wants: Wants{ClusterName: file.ClusterName, Region: file.Region}, File: lock.File, lock: lock, canLock: canLock}
	if lock.ClusterName != "" && (lock.ClusterName != file.ClusterName || lock.Region != file.Region) {
		p.wrong.Error("clusterName",
			fmt.Sprintf("%s was made for the cluster %s in %s", p.FileName(), report.Quote(lock.ClusterName), lock.Region),
			"delete it and run `nodeuserdata lock`, or give this config a lock of its own by creating an empty <name>.lock.yaml beside <name>.yaml")
		p.lock = &lockfile.Lock{InstanceTypes: lock.InstanceTypes}
	}
	return p
}

// FileName names the lock file in messages.
func (p *Pins) FileName() string {
	return cmp.Or(p.File, "cluster.lock.yaml")
}

// Cluster lays the config's facts over the lock's.
func (p *Pins) Cluster(c check.Checker, own spec.ClusterFacts) spec.ClusterFacts {
	pinned := p.lock.Cluster
	facts := spec.ClusterFacts{
		Endpoint:             cmp.Or(own.Endpoint, pinned.Endpoint),
		CertificateAuthority: cmp.Or(own.CertificateAuthority, pinned.CertificateAuthority),
		ServiceCidr:          cmp.Or(own.ServiceCidr, pinned.ServiceCidr),
		SecurityGroupID:      cmp.Or(own.SecurityGroupID, pinned.SecurityGroupID),
		Outpost:              own.Outpost || pinned.Outpost && !c.Has("cluster.outpost"),
		ID:                   own.ID,
	}
	if facts.Outpost {
		facts.ID = cmp.Or(own.ID, pinned.ID)
	}
	p.Wants.Cluster = own.Endpoint == "" || own.CertificateAuthority == "" || own.ServiceCidr == "" ||
		own.SecurityGroupID == "" || own.Outpost && own.ID == ""
	c.Match("cluster.securityGroupId", facts.SecurityGroupID, check.SecurityGroupID)
	return facts
}

// InstanceType returns what the lock says of a type, and whether it has the type.
func (p *Pins) InstanceType(name string) (lockfile.InstanceType, bool) {
	i, wanted := slices.BinarySearch(p.Wants.InstanceTypes, name)
	if !wanted {
		p.Wants.InstanceTypes = slices.Insert(p.Wants.InstanceTypes, i, name)
	}
	pinned, found := p.lock.InstanceTypes[name]
	return pinned, found
}

// WantInstanceStoreSize asks that the type's next pin has that size.
func (p *Pins) WantInstanceStoreSize(name string) {
	p.Wants.StoreSizes = append(p.Wants.StoreSizes, name)
}

// WantCardLayout asks that the type's next pin says whether its first network card takes an EFA.
func (p *Pins) WantCardLayout(name string) {
	p.Wants.CardLayouts = append(p.Wants.CardLayouts, name)
}

// Selection returns the instance types that are pinned for a selector, or none.
func (p *Pins) Selection(at report.Path, selector config.InstanceSelector) []string {
	p.Wants.Selectors = append(p.Wants.Selectors, WantedSelection{selector, at})
	names := p.lock.Selections[selector.String()]
	switch {
	case len(names) > 0:
	case p.canLock:
		p.Lacks(at, "has no instance types for this selector", "run `nodeuserdata lock`")
	default:
		p.missing.Error(at, "instanceSelector needs a lock file, and a construct has none",
			"list the types in "+config.MixedKey+".instanceTypes")
	}
	return names
}

// Image returns a pool's AMI, or a managed pool's release version. Only a managed pool can do without a pin.
func (p *Pins) Image(c check.Checker, wanted WantedImage) string {
	p.Wants.Pools = append(p.Wants.Pools, wanted)
	pinned, found := p.lock.Pools[wanted.Pool]
	switch {
	case found && pinned.Parameter != wanted.Parameter:
		p.Lacks(c.At,
			fmt.Sprintf("no longer matches: it pinned %s, and the pool now wants %s", pinned.Parameter, wanted.Parameter),
			"run `nodeuserdata lock` again")
		return ""
	case wanted.Managed:
		return pinned.ReleaseVersion
	}
	p.Need(c.Path("amiId"), pinned.AmiID, "the pool's image")
	c.Match(c.Path("amiId"), pinned.AmiID, check.AmiID)
	return pinned.AmiID
}

// ClusterVersion returns the control plane's version: the top-level one, unless the lock has seen a later one.
func (p *Pins) ClusterVersion(topLevel string) string {
	if check.Minor(p.lock.ClusterVersion) > check.Minor(topLevel) {
		return p.lock.ClusterVersion
	}
	return topLevel
}

// AllowAhead checks a pool whose version is above the top-level one. That is an upgrade in progress
// if the lock has seen the cluster run the pool's version.
func (p *Pins) AllowAhead(wanted WantedVersion, topLevel string) {
	p.Wants.Ahead = append(p.Wants.Ahead, wanted)
	switch {
	case !p.canLock:
		p.missing.Error(wanted.At, "nodes of this version cannot join a cluster of "+topLevel, "use "+topLevel+" or an earlier version")
	case check.Minor(p.lock.ClusterVersion) < check.Minor(wanted.Version):
		p.missing.Error(wanted.At,
			fmt.Sprintf("nodes of %s cannot join a cluster of %s", wanted.Version, p.ClusterVersion(topLevel)),
			"use "+p.ClusterVersion(topLevel)+", or upgrade the control plane to "+wanted.Version+" first, then run `nodeuserdata lock`")
	}
}

// Need reports a fact whose value is empty, since it is in neither file.
func (p *Pins) Need(at report.Path, value, what string) {
	switch {
	case value != "":
	case p.canLock:
		p.missing.Error(at, what+" is in neither this file nor "+p.FileName(),
			"set it here, or run `nodeuserdata lock` to pin it")
	default:
		p.missing.Error(at, what+" is needed", "set it")
	}
}

// Lacks reports a fault of the lock file. The message follows the file's name.
func (p *Pins) Lacks(at report.Path, message, fix string) {
	p.missing.Error(at, p.FileName()+" "+message, fix)
}

// Missing returns the errors that locking would fix.
func (p *Pins) Missing(source *bind.Source) report.Findings {
	if wrong := source.Locate(p.wrong); len(wrong) > 0 {
		return wrong
	}
	return append(source.Locate(p.missing), p.unpinnedReferences()...)
}
