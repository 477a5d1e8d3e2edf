package effective

import (
	"path"
	"slices"
	"strings"

	"github.com/nodeuserdata/nodeuserdata/internal/format/shell"
)

// File is a file on the host, or one write to it. A Windows path is in lower case, with / between its names.
type File struct {
	Origin
	Path    string
	Content string
	// Append is true if Content is added to the end of the file.
	Append bool
	// Edit is true if a command changed the file in place, so its content is not known.
	Edit bool
	// Pieces lists the writes that make up the content. It is set only in Host.Files.
	Pieces []File
	// Replaces is the earlier write that this one overwrites. It is set only in Host.Writes.
	Replaces *File
}

// Known reports whether all of Content is known.
func (f File) Known() bool {
	return shell.Known(f.Content)
}

func (r *reader) write(file File) {
	if key, isKernel := strings.CutPrefix(file.Path, "/proc/sys/"); isKernel {
		r.sysctl(file.Origin, key, file.Content)
		return
	}
	if !shell.Known(file.Path) {
		return
	}
	earlier := r.files[file.Path]
	delete(r.denied, file.Path)
	if !file.Append && len(earlier) > 0 {
		file.Replaces, earlier = &earlier[0], nil
	}
	r.files[file.Path] = append(earlier, file)
	r.host.Writes = append(r.host.Writes, file)
	r.noteUnitFile(file)
	if file.Path == "/etc/fstab" {
		for line := range strings.Lines(file.Content) {
			r.fstabEntry(strings.Fields(line), file.by(Indirect))
		}
	}
}

func joined(pieces []File) File {
	file := pieces[0]
	var content strings.Builder
	for _, piece := range pieces {
		content.WriteString(piece.Content)
	}
	file.Content, file.Pieces, file.Replaces = content.String(), pieces, nil
	return file
}

// fileCommand follows the commands that copy, change or remove a file.
func (r *reader) fileCommand(step shell.Step, origin Origin) {
	switch step.Program() {
	case "cp", "mv", "install", "ln":
		if operands := step.Operands("-m", "-o", "-g"); len(operands) == 2 && operands[0] != "/dev/stdin" {
			r.copyFile(step.Resolve(operands[0]), step.Resolve(operands[1]), step.Is("mv"), origin)
		}
	case "chmod", "find", "xargs", "setfacl":
		clear(r.denied) // whichever files it names, and whichever mode
	case "rm":
		for _, name := range step.Operands() {
			delete(r.files, step.Resolve(name))
		}
	case "sed":
		if EditsInPlace(step) {
			r.edit(step, origin)
		}
	case "curl", "wget":
		i := slices.IndexFunc(step.Words, func(word string) bool {
			return word == "--output" || word == "-O" && step.Is("wget") ||
				step.Is("curl") && strings.HasPrefix(word, "-") && strings.HasSuffix(word, "o")
		})
		if i >= 0 && i+1 < len(step.Words) {
			r.write(File{Origin: origin, Path: step.Resolve(step.Words[i+1]), Content: shell.Unknown})
		}
	}
}

func (r *reader) edit(step shell.Step, origin Origin) {
	for _, operand := range step.Operands() {
		if name := step.Resolve(operand); r.files[name] != nil {
			r.write(File{Origin: origin, Path: name, Content: shell.Unknown, Edit: true})
		}
	}
}

// EditsInPlace reports whether the step is sed -i.
func EditsInPlace(step shell.Step) bool {
	return step.Is("sed") && slices.ContainsFunc(step.Words, func(word string) bool {
		return strings.HasPrefix(word, "--in-place") || strings.HasPrefix(strings.TrimLeft(word, "-Ern"), "i") && word[0] == '-'
	})
}

// copyFile keeps the origin of a known text, which is where the user would correct it.
func (r *reader) copyFile(from, to string, moves bool, origin Origin) {
	copied := File{Origin: origin, Path: to, Content: shell.Unknown}
	if pieces := r.files[from]; pieces != nil && r.budget >= 0 {
		source := joined(pieces)
		if r.spend(len(source.Content)+len(pieces)) && !source.Append {
			copied.Origin, copied.Content = source.by(Indirect).during(origin.Stage), source.Content
			copied.Maybe = copied.Maybe || origin.Maybe
		}
		// A name with no extension, or one such as sysctl.d, is taken for a folder.
		if path.Ext(to) == ".d" || path.Ext(to) == "" && path.Ext(from) != "" && !strings.HasSuffix(path.Dir(to), "bin") {
			copied.Path = path.Join(to, path.Base(from))
		}
	}
	if moves {
		delete(r.files, from)
	}
	r.write(copied)
}
