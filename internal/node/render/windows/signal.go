package windows

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/format/rule"
	"github.com/nodeuserdata/nodeuserdata/internal/format/shell"
	"github.com/nodeuserdata/nodeuserdata/internal/node/spec"
)

// signalled runs lines, waits for the node, and tells whoever waits how it went, whatever went wrong.
func signalled(n *spec.Node, lines []string) []string {
	// cfn-signal would default to us-east-1.
	region := "(Get-EC2InstanceMetadata -Category Region).SystemName"
	if name := cmp.Or(n.Signal.Region, n.Cluster.Region); name != "" {
		region = shell.QuotePowerShell(name)
	}
	start, expired := timer(n)
	head := []string{"$cfnCode=1;" + start + ";$cfnRegion=" + region}
	body := slices.Concat(lines, awaitNode(n, expired))
	var last []string
	if n.Signal.ToStack() {
		last = append(last, `& "$env:ProgramFiles\Amazon\cfn-bootstrap\cfn-signal.exe" -e $cfnCode --region $cfnRegion`+
			" --stack "+shell.QuotePowerShell(n.Signal.Stack)+" --resource "+shell.QuotePowerShell(n.Signal.Resource))
	}
	// A failure is signalled before ABANDON ends the instance, and success only once the hook is complete.
	if hook := n.Signal.LaunchHook; hook != "" {
		head = append(head, releaseFunction(hook)...)
		body = append(body, "Complete-Launch CONTINUE")
		last = append(last, "if($cfnCode){try{Complete-Launch ABANDON}catch{Write-Warning $_}}")
	}
	return slices.Concat(head, []string{"try{"}, reported(n, body), []string{"$cfnCode=0", "}finally{" + strings.Join(last, "\n") + "}"})
}

// timer returns the statement that starts Signal.Timeout, and the condition that is true once it has passed.
func timer(n *spec.Node) (start, expired string) {
	seconds := n.Signal.Seconds()
	if n.Uses(spec.SteadyClock) {
		return "$cfnTime=[Diagnostics.Stopwatch]::StartNew()", fmt.Sprintf("$cfnTime.Elapsed.TotalSeconds -gt %d", seconds)
	}
	return fmt.Sprintf("$cfnEnd=(Get-Date).AddSeconds(%d)", seconds), "(Get-Date) -gt $cfnEnd"
}

// warnOfTimeZone reports each script that sets the time zone while format 1's deadline, a local time, is running.
func warnOfTimeZone(n *spec.Node, userData []string, f *report.Findings) {
	if n.Signal == nil || !n.Lacks(spec.SteadyClock) {
		return
	}
	check := func(script string, at report.Path) {
		if setsTimeZone(script) {
			f.Report(rule.TimeZoneMovesTimeout, at,
				report.Marked("this changes the time zone, which shifts {Signal}'s timeout: east of UTC, a healthy node signals failure"),
				spec.UseFormat2())
		}
	}
	check(strings.Join(userData, "\n"), "UserData")
	for property, scripts := range map[report.Path]spec.Scripts{"BeforeJoin": n.BeforeJoin, "AfterJoin": n.AfterJoin} {
		for i, script := range scripts {
			check(script, n.ScriptPath(property, i))
		}
	}
}

// setsTimeZone passes over a change to UTC, which is the image's own zone.
func setsTimeZone(script string) bool {
	for line := range strings.Lines(strings.ToLower(script)) {
		code, _, _ := strings.Cut(line, "#")
		words := strings.FieldsFunc(code, func(r rune) bool { return strings.ContainsRune(" \t\n;'\"&(){}", r) })
		sets := slices.Contains(words, "set-timezone") || strings.Contains(code, "tzutil") && slices.Contains(words, "/s")
		if sets && !slices.Contains(words, "utc") {
			return true
		}
	}
	return false
}

// awaitNode reads the node's own object with the kubelet's name and credentials. The image is not known to have
// kubectl, but Windows has curl.exe.
func awaitNode(n *spec.Node, expired string) []string {
	state, pattern := "Ready", `"type":\s*"Ready",\s*"status":\s*"True"`
	if n.Signal.When == spec.WhenRegistered {
		state, pattern = "registered", `"kind":\s*"Node"`
	}
	return []string{
		`$node=(Get-ItemProperty HKLM:\SYSTEM\CurrentControlSet\Services\kubelet).ImagePath -replace '.*--hostname-override\W+([\w.-]+).*','$1'`,
		"for(){",
		`$token=& "$env:ProgramFiles\Amazon\EKS\aws-iam-authenticator.exe" token --token-only --region $cfnRegion -i ` + shell.QuotePowerShell(n.Cluster.Name),
		`if((curl.exe -fsm10 --ssl-no-revoke --cacert "$env:ProgramData\Amazon\EKS\cluster_ca.crt" -H "Authorization: Bearer $token" (` +
			shell.QuotePowerShell(n.Cluster.Endpoint+"/api/v1/nodes/") + "+$node)) -join '' -match '" + pattern + "'){break}",
		"if(" + expired + "){throw 'the node is not " + state + "'}",
		"Start-Sleep 5}",
	}
}
