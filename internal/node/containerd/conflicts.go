package containerd

import (
	"slices"
	"strings"

	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/format/rule"
	"github.com/nodeuserdata/nodeuserdata/internal/node/effective"
	"github.com/nodeuserdata/nodeuserdata/internal/node/spec"
)

// refuse reports one of the user's settings at which containerd, or its CRI plugin, stops.
func refuse(s *Setting, f *report.Findings, message, fix string) {
	if s.Own() {
		s.Origin().Report(f, rule.ContainerdRefuses, message, fix)
	}
}

// refuseOnRelease1 is refuse for a setting that containerd 2.x has dropped.
func (c *Config) refuseOnRelease1(s *Setting, f *report.Findings, what, fix string) {
	if c.isRelease1() {
		refuse(s, f, "containerd 1.x refuses "+what+", and then runs no pods", fix)
	} else if s.Own() {
		s.Origin().Report(f, rule.ContainerdIgnoredSetting, "containerd 2.x ignores "+what+", and 1.x refuses it", fix)
	}
}

func refuseOthers(s *Setting, f *report.Findings, name string, choices ...string) {
	if value := s.Text(); value != "" && !slices.Contains(choices, strings.ToLower(value)) {
		refuse(s, f, "containerd does not accept "+report.Quote(value)+" as "+name, "use "+report.OneOf(choices))
	}
}

func (c *Config) checkDaemon(f *report.Findings) {
	root, state := c.root.get("root"), c.root.get("state")
	if root.Text() != "" && root.Text() == state.Text() {
		refuse(root, f, "containerd does not start when root and state are the same folder", "use two different folders")
		refuse(state, f, "containerd does not start when root and state are the same folder", "use two different folders")
	}
	c.checkSocket(f)
	refuseOthers(c.root.get("debug", "level"), f, "debug.level",
		"trace", "debug", "info", "warn", "warning", "error", "fatal", "panic")
	refuseOthers(c.root.get("debug", "format"), f, "debug.format", "text", "json")
	for _, key := range []string{"disabled_plugins", "required_plugins"} {
		names, _ := c.root.get(key).plain().([]any)
		for _, item := range names {
			name, isText := item.(string)
			isCRI := slices.Contains([]string{"cri", oldPlugin, imagesPlugin, runtimePlugin}, name)
			if isCRI && key == "disabled_plugins" {
				refuse(c.root.get(key), f, "this turns off the CRI plugin, which the kubelet needs", "remove it from "+key)
			} else if isText && !strings.Contains(name, ".") && !c.takesShortNames(c.root.get(key).from) {
				refuse(c.root.get(key), f, "containerd does not start with "+report.Quote(name)+" in "+key,
					"write the plugin's full name, such as io.containerd.snapshotter.v1.zfs")
			}
		}
	}
}

func (c *Config) checkRegistry(registry *Setting, f *report.Findings) {
	configPath, mirrors := registry.get("config_path"), registry.get("mirrors")
	hasMirrors := len(mirrors.names()) > 0
	always := hasMirrors && c.alwaysRefused(mirrors.from) && configPath.plain() != ""
	if always || hasMirrors && configPath.Text() != "" {
		mirrors.Origin().Refuse(f, always, rule.ContainerdRefuses,
			"the image sets config_path, so containerd refuses registry.mirrors and runs no pods",
			report.Marked("use {RegistryMirrors}"))
	}
	for _, host := range registry.get("configs").names() {
		if configPath.Text() != "" {
			c.refuseOnRelease1(registry.get("configs", host, "tls"), f, "registry.configs.tls together with config_path",
				report.Marked("use {TrustedCertificates}, or a hosts.toml under /etc/containerd/certs.d"))
		}
	}
}

func (c *Config) checkRuntimes(plugin *Setting, f *report.Findings) {
	runtimes, chosen := plugin.get("containerd", "runtimes"), plugin.get("containerd", "default_runtime_name")
	// containerd has runc by itself, and the GPU images add their own.
	builtIn := slices.Contains([]string{"", "runc", "nvidia", "neuron", "default"}, chosen.Text())
	if chosen.plain() == "" || !builtIn && !c.partial && runtimes.get(chosen.Text(), "runtime_type") == nil {
		refuse(chosen, f, "default_runtime_name is not a runtime with a runtime_type, so containerd runs no pods",
			"add the runtime's table under containerd.runtimes, or remove the name")
	}
	for _, name := range runtimes.names() {
		runtime := runtimes.get(name)
		allDevices := runtime.get("privileged_without_host_devices_all_devices_allowed")
		if allDevices.plain() == true && runtime.get("privileged_without_host_devices").plain() != true {
			refuse(allDevices, f, "containerd refuses privileged_without_host_devices_all_devices_allowed alone",
				"set privileged_without_host_devices too")
		}
		refuseOthers(runtime.get("io_type"), f, "io_type", "fifo", "streaming")
	}
	if cgroup := plugin.get("systemd_cgroup"); cgroup.plain() == true {
		c.refuseOnRelease1(cgroup, f, "systemd_cgroup", "remove it: the image sets SystemdCgroup in the runtime's options")
	}
	if pivot := plugin.get("containerd", "no_pivot"); pivot.plain() == true {
		c.refuseOnRelease1(pivot, f, "no_pivot", "set NoPivotRoot in the runtime's options")
	}
	folders, _ := plugin.get("cni", "bin_dirs").plain().([]any)
	isDefault := len(folders) == 0 || len(folders) == 1 && folders[0] == "/opt/cni/bin"
	if plugin == c.plugin(runtimePlugin) && !isDefault && plugin.get("cni", "bin_dir").Text() != "" {
		refuse(plugin.get("cni", "bin_dirs"), f,
			"the image sets cni.bin_dir, so containerd refuses cni.bin_dirs and runs no pods",
			`set bin_dir = "" too`)
	}
}

func (c *Config) checkSnapshotter(f *report.Findings) {
	snapshotter := c.plugin(imagesPlugin).get("snapshotter")
	if c.version() < 3 {
		snapshotter = c.plugin(oldPlugin).get("containerd", "snapshotter")
	}
	name := snapshotter.Text()
	builtIn := []string{"", "overlayfs", "native", "btrfs", "zfs", "devmapper", "blockfile", "erofs", "aufs"}
	if c.partial || slices.Contains(builtIn, name) || c.root.get("proxy_plugins", name) != nil {
		return
	}
	// With this feature gate nodeadm adds the plugin itself.
	if name == "soci" && c.n.AmiFamily == spec.AL2023 && slices.ContainsFunc(c.host.NodeConfigs, pullsFast) {
		return
	}
	refuse(snapshotter, f, "containerd has no snapshotter named "+report.Quote(name)+", and then runs no pods",
		"add it under proxy_plugins, or use overlayfs")
}

func pullsFast(config effective.Document) bool {
	return config.Root.Get("spec").Get("featureGates").Get("FastImagePull") != nil
}
