package spec

import (
	"cmp"
	_ "embed"
	"encoding/base64"
	"maps"
	"slices"

	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/node/kubelet"
)

// Needs says what has to be looked up before a node can be rendered.
type Needs struct {
	// Cluster is the name of the cluster to look up, or "" if none is needed.
	Cluster string
	// Region is where to look. If it is empty, the caller's own region is used.
	Region        string
	InstanceTypes []string
}

// Any reports whether anything has to be looked up.
func (needs Needs) Any() bool {
	return needs.Cluster != "" || len(needs.InstanceTypes) > 0
}

// Facts holds the looked-up values that Needs asked for.
type Facts struct {
	Cluster       ClusterFacts
	InstanceTypes map[string]InstanceType
}

// ClusterFacts is what EKS says of a cluster. The tags give the cluster key of cluster.yaml and of its lock file.
type ClusterFacts struct {
	Endpoint             string `json:"endpoint,omitempty" doc:"The API server's URL."`
	CertificateAuthority string `json:"certificateAuthority,omitempty" doc:"The cluster's CA certificate, as base64 or PEM."`
	ServiceCidr          string `json:"serviceCidr,omitempty" doc:"The range of service addresses, IPv4 or IPv6."`
	SecurityGroupID      string `json:"securityGroupId,omitempty" ref:"true" doc:"The cluster security group that EKS created, which every node gets."`
	Outpost              bool   `json:"outpost,omitempty" doc:"The cluster is a local cluster on an Outpost."`
	ID                   string `json:"id,omitempty" ref:"true" doc:"The ID of a local cluster on an Outpost."`
	// Version is the cluster's Kubernetes version. It is not written under the cluster key, because every upgrade
	// changes it.
	Version string `json:"-"`
}

// InstanceType holds the limits that decide the number of pods. Interfaces counts the default network card only.
type InstanceType struct {
	VCPUs, Interfaces, AddressesPerInterface int
	Nitro                                    bool
}

// Needs lists the facts that the output needs and the properties leave out.
func (n *Node) Needs() Needs {
	needs := Needs{Region: n.Cluster.Region}
	if n.Verify != nil || n.PassesThrough() {
		return needs
	}
	if n.lacksClusterFacts() {
		needs.Cluster = n.Cluster.Name
	}
	if n.MaxPods != nil {
		needs.InstanceTypes = slices.Compact(slices.Sorted(slices.Values(n.MaxPods.InstanceTypes)))
	}
	return needs
}

func (n *Node) lacksClusterFacts() bool {
	c := n.Cluster
	// EKS, or a hybrid host's nodeadm, finds the cluster by itself. Only a proxy's exemptions need its addresses.
	if n.Mode == Managed || n.Hybrid != nil && n.AmiFamily != Bottlerocket {
		return n.Proxy != nil && (c.Endpoint == "" || c.ServiceCidr == "")
	}
	return c.Endpoint == "" || c.CertificateAuthority == "" || c.ServiceCidr == "" || c.Outpost && c.ID == ""
}

// WithFacts returns a copy of n with its missing values filled in from facts.
func (n *Node) WithFacts(facts Facts, f *report.Findings) *Node {
	filled, needs := *n, n.Needs()
	if needs.Cluster != "" {
		c, found := &filled.Cluster, facts.Cluster
		c.Endpoint = cmp.Or(c.Endpoint, found.Endpoint)
		c.CertificateAuthority = cmp.Or(c.CertificateAuthority, found.CertificateAuthority)
		c.ServiceCidr = cmp.Or(c.ServiceCidr, found.ServiceCidr)
		c.ID = cmp.Or(c.ID, found.ID)
		c.Outpost = c.Outpost || found.Outpost && !n.Has("Cluster.Outpost")
		c.versionLookedUp = c.Version == ""
		c.Version = cmp.Or(c.Version, found.Version)
		if filled.lacksClusterFacts() {
			f.Error("Cluster", "EKS did not return all the values that this node needs for "+report.Quote(c.Name),
				report.Marked("set {Endpoint}, {CertificateAuthority} and {ServiceCidr}; set {Outpost} only for a local cluster, which has an {Id}"))
		}
	}
	if len(needs.InstanceTypes) > 0 {
		pods := n.MaxPods.count(n.AmiFamily, facts.InstanceTypes, f)
		filled.Kubelet.Config = kubelet.Config{"maxPods": int64(pods)}
		maps.Copy(filled.Kubelet.Config, n.Kubelet.Config)
		if n.AmiFamily != Windows {
			filled.ReservedMemory = kubelet.ReservedMemory(pods)
		}
	}
	return &filled
}

// standInAuthority is a certificate of a cluster CA's size. Its key was never kept.
//
//go:embed standin-ca.pem
var standInAuthority []byte

// WithStandIns returns a copy of n that can be checked and measured offline. Placeholders of typical size replace the
// values that need a look-up or are not known yet.
func (n *Node) WithStandIns() *Node {
	facts := Facts{
		Cluster: ClusterFacts{
			Endpoint:             "https://5C1D7E90A3B64F28C7E0915BD4A3F682.gr7.ap-southeast-2.eks.amazonaws.com",
			CertificateAuthority: base64.StdEncoding.EncodeToString(standInAuthority),
			ServiceCidr:          "172.20.0.0/16",
			ID:                   "8f14e45f-ceea-467f-a0e6-3b1d9c27b5a4",
		},
		InstanceTypes: map[string]InstanceType{},
	}
	for _, name := range n.Needs().InstanceTypes {
		facts.InstanceTypes[name] = InstanceType{VCPUs: 8, Interfaces: 4, AddressesPerInterface: 15, Nitro: true}
	}
	known := *n
	c := &known.Cluster
	for at, fact := range map[report.Path]*string{
		"Cluster.Endpoint": &c.Endpoint, "Cluster.CertificateAuthority": &c.CertificateAuthority,
		"Cluster.ServiceCidr": &c.ServiceCidr, "Cluster.Id": &c.ID,
	} {
		if !n.Known(at) {
			*fact = ""
		}
	}
	c.Name = cmp.Or(c.Name, "cluster")
	return known.WithFacts(facts, new(report.Findings))
}
