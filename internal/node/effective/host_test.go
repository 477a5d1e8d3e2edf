package effective_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/format/shell"
	"github.com/nodeuserdata/nodeuserdata/internal/format/tree"
	"github.com/nodeuserdata/nodeuserdata/internal/node/effective"
	"github.com/nodeuserdata/nodeuserdata/internal/node/spec"
)

// describe gives one line for each thing that the host has.
func describe(t *testing.T, properties string) []string {
	t.Helper()
	if !strings.Contains(properties, "AmiFamily") {
		properties = "AmiFamily: AL2023\n" + properties
	}
	root, findings := tree.Parse("", []byte("Cluster: {Name: demo}\n"+properties))
	n, decoded := spec.Decode(root)
	if findings.HasErrors() || decoded.Blocked() {
		t.Fatal(findings, decoded)
	}
	h := effective.Read(n)
	var lines []string
	add := func(o effective.Origin, format string, values ...any) {
		stage := [...]string{"every boot", "parts", "set-up", "after", "unscheduled"}[o.Stage]
		line := fmt.Sprintf("%s (%s) %s", o.At, stage, o.Locate(report.Finding{Message: fmt.Sprintf(format, values...)}).Message)
		lines = append(lines, strings.ReplaceAll(line, shell.Unknown, "?"))
	}
	for _, file := range h.Files {
		add(file.Origin, "file %s holds %s", file.Path, strings.TrimSpace(file.Content))
	}
	for _, c := range h.Commands {
		add(c.Origin, "runs %s", strings.Join(c.Words, " "))
	}
	for _, m := range h.Mounts {
		add(m.Origin, "mounts %s", m.Path)
	}
	for _, s := range h.Swaps {
		add(s.Origin, "swaps to %s", s.Device)
	}
	for _, s := range h.Sysctls {
		if !s.Replaced {
			add(s.Origin, "sets %s=%s", s.Key, s.Value)
		}
	}
	for _, c := range h.NodeConfigs {
		add(c.Origin, "is a %s", effective.Text(c.Root.Get("kind")))
	}
	return lines
}

func TestRead(t *testing.T) {
	for name, row := range map[string]struct{ properties, want string }{
		"a typed file": {`Files: [{Path: /a, ContentBase64: aGk=}]`, "Files[0].ContentBase64 (set-up) file /a holds hi"},
		"write_files": {
			`UserData: "#cloud-config\nwrite_files: [{path: /a, encoding: b64, content: aGk=}]"`,
			"UserData.write_files[0] (parts) file /a holds hi",
		},
		"appends are joined": {
			`BeforeJoin: "printf a >/a\necho b | sudo tee -a /a"`, "BeforeJoin (set-up) line 1 of the script: file /a holds ab",
		},
		"a copy keeps its origin": {
			"Files: [{Path: /a.conf, Content: a.b=1}]\nBeforeJoin: cp /a.conf /etc/sysctl.d/", "Files[0].Content (set-up) sets a.b=1",
		},
		"an edit makes a file unknown": {
			"Files: [{Path: /a, Content: x}]\nBeforeJoin: sed -i s/x/y/ /a", "BeforeJoin (set-up) line 1 of the script: file /a holds ?",
		},
		"bootcmd": {
			`UserData: "#cloud-config\nbootcmd: [[touch, a b]]"`, "UserData.bootcmd (every boot) line 1 of the script: runs touch a b",
		},
		"a template": {
			`UserData: "## template: jinja\n#cloud-config\nruncmd:\n- touch {{ v1.region }}"`,
			"UserData.runcmd (parts) line 1 of the script: runs touch ?",
		},
		"a cloud-config archive": {
			`UserData: "#cloud-config-archive\n- {content: \"#!/bin/sh\\ndate\"}"`, "UserData (parts) line 2 of the script: runs date",
		},
		"a file that a script runs": {
			"Files: [{Path: /usr/local/bin/a, Content: date}]\nAfterJoin: a", "Files[0].Content (after) line 1 of the script: runs date",
		},
		"a started unit": {
			`Units: [{Name: a.service, Command: start, Content: "[Service]\nExecStart=-/bin/sh -c 'date -u'"}]`,
			"Units[0].Content (set-up) runs date -u",
		},
		"a unit after the kubelet": {
			`Units: [{Name: a.service, Command: start, Content: "[Unit]\nAfter=kubelet.service\n[Service]\nExecStart=date"}]`,
			"Units[0].Content (after) runs date",
		},
		"a unit that nothing starts": {
			`Units: [{Name: a.service, Content: "[Service]\nExecStart=date"}]`, "Units[0].Content (unscheduled) runs date",
		},
		"swap":   {`UserData: "#cloud-config\nswap: {size: 1G}"`, "UserData.swap (parts) swaps to /swap.img"},
		"mounts": {`UserData: "#cloud-config\nmounts: [[xvdb, /data]]"`, "UserData.mounts[0] (parts) mounts /data"},
		"fstab": {
			`BeforeJoin: echo "/dev/xvdb none swap sw 0 0" >>/etc/fstab`, "BeforeJoin (set-up) line 1 of the script: swaps to /dev/xvdb",
		},
		"power_state": {
			"AmiFamily: Ubuntu\nUserData: \"#cloud-config\\npower_state: {mode: reboot}\"", "UserData.power_state (after) runs shutdown -r now",
		},
		"the last value of a parameter": {
			"Sysctl: {a.b: '1'}\nBeforeJoin: echo 2 >/proc/sys/a/b", "BeforeJoin (set-up) line 1 of the script: sets a.b=2",
		},
		"nodeadm's folder": {
			`Files: [{Path: /etc/eks/nodeadm.d/a.yaml, Content: "kind: NodeConfig"}]`, "Files[0].Content (set-up) is a NodeConfig",
		},
		"Bottlerocket's settings": {
			"AmiFamily: Bottlerocket\nUserData: 'settings.kernel.sysctl.\"a.b\" = \"1\"'",
			`UserData.settings.kernel.sysctl["a.b"] (parts) sets a.b=1`,
		},
		"a file that PowerShell runs": {
			"AmiFamily: Windows\nFiles: [{Path: 'C:\\A.ps1', Content: Get-Date}]\nBeforeJoin: '& \"c:\\a.ps1\"'",
			"Files[0].Content (set-up) line 1 of the script: runs get-date",
		},
	} {
		t.Run(name, func(t *testing.T) {
			if got := describe(t, row.properties); !slices.Contains(got, row.want) {
				t.Errorf("no %q in:\n%s", row.want, strings.Join(got, "\n"))
			}
		})
	}
}
