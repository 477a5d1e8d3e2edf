package shell

import (
	"path"
	"slices"
	"strings"
)

// Unknown is the placeholder for text that is known only when the script runs, such as a command's output.
const Unknown = "\ufffc"

// Known reports whether all of the text is known before the script runs.
func Known(text string) bool {
	return !strings.Contains(text, Unknown)
}

// Step is one command that a script runs.
type Step struct {
	Line int
	// Words are the program and its arguments, without quotes and without wrappers such as sudo, env and bash.
	Words []string
	// Bare is set only for a simple command at the top level of a script. It holds the words as they are written,
	// from the program on. A word with quotes or an expansion is "".
	Bare []string
	// Dir is the folder that an earlier cd chose, or "" if there was none.
	Dir string
	// Interpreted is set when a shell runs the file, as in `bash file`, so its #! line has no effect.
	Interpreted bool
	// Reads is the file on standard input, or "".
	Reads string
	// Writes are the files that the command writes, with a redirection or with tee.
	Writes []Write
	// Conditional is set when the command may not run.
	Conditional bool
	// Delayed is set when the command runs in the background, after a wait.
	Delayed bool
	// Awaited is set when the script loops until the command succeeds.
	Awaited bool
}

// Write is text that a command puts into a file.
type Write struct {
	Path, Text string
	Append     bool
}

// Program returns the name of the program, without its folder.
func (s Step) Program() string {
	if len(s.Words) == 0 {
		return ""
	}
	return path.Base(s.Words[0])
}

// Is reports whether the step runs one of the programs.
func (s Step) Is(programs ...string) bool {
	return slices.Contains(programs, s.Program())
}

// Has reports whether one of the words is among the arguments.
func (s Step) Has(words ...string) bool {
	return slices.ContainsFunc(s.arguments(), func(word string) bool { return slices.Contains(words, word) })
}

// Operands returns the arguments that are not options. It skips the word after each of the options named.
func (s Step) Operands(withValue ...string) []string {
	var operands []string
	skip := false
	for _, word := range s.arguments() {
		if !skip && !strings.HasPrefix(word, "-") {
			operands = append(operands, word)
		}
		skip = !skip && slices.Contains(withValue, word)
	}
	return operands
}

// Resolve returns the absolute path that a word names, if the script's working folder is known.
func (s Step) Resolve(name string) string {
	if path.IsAbs(name) || strings.HasPrefix(name, Unknown) {
		return path.Clean(name)
	}
	return path.Join(s.Dir, name)
}

func (s Step) arguments() []string {
	return s.Words[min(1, len(s.Words)):]
}
