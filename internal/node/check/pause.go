package check

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/format/rule"
	"github.com/nodeuserdata/nodeuserdata/internal/format/shell"
	"github.com/nodeuserdata/nodeuserdata/internal/node/containerd"
	"github.com/nodeuserdata/nodeuserdata/internal/node/effective"
	"github.com/nodeuserdata/nodeuserdata/internal/node/spec"
)

// pauseImage reports what leaves AL2023 with no pause image. The image has it in containerd's folder, under a name
// that no registry serves, and without it the node turns Ready but starts no pod.
func (c *checker) pauseImage(runtime *containerd.Config) {
	if !c.onImage(spec.AL2023) || slices.ContainsFunc(c.host.Commands, loadsImage) {
		return
	}
	if sandbox := runtime.Sandbox(); sandbox.Own() && !strings.HasPrefix(sandbox.Text(), "localhost/") {
		if image := sandbox.TextWithGaps(); isPrivateECR(image) && !runtime.HasCredentials(image) {
			sandbox.Origin().Report(c.f, rule.SandboxImageCredentials,
				"containerd pulls the sandbox image itself and has no ECR credentials, so no pod starts",
				"remove the setting to use the image's own pause image, or name one that needs no credentials")
		}
		return
	}
	if c.copies(spec.ContainerdRoot) {
		return
	}
	root := runtime.Root()
	if root.Own() && path.Clean(cmp.Or(root.Text(), spec.ContainerdRoot)) != spec.ContainerdRoot {
		c.movedRoot(root)
		return
	}
	origins := c.mountsOrRemovals(spec.ContainerdRoot)
	if i := slices.IndexFunc(c.host.Commands, editsRoot); i >= 0 {
		origins = append(origins, c.host.Commands[i].Origin)
	}
	for _, origin := range origins {
		origin.Report(c.f, rule.HiddenPauseImage,
			"this hides or removes the pause image that is cached in "+spec.ContainerdRoot+", so no pod starts",
			useVolumes())
	}
}

// isPrivateECR knows the classic, FIPS and dual-stack host names.
func isPrivateECR(image string) bool {
	return strings.Contains(image, ".dkr.ecr") || strings.Contains(image, ".dkr-ecr")
}

func (c *checker) movedRoot(root *containerd.Setting) {
	// From FormatVersion 2, set-up imports the image for a root that Containerd or a NodeConfig in UserData moves.
	fix := "leave root as it is, and mount the volume at " + spec.ContainerdRoot
	if root.Origin().Route != effective.Indirect {
		if !c.n.Lacks(spec.PauseImport) {
			return
		}
		fix += ", or " + spec.UseFormat2()
	}
	root.Origin().Report(c.f, rule.HiddenPauseImage,
		"the image's pause image is only in "+spec.ContainerdRoot+", so with another root no pod starts", fix)
}

// editsRoot finds a sed that puts another folder in place of containerd's root.
func editsRoot(command effective.Command) bool {
	if !effective.EditsInPlace(command.Step) || !command.Has("/etc/containerd/config.toml") {
		return false
	}
	return slices.ContainsFunc(command.Words, func(word string) bool {
		// The expression is s#old#new#, with a separator of the user's choice.
		if len(word) < 2 || word[0] != 's' {
			return false
		}
		old, replacement, _ := strings.Cut(strings.ReplaceAll(word[2:], `\`+word[1:2], "\x00"), word[1:2])
		namesRoot := func(text string) bool {
			text = strings.ReplaceAll(text, "\x00", word[1:2])
			return strings.HasSuffix(strings.TrimRight(text, `"'g`+word[1:2]), spec.ContainerdRoot)
		}
		return namesRoot(old) && !namesRoot(replacement)
	})
}

func useVolumes() string {
	return report.Marked("mount the disk with {Volumes} or {InstanceStore}, which keep the folder's content")
}

func loadsImage(command effective.Command) bool {
	mayBePause := func(word string) bool { return strings.Contains(word, "pause") || !shell.Known(word) }
	loads := command.Is("ctr", "nerdctl", "crictl") && command.Has("import", "load", "pull")
	return command.Is("cache-pause-container") || loads && slices.ContainsFunc(command.Words, mayBePause)
}

// hiddenKubeconfig reports what covers the kubeconfig, which is in the kubelet's folder before any script runs.
func (c *checker) hiddenKubeconfig() {
	_, written := c.host.File(spec.KubeletRoot + "/kubeconfig")
	if written || !c.onImage(spec.AL2023, spec.AL2) || c.copies(spec.KubeletRoot) {
		return
	}
	for _, origin := range c.mountsOrRemovals(spec.KubeletRoot) {
		origin.Report(c.f, rule.HiddenKubeconfig,
			"this hides or removes the kubeconfig in "+spec.KubeletRoot+", so the kubelet does not start",
			useVolumes())
	}
}

// mountsOrRemovals finds the first thing that mounts over a folder, or empties it. Volumes keeps what a folder holds.
func (c *checker) mountsOrRemovals(folder string) []effective.Origin {
	for _, mount := range c.host.Mounts {
		if mount.Route != effective.Property && holds(mount.Path, folder) {
			return []effective.Origin{mount.Origin}
		}
	}
	for _, command := range c.host.Commands {
		if command.Is("rm", "mv") && command.Origin.Stage.BeforeJoin() && takes(command, folder) {
			return []effective.Origin{command.Origin}
		}
	}
	return nil
}

// copies reports whether a script takes a folder's content elsewhere, as one does before it mounts over the folder.
func (c *checker) copies(folder string) bool {
	return slices.ContainsFunc(c.host.Commands, func(command effective.Command) bool {
		operands := command.Operands()
		if command.Is("mv") && len(operands) == 2 && strings.HasPrefix(command.Resolve(operands[1]), folder+".") {
			return false // only put aside, as in containerd.old
		}
		// A script's own variable may name the folder, but then it copies a whole tree.
		unsure := slices.ContainsFunc(operands, func(word string) bool { return !shell.Known(word) }) &&
			(!command.Is("cp") || command.Has("-a", "-r", "-R", "-rp", "-pr", "-ar", "-av"))
		return command.Is("cp", "mv", "rsync", "tar") && (takes(command, folder) || unsure || fills(command, folder))
	})
}

// takes reports whether an operand is the folder, one above it, or all that is in it.
func takes(command effective.Command, folder string) bool {
	return slices.ContainsFunc(command.Operands(), func(word string) bool {
		name := strings.TrimSuffix(command.Resolve(word), "/*")
		return name != "/" && holds(name, folder)
	})
}

func fills(command effective.Command, folder string) bool {
	return slices.ContainsFunc(command.Operands(), func(word string) bool { return holds(folder, command.Resolve(word)) })
}

func holds(outer, inner string) bool {
	return outer != "" && spec.Volume{Path: outer}.Holds(inner)
}
