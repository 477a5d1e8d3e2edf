package check

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/format/rule"
	"github.com/nodeuserdata/nodeuserdata/internal/node/damage"
	"github.com/nodeuserdata/nodeuserdata/internal/node/effective"
	"github.com/nodeuserdata/nodeuserdata/internal/node/spec"
)

func (c *checker) files() {
	decodes := slices.ContainsFunc(c.host.Commands, func(command effective.Command) bool { return command.Is("base64") })
	for _, write := range c.host.Writes {
		c.overwritten(write)
		// A script writes what its author computed. Only a file that is given as data can be given wrongly.
		if write.Line > 0 || write.Append {
			continue
		}
		if !decodes && damage.IsEncodedDocument(write.Content) {
			write.Report(c.f, rule.Base64Content, "this is base64, and it would be written to the file without decoding",
				report.Marked("give the plain text, or encode it once and use {ContentBase64}, or encoding: b64 in write_files"))
		}
		if isPathFor(write.Content, write.Path) {
			write.Report(c.f, rule.PathAsContent,
				"this is a file's path, so the node would get the path instead of the file's content", damage.PathFix)
		}
	}
	for _, file := range c.host.Files {
		c.replacedByImage(file)
	}
}

// isPathFor reports whether content names a file like the one that it is to fill.
func isPathFor(content, destination string) bool {
	name := strings.TrimSpace(content)
	alike := damage.HasFileExtension(name) && path.Ext(name) == path.Ext(destination) && !strings.ContainsAny(name, " \t\n=")
	return alike || damage.IsLocalPath(name)
}

// overwritten reports a file that two places write. It reports at the user's own text, if only one of them is.
func (c *checker) overwritten(write effective.File) {
	earlier := write.Replaces
	if earlier == nil || write.Edit || write.Maybe || earlier.Maybe || write.Stage == effective.Unscheduled {
		return
	}
	generated := write.Route == effective.Generated || earlier.Route == effective.Generated
	sameText := write.At == earlier.At && write.Part == earlier.Part
	// What a script computes may well come from the earlier content.
	if sameText || !generated && write.Content == earlier.Content || write.Line > 0 && !write.Known() {
		return
	}
	// Decoding refuses two entries of Files, or of Units, with one name.
	if write.Route == effective.Property && earlier.Route == effective.Property && property(write.At) == property(earlier.At) {
		return
	}
	const fix = "keep one of the two, or give each a path of its own"
	name := report.Quote(write.Path)
	if earlier.Route == effective.Generated {
		write.Report(c.f, rule.FileOverwritten,
			fmt.Sprintf("this replaces the %s that %s writes", name, report.Mention(entry(earlier.At))), fix)
		return
	}
	earlier.Report(c.f, rule.FileOverwritten,
		fmt.Sprintf("%s writes %s later, which overwrites this", report.Mention(entry(write.At)), name), fix)
}

func property(at report.Path) string {
	name, _, _ := strings.Cut(string(at), "[")
	return name
}

// entry gives the path of the entry that a content belongs to.
func entry(at report.Path) report.Path {
	return report.Path(strings.TrimSuffix(strings.TrimSuffix(string(at), ".Content"), ".ContentBase64"))
}

// replacedByImage reports a file that the join step writes too.
func (c *checker) replacedByImage(file effective.File) {
	if c.n.PassesThrough() || file.Route == effective.Generated || !file.Stage.BeforeJoin() || file.Maybe {
		return
	}
	const config = "/etc/containerd/config.toml"
	fixes := map[string]string{config: report.Marked("use {Containerd.Config}, which is merged into it")}
	var writer string
	switch {
	case c.n.Hybrid != nil:
		writer = "nodeadm overwrites %s when the node joins"
		fixes["/etc/kubernetes/kubelet/config.json"] = report.Marked("use {Kubelet.Config}")
		fixes["/etc/eks/kubelet/environment"] = report.Marked("use {Kubelet.Flags}")
	case c.onImage(spec.AL2):
		writer = "bootstrap.sh overwrites %s when the node joins"
		fixes["/etc/systemd/system/kubelet.service"] = "write a drop-in"
		fixes["/etc/systemd/system/kubelet.service.d/10-kubelet-args.conf"] = "use another file name"
	case c.onImage(spec.AL2023) && !file.Append && file.Known():
		writer = "nodeadm writes %s at every boot, so this lasts only until the first reboot"
		fixes["/etc/kubernetes/kubelet/config.json.d/40-nodeadm.conf"] = "use another file name"
		fixes["/etc/containerd/base-runtime-spec.json"] = "use containerd.baseRuntimeSpec in a NodeConfig"
		fixes["/etc/kubernetes/kubelet/config.json"] = report.Marked("use {Kubelet.Config}")
		fixes["/etc/eks/kubelet/environment"] = report.Marked("use {Kubelet.Flags}")
	default:
		return
	}
	if fix := fixes[file.Path]; fix != "" && !slices.Contains(c.n.BootstrapArgs, file.Path) {
		file.Report(c.f, rule.FileOverwritten, fmt.Sprintf(writer, file.Path), fix)
	}
}
