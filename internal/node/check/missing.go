package check

import (
	"path"
	"slices"
	"strings"

	"github.com/nodeuserdata/nodeuserdata/internal/format/rule"
	"github.com/nodeuserdata/nodeuserdata/internal/node/effective"
	"github.com/nodeuserdata/nodeuserdata/internal/node/spec"
)

// missingOnImage reports the files, programs and units that belong to another family's image.
func (c *checker) missingOnImage() {
	paths, programs := c.missingPaths(), c.missingPrograms()
	// The user may point the kubelet at a file that the image does not read.
	isFlagValue := map[string]bool{}
	for _, flag := range c.n.Kubelet.Flags {
		isFlagValue[flag[strings.IndexByte(flag, '=')+1:]] = true
	}
	for _, write := range c.host.Writes {
		name := within(paths, write.Path)
		if name != "" && !write.Maybe && !c.isEditedOnly(write.Path) && !isFlagValue[write.Path] {
			write.Report(c.f, rule.MissingOnImage, "nothing on "+c.imageName()+" reads "+name, paths[name])
		}
	}
	for _, file := range c.host.Files {
		delete(programs, path.Base(file.Path))
	}
	for _, command := range c.host.Commands {
		// What a script installs, or looks for before it uses it, is its own affair.
		if command.Has("install", "-v") || command.Is("which", "type", "hash") {
			for _, word := range command.Operands() {
				delete(programs, word)
			}
		}
		if !command.Origin.Maybe && command.Origin.Stage != effective.Unscheduled {
			c.missingInCommand(command, paths, programs)
		}
	}
	c.missingUnits()
}

func (c *checker) missingInCommand(command effective.Command, paths, programs map[string]string) {
	reportMissing := func(what, fix string) {
		command.Origin.Report(c.f, rule.MissingOnImage, c.imageName()+" has no "+what+", so this command fails", fix)
	}
	if fix := programs[command.Program()]; fix != "" {
		reportMissing(command.Program(), fix)
	}
	for _, request := range effective.Requests(command.Step) {
		isDocker := request.Unit == "docker.service" && programs["docker"] != ""
		switch isTyped := command.Origin.Line == 0 && command.Origin.Route == effective.Property; {
		case !request.Starts() && request.Verb != "enable":
		case isDocker:
			reportMissing(request.Unit, programs["docker"])
		case c.lacksUnit(request.Unit) && !isTyped:
			reportMissing(request.Unit, "the kubelet's unit there is "+c.n.KubeletUnit())
		}
	}
	if command.Is("test", "[", "ls", "stat", "echo", "printf", "rm", "mkdir", "touch", "tee", "install") {
		return
	}
	edits := effective.EditsInPlace(command.Step)
	for _, word := range append(slices.Clip(command.Words), command.Reads) {
		name := command.Resolve(word)
		_, written := c.host.File(name)
		switch {
		case paths[name] == "" || written && !c.isEditedOnly(name):
		case name != bootstrapScript || c.n.Hybrid != nil:
			reportMissing(name, paths[name])
		case edits: // AL2023 keeps a stub of it
			command.Origin.Report(c.f, rule.MissingOnImage,
				"nothing on AL2023 runs "+name+", so this edit does nothing", paths[name])
		}
	}
}

// isEditedOnly reports whether a file is only ever written with content that a script works out, as from its own.
func (c *checker) isEditedOnly(name string) bool {
	file, _ := c.host.File(name)
	return file.Line > 0 && !file.Known()
}

// within finds the entry for a path or for its folder.
func within(paths map[string]string, name string) string {
	for _, candidate := range []string{name, path.Dir(name)} {
		if paths[candidate] != "" {
			return candidate
		}
	}
	return ""
}

// missingUnits reports drop-ins for a kubelet unit that the image does not have, and units that name it.
func (c *checker) missingUnits() {
	const absent, cause = "kubelet.service", "Ubuntu's image runs the kubelet from a snap, and has no kubelet.service"
	if !c.lacksUnit(absent) {
		return
	}
	fix := "write " + c.n.KubeletUnit()
	for _, unit := range c.host.Units {
		for _, file := range unit.Files {
			switch {
			case unit.Name == absent && file.DropIn && !isTypedUnit(file.File):
				file.Report(c.f, rule.UnitNotOnImage, cause, fix)
			case unit.Name != absent && strings.Contains(file.Content, absent):
				file.At = entry(file.At)
				file.Report(c.f, rule.MissingOnImage, cause, fix)
			}
		}
	}
}

func (c *checker) lacksUnit(name string) bool {
	if unit := c.host.Unit(name); unit != nil && len(unit.Files) > 0 && !unit.Files[0].DropIn {
		return false
	}
	return name == "kubelet.service" && c.onImage(spec.Ubuntu)
}
