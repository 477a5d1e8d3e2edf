package check

import (
	"slices"
	"strings"

	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/node/effective"
	"github.com/nodeuserdata/nodeuserdata/internal/node/spec"
)

func (c *checker) imageName() string {
	if c.n.Hybrid != nil {
		return "a hybrid " + string(c.n.AmiFamily) + " host"
	}
	return string(c.n.AmiFamily)
}

// missingPaths maps the paths that scripts for other images use to the fix on this one.
func (c *checker) missingPaths() map[string]string {
	config, flags := report.Marked("use {Kubelet.Config}"), report.Marked("use {Kubelet.Flags}")
	runtime := report.Marked("use {Containerd.Config}")
	if c.onImage(spec.AL2, spec.Ubuntu) {
		return map[string]string{
			"/etc/kubernetes/kubelet/config.json":   config,
			"/etc/kubernetes/kubelet/config.json.d": config,
			"/etc/eks/kubelet/environment":          flags,
			"/etc/eks/nodeadm.d":                    report.Marked("use the typed properties, such as {Kubelet}"),
		}
	}
	paths := map[string]string{
		"/etc/kubernetes/kubelet/kubelet-config.json":                      config,
		"/etc/systemd/system/kubelet.service.d/10-kubelet-args.conf":       flags,
		"/etc/systemd/system/kubelet.service.d/30-kubelet-extra-args.conf": flags,
		"/etc/eks/containerd/containerd-config.toml":                       runtime,
		"/etc/eks/containerd/kubelet-containerd.service":                   "give kubelet.service a drop-in",
		"/etc/eks/max-pods-calculator.sh":                                  report.Marked("use {MaxPods}"),
		"/etc/eks/get-ecr-uri.sh":                                          "write the registry's address",
	}
	paths[bootstrapScript] = "remove it: nodeadm joins the node"
	if c.n.Hybrid == nil && !c.installsDocker() {
		paths["/etc/docker/daemon.json"] = runtime
	}
	if c.n.Hybrid != nil {
		paths["/etc/eks/nodeadm.d"] = report.Marked("give the NodeConfig as {UserData}")
	}
	return paths
}

// missingPrograms is missingPaths for programs. A hybrid host may have any beside those of its package manager.
func (c *checker) missingPrograms() map[string]string {
	programs := map[string]string{}
	add := func(fix string, names ...string) {
		for _, name := range names {
			programs[name] = fix
		}
	}
	switch c.n.AmiFamily {
	case spec.Ubuntu:
		add("use apt-get", "yum", "dnf", "amazon-linux-extras")
	case spec.AL2:
		add("use yum", "dnf", "apt", "apt-get", "snap")
	default:
		add("use dnf", "amazon-linux-extras", "apt", "apt-get")
	}
	if c.onImage(spec.AL2, spec.Ubuntu) {
		add(report.Marked("use the typed properties, or {AmiFamily} AL2023"), "nodeadm")
	}
	if c.onImage(spec.AL2023) && !c.installsDocker() {
		add("the image runs containerd, so use ctr or nerdctl", "docker")
	}
	return programs
}

func (c *checker) installsDocker() bool {
	isDocker := func(word string) bool { return strings.HasPrefix(word, "docker") }
	return slices.ContainsFunc(c.host.Commands, func(command effective.Command) bool {
		return command.Has("install") && slices.ContainsFunc(command.Operands(), isDocker)
	})
}
