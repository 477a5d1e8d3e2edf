package nodeconfig

import (
	"slices"
	"strings"

	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/format/rule"
	"github.com/nodeuserdata/nodeuserdata/internal/format/tomltree"
	"github.com/nodeuserdata/nodeuserdata/internal/node/spec"
)

const (
	hostsFolder   = "/etc/containerd/certs.d"
	imagesPlugin  = "io.containerd.cri.v1.images"
	criPluginInV2 = "io.containerd.grpc.v1.cri"
)

// ContainerdRoot returns the folder that the user's settings move containerd's data to, or "".
func (c *Config) ContainerdRoot() string {
	text, _ := c.Get("containerd.config").(string)
	root, _ := parseContainerd(text)["root"].(string)
	return root
}

// KeepMirrors keeps the hosts.toml files working when discard_unpacked_layers is false. With that setting containerd
// 2.1 pulls through its transfer service, which reads nodeadm's two folders in config_path as one name.
func (c *Config) KeepMirrors(n *spec.Node) {
	inFolder := func(file spec.File) bool { return strings.HasPrefix(file.Path, hostsFolder+"/") }
	if len(n.RegistryMirrors) == 0 && !slices.ContainsFunc(n.Files, inFolder) {
		return
	}
	text, _ := c.Get("containerd.config").(string)
	config := parseContainerd(text)
	plugin := tomltree.Table(config, "plugins", imagesPlugin)
	pulls := plugin
	if plugin == nil {
		plugin = tomltree.Table(config, "plugins", criPluginInV2)
		pulls = tomltree.Table(plugin, "containerd")
	}
	if pulls["discard_unpacked_layers"] != false || pullsLocally(plugin, pulls) {
		return
	}
	at := containerdAt
	if n.Containerd.Config == "" {
		at = "UserData.spec.containerd.config"
	}
	const cause = "containerd 2.1 and later ignore the mirrors if discard_unpacked_layers is false and config_path lists two folders"
	const oneFolder = `set registry.config_path = "` + hostsFolder + `"`
	folders, given := tomltree.Table(plugin, "registry")["config_path"].(string)
	switch {
	case strings.Contains(folders, ":"):
		c.findings.Report(rule.MirrorsIgnored, at, cause, oneFolder)
	case given:
	case n.Uses(spec.OneHostsFolder) || n.Hybrid != nil:
		overlay(plugin, map[string]any{"registry": map[string]any{"config_path": hostsFolder}}, nil)
		c.put("containerd.config", encodeContainerd(config, c.findings))
	case n.Lacks(spec.OneHostsFolder):
		c.findings.Report(rule.MirrorsIgnored, at, cause+", as it does in the image",
			oneFolder+report.Marked(", or set {FormatVersion} to 2"))
	}
}

// pullsLocally reports whether another setting keeps containerd from using its transfer service.
func pullsLocally(plugin, pulls map[string]any) bool {
	downloads, limited := plugin["max_concurrent_downloads"].(int64)
	return plugin["use_local_image_pull"] == true || plugin["image_pull_with_sync_fs"] == true ||
		pulls["disable_snapshot_annotations"] == false || limited && downloads != 3 ||
		len(tomltree.Table(plugin, "registry", "configs")) > 0 || len(tomltree.Table(plugin, "registry", "auths")) > 0
}
