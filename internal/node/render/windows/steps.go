package windows

import (
	"strings"

	"github.com/nodeuserdata/nodeuserdata/internal/format/mime"
	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/format/shell"
	"github.com/nodeuserdata/nodeuserdata/internal/node/spec"
)

// stepFunction runs a user's script from a file of its own, so that its `exit 0` cannot skip the join and its exit
// code can stop it. The file starts with a byte order mark, without which PowerShell 5.1 reads it as ANSI.
const stepFunction = `function Invoke-Step($t){$p="$env:TEMP/$(New-Guid).ps1";[IO.File]::WriteAllText($p,$t,[Text.Encoding]::UTF8)` + "\n" +
	`$global:LASTEXITCODE=0;try{& $p}finally{del $p};if($LASTEXITCODE){throw "exit code $LASTEXITCODE"}}`

func steps(scripts []string) []string {
	var lines []string
	for _, script := range scripts {
		if script = strings.Trim(script, "\ufeff\n"); strings.TrimSpace(script) != "" {
			lines = append(lines, "Invoke-Step "+quoteText(script))
		}
	}
	return lines
}

// quoteText prefers a here-string, which leaves text with quotes in it as the user wrote it.
func quoteText(text string) string {
	quoted := shell.QuotePowerShell(text)
	if quoted[0] == '\'' && strings.Contains(text, "'") && !strings.Contains(text, "'@") {
		return "@'\n" + text + "\n'@"
	}
	return quoted
}

func checked(n *spec.Node, property report.Path, scripts spec.Scripts, f *report.Findings) []string {
	for i, script := range scripts {
		checkScript(script, n.ScriptPath(property, i), f)
	}
	return scripts
}

func checkScript(script string, at report.Path, f *report.Findings) {
	switch form := mime.Detect(script); form {
	case mime.FormUnknown:
	case mime.FormPowerShell:
		f.Error(at, "this has EC2Launch's tags around it", "remove the tags, and give only the PowerShell")
		return
	case mime.FormBase64:
		f.Error(at, "this is already base64", report.Marked("give the plain text, without Fn::Base64; finished user data belongs in {OverrideBase64}"))
		return
	default:
		// "#Include ..." starts a cloud-init document, but may as well be a comment.
		if form != mime.FormCloudConfig || strings.Contains(script, "#cloud-") {
			f.Error(at, "this is "+string(form)+", which Windows cannot run", report.Marked("write it in PowerShell, or set {AmiFamily} to the family it is for"))
			return
		}
	}
	if err := shell.CheckPowerShell(script); err != nil {
		f.ErrorIn(at, report.Position{Line: report.LineOf(err)},
			"the script has a syntax error: "+err.Error(), "correct it")
	}
}
