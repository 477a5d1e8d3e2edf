// Package unitfile reads the syntax of systemd's unit files.
package unitfile

import "strings"

// Setting is one Key=value of a unit file. Line is the last line that it takes.
type Setting struct {
	Section, Key, Value string
	Line                int
}

// File is a unit file or a drop-in.
type File struct {
	Sections []string
	Settings []Setting
	// Stray is the number of the first line that systemd would skip as invalid, or 0 if there is none.
	Stray int
}

// Parse joins continued lines and leaves comments out, as systemd does.
func Parse(text string) File {
	var file File
	var section string
	var pending []string
	for i, line := range strings.Split(text, "\n") {
		line = strings.TrimSpace(line)
		if line != "" && (line[0] == '#' || line[0] == ';') {
			continue
		}
		if start, continues := strings.CutSuffix(line, `\`); continues {
			pending = append(pending, start)
			continue
		}
		line, pending = strings.Join(append(pending, line), " "), nil
		key, value, assigns := strings.Cut(line, "=")
		switch {
		case line == "":
		case line[0] == '[' && line[len(line)-1] == ']':
			section = line[1 : len(line)-1]
			file.Sections = append(file.Sections, section)
		case assigns && len(file.Sections) > 0:
			file.Settings = append(file.Settings, Setting{section, strings.TrimSpace(key), strings.TrimSpace(value), i + 1})
		case file.Stray == 0:
			file.Stray = i + 1
		}
	}
	return file
}

// Word is one word of a command line.
type Word struct {
	Text   string
	Quoted bool
}

// Command splits the value of an Exec setting into words, without the prefixes such as - that say how to run it.
func Command(value string) []Word {
	var words []Word
	var text strings.Builder
	var quote rune
	quoted, escaped := false, false
	for _, r := range strings.TrimLeft(value, "-@:+!") + " " {
		switch {
		case escaped && r == 'n':
			text.WriteByte('\n')
		case escaped:
			text.WriteRune(r)
		case r == '\\':
			quoted = true
		case quote != 0 && r == quote:
			quote = 0
		case quote == 0 && (r == '"' || r == '\''):
			quote, quoted = r, true
		case quote != 0 || r != ' ' && r != '\t':
			text.WriteRune(r)
		case text.Len() > 0 || quoted:
			words = append(words, Word{text.String(), quoted})
			text.Reset()
			quoted = false
		}
		escaped = !escaped && r == '\\'
	}
	return words
}
