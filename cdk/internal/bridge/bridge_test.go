package bridge

import (
	"strings"
	"testing"
)

func node(family, props string) string {
	return `{"userData": {"properties": {"amiFamily": "` + family + `", "cluster": {"name": "prod"}, ` + props + `}}}`
}

func nodePool(family, props string) string {
	return `{"pool": {
		"embedding": {"stackName": "pools", "groupID": "Group"},
		"cluster": {"clusterName": "prod", "region": "eu-west-1", "cluster": {"securityGroupId": "sg-0a1b2c3d4e5f60718"}},
		"pool": {"name": "web", "amiId": "ami-0a1b2c3d4e5f60001", "subnets": [{"id": "subnet-0a1b2c3d4e5f6000a"}],
			"amiFamily": "` + family + `", ` + props + `}}}`
}

func TestFindingsUseTheNamesOfProps(t *testing.T) {
	for _, row := range []struct{ name, request, want string }{
		{"a misspelled prop", node("AL2023", `"beforJoin": []`), "beforJoin: unknown key; did you mean beforeJoin?"},
		{"a list of props", node("AL2023", `"proxy": {"zzz": 1}`), "use httpProxy, httpsProxy or noProxy"},
		{"text for a map", node("AL2023", `"proxy": "a"`), "with keys such as httpProxy, httpsProxy or noProxy"},
		{"a misspelled prop of a pool's node", nodePool("AL2023", `"userData": {"beforJoin": []}`), "did you mean beforeJoin?"},
		{"a key with a dash", nodePool("AL2023", `"customSystemdUnits": [{"name": "a.service", "dropIn": []}]`), "did you mean dropIns?"},
		{"the words of a refused key stay", nodePool("AL2023", `"kiamSupport": {}`), "with EKS Pod Identity"},
		{"a fix in a pool's node", nodePool("Windows", `"userData": {"instanceStore": "RAID0"}`), "prepare them in beforeJoin, with New-StoragePool"},
		{"a fix for a pool's own key", nodePool("Bottlerocket", `"kubeletOpts": "--runonce"`), "use amiFamily AL2023, or write it in userData.userData"},
		{"a fix", node("Bottlerocket", `"afterJoin": ["true"]`), "use beforeJoin, or a DaemonSet"},
		{"a nested prop", node("AL2", `"bootstrapArgs": ["--kubelet-extra-args", "--v=2"]`), "give each flag in kubelet.flags"},
		{"the props of an item", node("AL2023", `"files": [{"path": "/a"}]`), "set content or contentBase64"},
		{"the props of any item", nodePool("AL2023", `"userData": {"beforeJoin": ["echo \u0000"]}`), "as files[].contentBase64"},
		{"a message", node("AL2023", `"overrideBase64": "YQ==", "labels": {"a": "b"}`), "overrideBase64 is returned unchanged"},
		{"a refused document", node("AL2023", `"userData": "<powershell></powershell>"`), "set amiFamily to Windows"},
		{"a parameter", node("Windows", `"bootstrapArgs": ["-ServiceCIDR", "10.0.0.0/16"]`), "use cluster.serviceCidr"},
		{"too few parts", node("AL2023", `"compression": "None", "parts": 1, "beforeJoin": ["#`+strings.Repeat("a", 3000)+`"]`), "; set parts to 3;"},
		{"the largest value", node("AL2023", `"compression": "None", "beforeJoin": ["#`+strings.Repeat("a", 20000)+`"]`), "are beforeJoin[0] ("},
	} {
		t.Run(row.name, func(t *testing.T) {
			if got := strings.Join(answer([]byte(row.request)).Errors, "\n"); !strings.Contains(got, row.want) {
				t.Errorf("want %q in:\n%s", row.want, got)
			}
		})
	}
}
