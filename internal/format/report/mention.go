package report

import "strings"

// mentionMark stands on both sides of a mention. It is an ASCII separator, which Quote escapes in users' text.
const mentionMark = "\x1f"

// Mention marks a path in a message or a fix. The path is printed unchanged, unless Respelled replaces it with the
// name used in the user's own file or props.
func Mention(path Path) string {
	return mentionMark + string(path) + mentionMark
}

// Marked makes a Mention of each path in braces, as in "use {Labels} or {Taints}". Never pass it a user's text.
func Marked(text string) string {
	return braces.Replace(text)
}

var braces = strings.NewReplacer("{", mentionMark, "}", mentionMark)

// Plain returns a text without the marks of its mentions.
func Plain(text string) string {
	return strings.ReplaceAll(text, mentionMark, "")
}

// Mentions holds a finding's message and fix with their Mention marks. A text with no marks is empty here.
type Mentions struct {
	Message, Fix string
}

// withoutMarks moves the marked texts to Mentions, and leaves plain ones for the reader.
func (f Finding) withoutMarks() Finding {
	if strings.Contains(f.Message, mentionMark) {
		f.Mentions.Message, f.Message = f.Message, Plain(f.Message)
	}
	if strings.Contains(f.Fix, mentionMark) {
		f.Mentions.Fix, f.Fix = f.Fix, Plain(f.Fix)
	}
	return f
}

// Respelled returns the finding with each mentioned path replaced by the result of spell. The new paths are
// mentions too, so a later caller can respell them again.
func (f Finding) Respelled(spell func(Path) Path) Finding {
	f = f.withoutMarks()
	f.Message = respell(f.Message, f.Mentions.Message, spell)
	f.Fix = respell(f.Fix, f.Mentions.Fix, spell)
	f.Mentions = Mentions{}
	return f.withoutMarks()
}

// respell keeps whatever was put before or after the marked text, such as a line number.
func respell(text, marked string, spell func(Path) Path) string {
	pieces := strings.Split(marked, mentionMark)
	for i := 1; i < len(pieces)-1; i += 2 {
		pieces[i] = string(spell(Path(pieces[i])))
	}
	return strings.Replace(text, Plain(marked), strings.Join(pieces, mentionMark), 1)
}
