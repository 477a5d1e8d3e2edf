package pinpoint_test

import (
	"strings"
	"testing"

	"github.com/nodeuserdata/nodeuserdata/internal/format/tree"
	"github.com/nodeuserdata/nodeuserdata/internal/node/pinpoint"
	"github.com/nodeuserdata/nodeuserdata/internal/node/render"
)

const archive = `UserData: |
Content-Type: multipart/mixed; boundary=B

--B
Content-Type: text/x-shellscript

#!/bin/bash
date
--B
`

func TestAFindingIsOnTheLineThatHoldsItsCause(t *testing.T) {
	const nodeConfig = "apiVersion: node.eks.aws/v1alpha1\nkind: NodeConfig\nspec:\n  kubelet:\n    config:\n      maxPods: 9\n"
	const credentials = "[[settings.container-registry.credentials]]\n"
	// In each text, the lines after the first are indented. want is how the finding's line ends.
	for name, c := range map[string]struct{ family, text, want string }{
		"script":          {"AL2023", "BeforeJoin: |\ndate\n\nreboot\ndate", "reboot"},
		"blank first":     {"AL2023", "BeforeJoin: |\n\n#!/bin/bash\nreboot\ndate", "reboot"},
		"list of scripts": {"AL2023", "BeforeJoin:\n- date\n- |\n  date\n  reboot", "reboot"},
		"syntax":          {"AL2023", "BeforeJoin: |\ndate\necho )\ndate", "echo )"},
		"template":        {"Ubuntu", "UserData: |\n## template: jinja\n#!/bin/bash\nreboot\ndate", "reboot"},
		"PowerShell":      {"Windows", "UserData: |\n<powershell>\nGet-Date\nRestart-Computer\n</powershell>", "Restart-Computer"},
		"runcmd":          {"Ubuntu", "UserData: |\n#cloud-config\nruncmd:\n- |\n  date\n  date\n- reboot\n- date", "- reboot"},
		"block in runcmd": {"Ubuntu", "UserData: |\n#cloud-config\nruncmd:\n- date\n- |\n  date\n  reboot", "reboot"},
		"script part":     {"AL2023", archive + "Content-Type: text/x-shellscript\n\n#!/bin/bash\nreboot\n--B--", "reboot"},
		"NodeConfig part": {
			"AL2023", archive + "Content-Type: application/node.eks.aws\n\n" + nodeConfig + "      memoryManagerPolicy: Static\n--B--",
			"Static",
		},
		"syntax in a part":  {"AL2023", archive + "Content-Type: text/x-shellscript\n\n#!/bin/bash\necho )\n--B--", "echo )"},
		"YAML in a part":    {"AL2023", archive + "Content-Type: text/cloud-config\n\na: 1\nb: c: d\n--B--", "b: c: d"},
		"PowerShell syntax": {"Windows", "BeforeJoin: |\nGet-Date\necho 'a\nGet-Date", "echo 'a"},
		"TOML syntax":       {"Bottlerocket", "UserData: |\n[settings]\nmotd = =", "= ="},
		"containerd syntax": {"AL2023", "Containerd:\nConfig: |\n  version = 2\n  root = =", "= ="},
		"unit":              {"AL2023", "Units:\n- Name: a.service\n  Content: |\n    [Service]\n    ExecStart=/bin/a | b", "| b"},
		"folded in cloud-config": {
			"Ubuntu", "UserData: |\n#cloud-config\ntimezone: UTC\nruncmd:\n- >\n  date # now\n  echo b", "- >",
		},
		"kubelet text": {"AL2023", "Kubelet:\nConfig: |\n  maxPods: 9\n  memoryManagerPolicy: Static", "Static"},
		"TOML key":     {"Bottlerocket", "UserData: |\n# hostname\n[settings]\nmotd = 'a'\nnetwork.hostname = 'A_b'", "'A_b'"},
		"quoted key":   {"Bottlerocket", "UserData: |\n[settings.kernel.sysctl]\n'a.b' = '1'\n'kernel.panic' = '0'", "'0'"},
		"list of tables": {
			"Bottlerocket", "UserData: |\n" + credentials + "registry = 'a'\nauth = 'YTpi'\n" + credentials + "registry = 'b'\nauth = 5", "= 5",
		},
		"quoted text keeps its line": {"AL2023", `BeforeJoin: "date\nreboot\n"`, `reboot\n"`},
		"folded text keeps its line": {"AL2023", "BeforeJoin: >\ndate\n\nreboot", "BeforeJoin: >"},
	} {
		t.Run(name, func(t *testing.T) {
			text := "AmiFamily: " + c.family + "\n" + strings.ReplaceAll(c.text, "\n", "\n  ") + "\nCluster: {Name: prod}\n"
			root, _ := tree.Parse("node.yaml", []byte(text))
			_, findings := render.Prepare(root)
			findings = pinpoint.Findings([]byte(text), root, findings)
			if len(findings) != 1 {
				t.Fatalf("want one finding, got:\n%s", findings)
			}
			if line := strings.Split(text, "\n")[findings[0].Line-1]; !strings.HasSuffix(line, c.want) {
				t.Errorf("%s is on the line %q, want one that ends in %q", findings, line, c.want)
			}
		})
	}
}
