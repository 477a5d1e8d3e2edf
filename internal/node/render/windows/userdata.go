package windows

import (
	"slices"
	"strings"

	"github.com/nodeuserdata/nodeuserdata/internal/format/mime"
	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
)

const userDataAt report.Path = "UserData"

// userData is the user's own text, taken apart.
type userData struct {
	scripts []string
	// options are the tags that tell EC2Launch how to run the block.
	options []string
}

// readUserData takes bare PowerShell, or EC2Launch's tags.
func readUserData(text string, f *report.Findings) userData {
	var own userData
	switch {
	case mime.Detect(text) == mime.FormPowerShell:
		own.readTags(text, f)
	case strings.Contains(strings.ToLower(text), "\n<powershell>"):
		f.Error(userDataAt, "there is text before <powershell>, and EC2Launch does not run it", "move it inside the tags")
	case strings.Contains("\n"+text, "\nversion:") && strings.Contains("\n"+text, "\ntasks:"):
		f.Error(userDataAt, "this is a list of EC2Launch v2 tasks, which cannot share user data with a <powershell> block", report.Marked("give the PowerShell itself, or use {AmiFamily} Custom"))
	default:
		own.scripts = []string{text}
	}
	for _, script := range own.scripts {
		checkScript(script, userDataAt, f)
	}
	return own
}

func (u *userData) readTags(text string, f *report.Findings) {
	for text = strings.Trim(text, "\ufeff \t\n"); text != ""; text = strings.TrimSpace(text) {
		tags := [...]string{"powershell", "script", "persist", "detach", "powershellArguments", "runAsLocalSystem"}
		i := slices.IndexFunc(tags[:], func(tag string) bool { return hasPrefixFold(text, "<"+tag+">") })
		if i < 0 {
			f.Error(userDataAt,
				"there is text outside EC2Launch's tags, and EC2Launch does not run it", "move it inside <powershell>")
			return
		}
		body, rest, closed := cutFold(text[len(tags[i])+2:], "</"+tags[i]+">")
		if !closed {
			f.Error(userDataAt, "<"+tags[i]+"> is never closed", "end it with </"+tags[i]+">")
			return
		}
		u.add(tags[i], body, f)
		text = rest
	}
}

func (u *userData) add(tag, body string, f *report.Findings) {
	switch {
	case tag == "powershell":
		u.scripts = append(u.scripts, body)
	case tag == "script":
		f.Error(userDataAt,
			"a <script> batch file runs separately, so its failure cannot stop the node from joining", report.Marked("write the batch file with {Files}, and call it in {BeforeJoin}"))
	case tag == "persist" && !strings.EqualFold(strings.TrimSpace(body), "false"):
		f.Error(userDataAt, "<persist> would run Start-EKSBootstrap.ps1 again at every boot", "remove it, and call Register-ScheduledTask for what must repeat")
	case strings.ContainsFunc(body, func(r rune) bool { return r == '<' || r == '>' || r > '~' }):
		f.Error(userDataAt, "<"+tag+"> contains another tag, or text that is not ASCII", "put only the value inside the tag")
	default:
		u.options = append(u.options, "<"+tag+">"+strings.TrimSpace(body)+"</"+tag+">")
	}
}

func cutFold(text, separator string) (before, after string, found bool) {
	for at := range len(text) {
		if text[at] == separator[0] && hasPrefixFold(text[at:], separator) {
			return text[:at], text[at+len(separator):], true
		}
	}
	return "", "", false
}

func hasPrefixFold(text, prefix string) bool {
	return len(text) >= len(prefix) && strings.EqualFold(text[:len(prefix)], prefix)
}
