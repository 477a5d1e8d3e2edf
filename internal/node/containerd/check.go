package containerd

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/format/rule"
	"github.com/nodeuserdata/nodeuserdata/internal/format/shell"
	"github.com/nodeuserdata/nodeuserdata/internal/format/tomltree"
	"github.com/nodeuserdata/nodeuserdata/internal/node/effective"
)

// Check reports the settings that break containerd, and those that it ignores.
func (c *Config) Check(f *report.Findings) {
	c.checkHostsFiles(f)
	if len(c.layers) == 0 {
		return
	}
	for _, l := range c.layers {
		c.checkLayer(l, f)
	}
	types := &typeCheck{schema: schema(), f: f}
	types.check(c.root, types.schema, nil)
	c.checkPluginNames(f)
	c.checkVersion(f)
	c.checkMixedNames(f)
	c.checkDaemon(f)
	for _, name := range c.root.get("plugins").names() {
		c.checkRegistry(c.plugin(name).get("registry"), f)
	}
	for _, name := range []string{oldPlugin, runtimePlugin} {
		// From config version 3 the older plugin no longer reads these.
		if name == runtimePlugin || c.version() < 3 {
			c.checkRuntimes(c.plugin(name), f)
		}
	}
	c.checkSnapshotter(f)
}

func (c *Config) checkLayer(l *layer, f *report.Findings) {
	switch {
	case l.err != nil:
		// Decoding reports the syntax of Containerd.Config and of UserData's NodeConfigs.
		if l.Route == effective.Indirect && shell.Known(l.text) {
			reportSyntax(l.Origin, l.err, f)
		}
	case l.way == appended:
		if _, err := tomltree.Parse(c.imageText() + l.text); err != nil {
			l.Report(f, rule.ContainerdSyntax,
				"this repeats a table or key from the image's config.toml, so containerd does not start",
				report.Marked("put the settings in {Containerd.Config}, which is merged"))
		}
	case l.way == imported && c.isRelease1() && l.plugins()[oldPlugin] != nil:
		if c.plugin(oldPlugin).get("containerd", "runtimes", "runc", "options", "SystemdCgroup") == nil {
			l.Report(f, rule.ContainerdImport,
				"containerd 1.x replaces the CRI plugin's whole table with this one, so SystemdCgroup is lost",
				"repeat SystemdCgroup, sandbox_image and config_path from the image's config.toml")
		}
	}
}

// checkSocket reports a socket that has moved from where the image's kubelet looks for it.
func (c *Config) checkSocket(f *report.Findings) {
	address := c.root.get("grpc", "address")
	isUsual := address.Text() == "" || strings.HasSuffix(address.Text(), "/run/containerd/containerd.sock")
	if !address.Own() || isUsual || c.imageText() == "" || c.kubeletMayFollow(address.Text()) {
		return
	}
	address.Origin().Report(f, rule.ContainerdSocket,
		"the kubelet looks for containerd at /run/containerd/containerd.sock, and this moves the socket",
		"remove grpc.address, or set the kubelet's containerRuntimeEndpoint to match")
}

// kubeletMayFollow reports whether anything else names the socket, as the kubelet's endpoint or a link to it would.
func (c *Config) kubeletMayFollow(socket string) bool {
	links := func(command effective.Command) bool { return command.Is("ln") && command.Has(socket) }
	names := func(file effective.File) bool { return strings.Contains(file.Content, "unix://"+socket) }
	return strings.Contains(fmt.Sprint(c.n.Kubelet, c.n.UserData), "unix://"+socket) ||
		slices.ContainsFunc(c.host.Commands, links) || slices.ContainsFunc(c.host.Files, names)
}

func reportSyntax(origin effective.Origin, err error, f *report.Findings) {
	origin.OnLine(report.LineOf(err)).Report(f, rule.ContainerdSyntax,
		"this is not valid TOML: "+err.Error(), "correct it; a table name with dots needs quotes")
}

// checkHostsFiles reads the files in which containerd looks for a registry's mirrors.
func (c *Config) checkHostsFiles(f *report.Findings) {
	for _, file := range c.host.Files {
		if path.Base(file.Path) != "hosts.toml" || !strings.Contains(file.Path, "/certs.d/") || !file.Known() {
			continue
		}
		if _, err := tomltree.Parse(file.Content); err != nil {
			reportSyntax(file.Origin, err, f)
		}
	}
}
