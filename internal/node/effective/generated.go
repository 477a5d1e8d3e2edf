package effective

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/format/shell"
	"github.com/nodeuserdata/nodeuserdata/internal/node/spec"
)

// owned maps the files that a renderer writes to the property that each is for.
// A test holds these lists to the scripts that the renderers write.
type owned map[string]report.Path

func (r *reader) generated(files owned) {
	for _, name := range slices.Sorted(maps.Keys(files)) {
		r.write(File{Origin: typed(files[name]).by(Generated), Path: name, Content: shell.Unknown})
	}
}

// filesBeforeUsers are written before Files.
func filesBeforeUsers(n *spec.Node) owned {
	const units = "/etc/systemd/system/"
	files := owned{}
	if n.Proxy != nil {
		for _, unit := range []string{"containerd.service", n.KubeletUnit()} {
			files[units+unit+".d/http-proxy.conf"] = "Proxy"
		}
	}
	if n.Proxy != nil && n.AmiFamily == spec.Ubuntu {
		files["/etc/apt/apt.conf.d/proxy.conf"] = "Proxy"
	} else if n.Proxy != nil {
		files[units+"amazon-ssm-agent.service.d/http-proxy.conf"] = "Proxy"
	}
	if len(n.TrustedCertificates) > 0 && n.AmiFamily == spec.Ubuntu {
		files["/usr/local/share/ca-certificates/nodeuserdata-1.crt"] = "TrustedCertificates"
	} else if len(n.TrustedCertificates) > 0 {
		files["/etc/pki/ca-trust/source/anchors/nodeuserdata.pem"] = "TrustedCertificates"
	}
	if len(n.Volumes) > 0 {
		files[units+n.KubeletUnit()+".d/volumes.conf"] = "Volumes"
	}
	if slices.ContainsFunc(n.Volumes, func(v spec.Volume) bool { return v.Holds(spec.ContainerdRoot) }) {
		files[units+"containerd.service.d/volumes.conf"] = "Volumes"
	}
	return files
}

// filesAfterUsers are written after Files.
func filesAfterUsers(n *spec.Node) owned {
	files := owned{}
	if len(n.Sysctl) > 0 {
		files["/etc/sysctl.d/99-z-nodeuserdata.conf"] = "Sysctl"
	}
	for i, script := range n.BeforeJoin {
		if strings.HasPrefix(script, "#!") {
			files[fmt.Sprintf("/var/lib/nodeuserdata/BeforeJoin-%d", i+1)] = n.ScriptPath("BeforeJoin", i)
		}
	}
	for registry := range n.RegistryMirrors {
		folder, _ := n.HostsFile(registry)
		name := "/etc/containerd/certs.d/" + folder + "/hosts.toml"
		if n.AmiFamily == spec.Windows {
			name = "c:/program files/containerd/certs.d/" + strings.ToLower(strings.ReplaceAll(folder, ":", "")) + "/hosts.toml"
		}
		files[name] = report.Path("RegistryMirrors").Key(registry)
	}
	return files
}

// filesOfJoin are written after BeforeJoin.
func filesOfJoin(n *spec.Node) owned {
	files := owned{}
	if n.Hybrid != nil {
		files["/etc/nodeadm/nodeConfig.yaml"] = "Hybrid"
	}
	if n.Containerd.Config != "" && n.Hybrid != nil {
		files["/etc/containerd/config.d/00-nodeadm.toml"] = "Containerd.Config"
	}
	if n.Containerd.Config != "" && n.AmiFamily == spec.AL2 {
		files["/etc/eks/containerd/containerd-config.toml"] = "Containerd.Config"
	}
	return files
}
