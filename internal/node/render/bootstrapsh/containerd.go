package bootstrapsh

import (
	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/node/render/host"
	"github.com/nodeuserdata/nodeuserdata/internal/node/render/nodeconfig"
	"github.com/nodeuserdata/nodeuserdata/internal/node/spec"
)

// al2Containerd holds the settings in which the last AL2 image departs from containerd's defaults.
// bootstrap.sh fills in SANDBOX_IMAGE.
const al2Containerd = `version = 2
imports = ["/etc/containerd/config.d/*.toml"]
[plugins."io.containerd.grpc.v1.cri"]
sandbox_image = "SANDBOX_IMAGE"
registry.config_path = "/etc/containerd/certs.d:/etc/docker/certs.d"
containerd.discard_unpacked_layers = true
containerd.runtimes.runc = {runtime_type = "io.containerd.runc.v2", options.SystemdCgroup = true}
`

// writeContainerd rewrites the template that bootstrap.sh installs. A file in config.d would not
// do: containerd 1.x replaces a plugin's whole table with an imported one.
func writeContainerd(n *spec.Node, s *host.Script, f *report.Findings) {
	switch config := n.Containerd.Config; {
	case config == "":
	case n.AmiFamily == spec.Ubuntu:
		f.Error("Containerd.Config", "Ubuntu's own containerd settings are not published, so nothing can be merged with them",
			report.Marked("write the whole of /usr/local/share/eks/containerd-config.toml with {Files}, or use {RegistryMirrors}"))
	default:
		s.WriteFile("/etc/eks/containerd/containerd-config.toml", "644", nodeconfig.OverlayContainerd(f, al2Containerd, config))
	}
}
