// Package spec is the description of a node: the properties of Custom::NodeUserData and the facts
// that are looked up for it, with their decoding and every check that holds for all OS families.
package spec

import (
	"github.com/nodeuserdata/nodeuserdata/internal/format/bind"
	"github.com/nodeuserdata/nodeuserdata/internal/format/tree"
	"github.com/nodeuserdata/nodeuserdata/internal/node/kubelet"
)

// Family is a kind of machine image, which decides the form of the user data.
type Family string

// The values of AmiFamily.
const (
	AL2023       Family = "AL2023"
	AL2          Family = "AL2"
	Ubuntu       Family = "Ubuntu"
	Bottlerocket Family = "Bottlerocket"
	Windows      Family = "Windows"
	Custom       Family = "Custom"
	RHEL         Family = "RHEL"
)

// Mode says who supplies the step that joins the cluster.
type Mode string

// The values of Mode. EKS adds the join step only with Managed.
const (
	SelfManaged      Mode = "SelfManaged"
	Managed          Mode = "Managed"
	ManagedCustomAmi Mode = "ManagedCustomAmi"
)

// The values of Compression.
const (
	CompressAuto = "Auto"
	CompressNone = "None"
	CompressGzip = "Gzip"
)

// Node holds the properties of one resource. Source records which of them were set, and where.
type Node struct {
	*bind.Source

	AmiFamily Family  `json:"AmiFamily" required:"true" enum:"AL2023,AL2,Ubuntu,Bottlerocket,Windows,Custom,RHEL" doc:"The OS of the node's image. Custom passes UserData through unchanged. RHEL is for hybrid nodes only."`
	Mode      Mode    `json:"Mode" enum:"SelfManaged,Managed,ManagedCustomAmi" doc:"SelfManaged (default), Managed (a managed node group whose launch template has no AMI) or ManagedCustomAmi (one whose launch template has an AMI)."`
	Cluster   Cluster `json:"Cluster" doc:"The cluster to join. Values that are needed and not set here are looked up in EKS."`

	Labels     map[string]string `json:"Labels" doc:"Labels that the node registers with."`
	Taints     []kubelet.Taint   `json:"Taints" doc:"Taints that the node registers with, each as {Key, Value, Effect} or key=value:Effect."`
	Kubelet    Kubelet           `json:"Kubelet" doc:"The kubelet's settings."`
	MaxPods    *MaxPods          `json:"MaxPods" doc:"Computes maxPods, and the memory reserved for it, from instance types."`
	Containerd Containerd        `json:"Containerd" doc:"containerd's settings."`

	InstanceLabels map[string]string `json:"InstanceLabels" doc:"Labels whose values the node reads at boot, each from an instance metadata path such as placement/availability-zone-id."`

	InstanceStore string   `json:"InstanceStore" enum:"RAID0,RAID10,Mount" doc:"What to do with the instance's local NVMe disks."`
	BeforeJoin    Scripts  `json:"BeforeJoin" doc:"A script, or a list of scripts, to run in order before the kubelet starts. If one fails, the node does not join."`
	AfterJoin     Scripts  `json:"AfterJoin" doc:"A script, or a list of scripts, to run once, in order, after the node joins."`
	BootstrapArgs []string `json:"BootstrapArgs" doc:"Extra arguments for bootstrap.sh or Start-EKSBootstrap.ps1."`

	Files               []File              `json:"Files" doc:"Files to write before the kubelet starts."`
	Units               []Unit              `json:"Units" doc:"systemd units and drop-ins to write, enable or start."`
	Volumes             []Volume            `json:"Volumes" doc:"Disks to mount before the kubelet starts. Blank disks are formatted first."`
	Sysctl              map[string]string   `json:"Sysctl" doc:"Kernel parameters."`
	Proxy               *Proxy              `json:"Proxy" doc:"The HTTP proxy for the node's own services."`
	RegistryMirrors     map[string][]string `json:"RegistryMirrors" doc:"For each registry host, or * for all, the mirrors to try first, in order."`
	TrustedCertificates []string            `json:"TrustedCertificates" doc:"PEM certificates to add to the system's trust store."`
	Signal              *Signal             `json:"Signal" doc:"Reports the node's success or failure to CloudFormation, a launch lifecycle hook or both."`
	Hybrid              *Hybrid             `json:"Hybrid" doc:"Makes the node an EKS hybrid node. Set exactly one source of credentials."`

	UserData       string `json:"UserData" doc:"Your own user data, in the OS's native format. It is merged with the generated user data."`
	OverrideBase64 string `json:"OverrideBase64" doc:"Complete user data, as base64. It is returned unchanged."`

	Compression   string   `json:"Compression" enum:"Auto,None,Gzip" doc:"Auto (default) gzips user data over 2,400 bytes if the OS is known to accept gzip. In Mode Managed, it compresses only the setup script, and only if the user data is too large."`
	Revision      string   `json:"Revision" doc:"Any text. Change it to render the user data again and repeat the look-ups."`
	FormatVersion int      `json:"FormatVersion" min:"1" doc:"The version of the output format, 1 (default) or 2. Use 2 for new nodes."`
	Strict        bool     `json:"Strict" doc:"Treats warnings as errors."`
	Ignore        []string `json:"Ignore" doc:"Names of rules to ignore. This does not change the user data."`

	// Parts and Part are 0 when absent.
	Parts  int     `json:"Parts" min:"1" max:"7" doc:"The number of resources that the user data is split across."`
	Part   int     `json:"Part" min:"1" max:"7" doc:"The part that this resource returns, counted from 1."`
	Verify *Verify `json:"Verify" doc:"Checks the joined parts against their digest. Use it in a separate resource, which produces no user data."`

	ServiceToken   *tree.Node `json:"ServiceToken" doc:"The ARN of the provider function."`
	ServiceTimeout *tree.Node `json:"ServiceTimeout" doc:"The seconds that CloudFormation waits for the provider."`

	// ReservedMemory is the default for kubeReserved.memory, calculated from MaxPods, or "". Kubelet.Config and
	// UserData override it.
	ReservedMemory string
	// PackScript compresses the set-up script. Package render sets it when user data in Mode Managed is too large.
	PackScript bool
}

// Kubelet holds the kubelet's settings.
type Kubelet struct {
	Config kubelet.Config `json:"Config" doc:"KubeletConfiguration v1beta1 fields, as a map or as YAML text."`
	Flags  []string       `json:"Flags" doc:"Command-line flags, such as --v=4."`
}

// KubeletSettings gathers the typed properties that the kubelet reads.
func (n *Node) KubeletSettings() kubelet.Settings {
	return kubelet.Settings{Labels: n.Labels, Taints: n.Taints, Config: n.Kubelet.Config, Flags: n.Kubelet.Flags}
}
