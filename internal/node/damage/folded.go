// Package damage detects common mistakes in text: lines that YAML folded into one, base64 or a path instead of
// content, and an invalid port. Its messages never quote the text, because it may contain a secret.
package damage

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/nodeuserdata/nodeuserdata/internal/format/tree"
)

// FoldedFix is the fix for a text whose lines YAML has joined.
const FoldedFix = "use YAML's | style, which keeps line breaks"

// Folded describes how lost line breaks have broken a text, or returns "". Folding does not break one long command,
// or prose.
func Folded(n *tree.Node) string {
	if isOneComment(n.Text) {
		return "the whole text is one comment, probably because YAML's > joined its lines"
	}
	if n.Unfolded == "" || len(n.Unfolded) != len(n.Text) {
		return ""
	}
	lines := strings.Split(n.Unfolded, "\n")
	end := -1
	for i, line := range lines[:len(lines)-1] {
		end += len(line) + 1
		if n.Text[end] == '\n' {
			continue
		}
		before, after := strings.TrimSpace(line), strings.TrimSpace(lines[i+1])
		switch {
		case i == 0 && strings.HasPrefix(before, "#!"):
			return "" // Shebang has more to say
		case hasComment(before) && !strings.HasPrefix(after, "#"):
			return fmt.Sprintf("YAML has joined line %d of the text to the comment before it", i+2)
		case areApart(before, after):
			return fmt.Sprintf("YAML has joined line %d of the text to the line before it", i+2)
		}
	}
	return ""
}

// isOneComment needs no knowledge of the YAML, so it also works on what a template's !Sub or a JSON file gives.
func isOneComment(text string) bool {
	text = strings.TrimSpace(text)
	if !strings.HasPrefix(text, "#") || strings.HasPrefix(text, "#!") || strings.Contains(text, "\n") {
		return false
	}
	if strings.HasPrefix(text, "#cloud-") || strings.HasPrefix(text, "## template:") {
		return strings.Contains(strings.TrimPrefix(text, "## template:"), ":") || strings.Contains(text, "#!")
	}
	_, afterTable, _ := strings.Cut(text, "]")
	if strings.Contains(afterTable, "=") || strings.Contains(text, `\n`) {
		return true
	}
	// Words and then a command or a setting. One that is only commented out has no words before it.
	words := strings.Fields(strings.TrimLeft(text, "# "))
	for i := 1; i+1 < len(words); i++ {
		installs := slices.Contains([]string{"dnf", "yum", "apt-get", "systemctl", "sysctl", "mkdir"}, words[i])
		if installs && words[i-1] != "sudo" && isArgument(words[i+1]) || i > 1 && words[i] == "=" {
			return true
		}
	}
	return false
}

func isArgument(word string) bool {
	return word[0] == '-' || slices.Contains([]string{"install", "update", "enable", "start", "restart"}, word)
}

func hasComment(line string) bool {
	return strings.HasPrefix(line, "#") || strings.Contains(line, " # ") && !strings.ContainsAny(line, `"'`)
}

// areApart reports whether two lines are each a statement of their own.
func areApart(before, after string) bool {
	words := strings.Fields(before)
	if len(words) == 0 || after == "" {
		return false
	}
	last := words[len(words)-1]
	continues := strings.ContainsAny(last[len(last)-1:], `;&|,{([`) ||
		slices.Contains([]string{"then", "do", "else", "sudo", "env", "exec", "xargs", "--", "-c"}, last)
	switch {
	case strings.HasSuffix(last, `\`), strings.HasPrefix(before, "-----BEGIN"):
		return true
	case continues:
		return false
	case isSetting(after):
		return isSetting(before)
	}
	// NAME=value may be meant for the command that follows.
	return isCommand(after) && (len(words) > 1 || !strings.Contains(before, "="))
}

// isSetting recognises [table], key=value, key = value and key: value.
func isSetting(line string) bool {
	if line[0] == '[' && line[len(line)-1] == ']' {
		return true
	}
	end := strings.IndexAny(line, "=:")
	if end < 1 || line[0] == '-' || strings.ContainsAny(strings.TrimSpace(line[:end]), " \t") {
		return false
	}
	return line[end] == '=' || end+1 == len(line) || line[end+1] == ' '
}

func isCommand(line string) bool {
	words := strings.Fields(line)
	verb, noun, _ := strings.Cut(words[0], "-")
	if len(verb) > 1 && noun != "" && unicode.IsUpper(rune(verb[0])) && unicode.IsUpper(rune(noun[0])) {
		return true // a PowerShell cmdlet
	}
	const commands = " apt apt-get cat cd chmod chown cp dnf echo export ln mkdir modprobe mount mv reboot rm set " +
		"sleep snap swapoff sysctl systemctl touch yum "
	// These are also the names of packages, which a long install command may list on a line of their own.
	const packages = " aws curl git pip sed sudo tar unzip wget "
	name := " " + words[0] + " "
	hasOption := strings.Contains(line, " -") || strings.Contains(line, "/")
	return strings.Contains(commands, name) || strings.Contains(packages, name) && hasOption
}
