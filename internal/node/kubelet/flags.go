package kubelet

import (
	"strings"
	"unicode"

	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
)

// flag is one --name=value.
type flag struct {
	name, value string
	// written is the value before it was given the kubelet's spelling.
	written string
	// bare marks an unknown flag that came without a value.
	bare bool
	at   report.Path
	// field is the configuration field that the flag sets, and setting its typed value. Both may be absent.
	field   string
	setting any
}

func (fl flag) String() string {
	if fl.bare {
		return "--" + fl.name
	}
	return "--" + fl.name + "=" + fl.value
}

// parseFlags reads --name=value, --name followed by its value, and a bare switch.
// Messages do not quote the words, since a flag can hold a secret.
func parseFlags(words []string, at func(i int) report.Path, version Version, f *report.Findings) []flag {
	var flags []flag
	for i := 0; i < len(words); i++ {
		name, value, hasValue := strings.Cut(longForm(strings.TrimSpace(words[i])), "=")
		name, dashed := strings.CutPrefix(strings.ReplaceAll(name, "_", "-"), "--")
		if !dashed || !isWord(name, "-.") {
			f.Error(at(i), "this is not one flag",
				"write each flag as its own list item, as --name=value, with no spaces or quotes")
			continue
		}
		version.check(knownFlags, "kubelet flag", name, at(i), f)
		known := find(knownFlags, name)
		switch {
		case hasValue:
		case i+1 < len(words) && isValueOf(known, words[i+1]):
			i++
			value = words[i]
		case known == nil:
			flags = append(flags, flag{name: name, bare: true, at: at(i)})
			continue
		case known.boolean:
			value = "true"
		default:
			f.Error(at(i), "--"+name+" needs a value", "write --"+name+"=value")
			continue
		}
		if problem := unsafeIn(value); problem != "" {
			f.Error(at(i), "the value of --"+name+" holds "+problem+", which cannot pass through systemd to the kubelet",
				report.Marked("write one flag per list item, without quotes, or set the value in {Kubelet.Config}"))
			continue
		}
		flags = append(flags, flag{name: name, value: value, written: value, at: at(i)}.typed(known, f))
	}
	return flags
}

// longForm spells out -v, the kubelet's one short flag.
func longForm(word string) string {
	switch level, short := strings.CutPrefix(word, "-v"); {
	case short && level == "":
		return "--v"
	case short && isInteger(strings.TrimPrefix(level, "=")):
		return "--v=" + strings.TrimPrefix(level, "=")
	}
	return word
}

func isValueOf(known *option, word string) bool {
	return !strings.HasPrefix(word, "-") || isInteger(word) && (known == nil || !known.boolean)
}

// unsafeIn names what systemd would split or strip. Neither nodeadm nor bootstrap.sh escapes the flags it pastes into a unit.
func unsafeIn(value string) string {
	switch {
	case strings.ContainsFunc(value, unicode.IsSpace):
		return "white space"
	case strings.ContainsAny(value, `"'`):
		return "a quote"
	case strings.Contains(value, `\`):
		return "a backslash"
	case strings.ContainsFunc(value, unicode.IsControl):
		return "a control character"
	}
	return ""
}

// hasSpecifier finds %H, %% and their kin, which systemd expands in the Environment= line that bootstrap.sh writes.
func hasSpecifier(value string) bool {
	for i := 1; i < len(value); i++ {
		if value[i-1] == '%' && (value[i] == '%' || isAlphanumeric(rune(value[i]))) {
			return true
		}
	}
	return false
}

// SplitFlags splits a command line at white space outside quotes and drops the quotes,
// as systemd does with the flags of a NodeConfig or of --kubelet-extra-args.
// A quote that is never closed stays in its word, where Unite refuses it.
func SplitFlags(line string) []string {
	var words []string
	var word strings.Builder
	var quote rune
	for _, r := range line + " " {
		switch {
		case quote == 0 && (r == '"' || r == '\''):
			quote = r
		case quote != 0 && r == quote:
			quote = 0
		case quote != 0 || !unicode.IsSpace(r):
			word.WriteRune(r)
		case word.Len() > 0:
			words = append(words, word.String())
			word.Reset()
		}
	}
	if quote != 0 {
		words = append(words, strings.TrimSpace(word.String())+string(quote))
	}
	return words
}
