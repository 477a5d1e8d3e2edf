package containerd

import (
	"github.com/nodeuserdata/nodeuserdata/internal/node/spec"
)

// The containerd settings that the images come with. Empty tables are listed too, because TOML forbids repeating one.
const (
	imageVersion2 = `version = 2
root = "/var/lib/containerd"
state = "/run/containerd"
[grpc]
address = "/run/containerd/containerd.sock"
[plugins."io.containerd.grpc.v1.cri"]
sandbox_image = "localhost/kubernetes/pause:latest"
[plugins."io.containerd.grpc.v1.cri".containerd]
default_runtime_name = "runc"
[plugins."io.containerd.grpc.v1.cri".registry]
config_path = "/etc/containerd/certs.d:/etc/docker/certs.d"
[plugins."io.containerd.grpc.v1.cri".containerd.runtimes.runc]
runtime_type = "io.containerd.runc.v2"
[plugins."io.containerd.grpc.v1.cri".containerd.runtimes.runc.options]
SystemdCgroup = true
[plugins."io.containerd.grpc.v1.cri".cni]
bin_dir = "/opt/cni/bin"
`
	imageVersion3 = `version = 3
root = "/var/lib/containerd"
state = "/run/containerd"
[grpc]
address = "/run/containerd/containerd.sock"
[plugins."io.containerd.cri.v1.images"]
[plugins."io.containerd.cri.v1.images".pinned_images]
sandbox = "localhost/kubernetes/pause:latest"
[plugins."io.containerd.cri.v1.images".registry]
config_path = "/etc/containerd/certs.d:/etc/docker/certs.d"
[plugins."io.containerd.cri.v1.runtime"]
[plugins."io.containerd.cri.v1.runtime".containerd]
default_runtime_name = "runc"
[plugins."io.containerd.cri.v1.runtime".containerd.runtimes.runc]
runtime_type = "io.containerd.runc.v2"
[plugins."io.containerd.cri.v1.runtime".containerd.runtimes.runc.options]
SystemdCgroup = true
[plugins."io.containerd.cri.v1.runtime".cni]
bin_dir = "/opt/cni/bin"
`
)

// isRelease1 reports whether the node is known to have containerd 1.x.
// Both nodeadm programs come with it up to Kubernetes 1.29.
func (c *Config) isRelease1() bool {
	minor := c.n.Cluster.KubeletVersion().Minor
	return c.n.AmiFamily == spec.AL2 || minor != 0 && minor < 30 && (c.onNodeadmImage() || c.n.Hybrid != nil)
}

func (c *Config) onNodeadmImage() bool {
	return c.n.AmiFamily == spec.AL2023 && c.n.Hybrid == nil
}

// imageText gives the settings that the user's are laid over, or "" for an image that does not publish them.
// AL2023's nodeadm picks its template by the plugins' names in the user's text, and not by its version.
func (c *Config) imageText() string {
	switch {
	case c.onNodeadmImage() && (c.mergesNewNames() || len(c.merged()) == 0 && !c.isRelease1()):
		return imageVersion3
	case c.onNodeadmImage(), c.n.AmiFamily == spec.AL2, c.n.Hybrid != nil:
		return imageVersion2
	}
	return ""
}

// mainFiles lists the paths from which containerd's main file comes.
func (c *Config) mainFiles() []string {
	files := []string{"/etc/containerd/config.toml"}
	switch {
	case c.n.AmiFamily == spec.Windows:
		return []string{"c:/program files/containerd/config.toml"}
	case c.n.Hybrid != nil || c.onNodeadmImage():
		return files
	case c.n.AmiFamily == spec.AL2:
		files = append(files, "/etc/eks/containerd/containerd-config.toml")
	default:
		files = append(files, "/usr/local/share/eks/containerd-config.toml")
	}
	for i, word := range c.n.BootstrapArgs {
		if word == "--containerd-config-file" && i+1 < len(c.n.BootstrapArgs) {
			files = append(files, c.n.BootstrapArgs[i+1])
		}
	}
	return files
}
