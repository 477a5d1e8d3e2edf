// Package lockfile reads and writes cluster.lock.yaml, which pins the facts that offline work needs.
package lockfile

import "github.com/nodeuserdata/nodeuserdata/internal/node/spec"

// Version is the newest format of the lock file that this release reads.
const Version = 2

// Lock is a whole lock file. It has no timestamp, so locking twice changes nothing.
type Lock struct {
	Version int `json:"lockVersion" required:"true" min:"1" doc:"The version of this file's format."`
	// ClusterName and Region identify the cluster that the lock file belongs to.
	ClusterName    string                  `json:"clusterName" required:"true" doc:"The cluster that the pins are for."`
	Region         string                  `json:"region" required:"true" doc:"The region that the pins are for."`
	Cluster        spec.ClusterFacts       `json:"cluster,omitzero" doc:"What eks:DescribeCluster gave."`
	Pools          map[string]Image        `json:"pools,omitempty" doc:"Each pool's image, by the pool's name."`
	InstanceTypes  map[string]InstanceType `json:"instanceTypes,omitempty" doc:"What ec2:DescribeInstanceTypes gave, by type."`
	Selections     map[string][]string     `json:"selections,omitempty" doc:"The instance types of each instanceSelector, by what it asks for."`
	References     map[string]string       `json:"references,omitempty" doc:"The value of each fromExport, fromStackOutput and fromSsm."`
	ClusterVersion string                  `json:"clusterVersion,omitempty" doc:"The control plane's version, while a pool is ahead of the top-level kubernetesVersion."`

	// File is where the lock was read from, for messages.
	File string `json:"-"`
}

// NeedsVersion returns the oldest format that holds the lock, so that earlier releases can read as many locks as possible.
func (l Lock) NeedsVersion() int {
	for _, t := range l.InstanceTypes {
		if t.InstanceStoreGB > 0 || t.FirstCardLacksEFA {
			return 2
		}
	}
	if len(l.Selections) > 0 || len(l.References) > 0 || l.ClusterVersion != "" {
		return 2
	}
	return 1
}

// Image is one pool's pin: an AMI for a self-managed pool, a release version for a managed one.
type Image struct {
	Parameter      string `json:"parameter" required:"true" doc:"The SSM parameter that was read, whose name holds the family, variant, architecture and version."`
	AmiID          string `json:"amiId,omitempty" doc:"The image of a self-managed pool."`
	Name           string `json:"name,omitempty" doc:"The image's name, for people to read."`
	ReleaseVersion string `json:"releaseVersion,omitempty" doc:"The AMI release of a managed pool."`
}

// InstanceType holds what a type's name does not tell for certain.
type InstanceType struct {
	Architecture          string `json:"architecture" required:"true" enum:"x86_64,arm64" doc:"The processor architecture."`
	VCPUs                 int    `json:"vcpus" required:"true" min:"1" doc:"The default number of vCPUs."`
	MemoryMiB             int    `json:"memoryMiB,omitempty" min:"0" doc:"The memory."`
	Interfaces            int    `json:"interfaces" required:"true" min:"1" doc:"The most network interfaces on the default network card."`
	AddressesPerInterface int    `json:"addressesPerInterface" required:"true" min:"1" doc:"The most IPv4 addresses on one interface."`
	Nitro                 bool   `json:"nitro,omitempty" doc:"The type can use prefix delegation."`
	InstanceStore         bool   `json:"instanceStore,omitempty" doc:"The type has local disks."`
	Accelerator           string `json:"accelerator,omitempty" enum:"nvidia,neuron" doc:"The kind of device that needs an image with drivers."`
	Accelerators          int    `json:"accelerators,omitempty" min:"0" doc:"How many such devices there are."`
	EFAInterfaces         int    `json:"efaInterfaces,omitempty" min:"0" max:"256" doc:"The most Elastic Fabric Adapters."`

	// These fields need version 2 of the lock file, so they are written only if a pool uses them.
	InstanceStoreGB   int  `json:"instanceStoreGB,omitempty" min:"0" doc:"The size of all local disks together."`
	FirstCardLacksEFA bool `json:"firstCardLacksEfa,omitempty" doc:"Network card 0 takes no Elastic Fabric Adapter."`
}
