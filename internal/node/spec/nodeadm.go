package spec

import (
	"slices"
	"strconv"
	"strings"

	"github.com/nodeuserdata/nodeuserdata/internal/format/bind"
	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/format/rule"
)

// Nodeadm holds the options of a hybrid host's nodeadm.
type Nodeadm struct {
	Version          string   `json:"Version" doc:"The release to download, such as v1.0.20. The default is the latest."`
	Path             string   `json:"Path" doc:"The path of a nodeadm that is on the host after BeforeJoin has run. If it is set, nodeadm is not downloaded."`
	ContainerdSource string   `json:"ContainerdSource" enum:"distro,docker,none" doc:"Where containerd comes from if the host has none. The default is distro, and docker on RHEL."`
	Timeout          string   `json:"Timeout" doc:"How long nodeadm install may take, in ISO 8601. The default is PT20M."`
	Skip             []string `json:"Skip" doc:"Checks that nodeadm init skips, such as cni-validation."`
	ManifestOverride string   `json:"ManifestOverride" doc:"An https:// or file:// URL of your own manifest of nodeadm's downloads."`
	PrivateMode      bool     `json:"PrivateMode" doc:"Installs no OS packages, so the host must already have containerd and iptables. Requires ManifestOverride."`
}

// nodeadmChecks are those of aws/eks-hybrid at v1.0.20.
var nodeadmChecks = []string{
	"api-server-endpoint-resolution-validation", "aws-auth-validation", "cni-validation", "credentials-validation",
	"iam-ra-api-network-validation", "install-validation", "k8s-authentication-validation",
	"k8s-endpoint-network-validation", "kubelet-cert-validation", "kubelet-version-skew-validation",
	"node-inactive-validation", "node-ip-validation", "proxy-validation", "ssm-api-network-validation",
}

// manifestSince is the first release whose install and init both take --manifest-override and --private-mode.
var manifestSince = []int{1, 0, 17}

const nodeadmAt report.Path = "Hybrid.Nodeadm"

func (n *Node) checkNodeadm(f *report.Findings) {
	o := n.Hybrid.Nodeadm
	if n.AmiFamily == Bottlerocket {
		if n.Has(nodeadmAt) {
			f.Error(nodeadmAt, "Bottlerocket has no nodeadm", "remove it")
		}
		return
	}
	n.checkNodeadmRelease(o, f)
	n.checkNodeadmSources(o, f)
	if timeout, ok := ParseDuration(o.Timeout); o.Timeout != "" && (!ok || timeout == 0) {
		f.Error(nodeadmAt.Field("Timeout"), report.Quote(o.Timeout)+" is not an ISO 8601 duration above zero", "write it as PT30M")
	}
	for i, name := range o.Skip {
		switch at := nodeadmAt.Field("Skip").Index(i); {
		case !strings.HasSuffix(name, "-validation") || !madeOf(name, lowerCase+digits+"-") || name[0] == '-':
			f.Error(at, report.Quote(name)+" is not one of nodeadm's checks", "give a name that ends in -validation, such as cni-validation")
		case !slices.Contains(nodeadmChecks, name):
			f.Report(rule.UnknownNodeadmCheck, at, "nodeadm is not known to have the check "+report.Quote(name), bind.Suggest(name, nodeadmChecks))
		}
	}
}

func (n *Node) checkNodeadmRelease(o Nodeadm, f *report.Findings) {
	if o.Path != "" {
		checkAbsolute(o.Path, nodeadmAt.Field("Path"), f)
	}
	switch at, release := nodeadmAt.Field("Version"), parseRelease(o.Version); {
	case o.Version == "":
	case release == nil:
		f.Error(at, report.Quote(o.Version)+" is not a release of nodeadm", "write it as v1.0.20, or remove it for the latest")
	case o.Path != "" && n.allKnown(nodeadmAt, "Path", "Version"):
		f.Error(at, report.Marked("with {Path}, no nodeadm is downloaded"), "remove one of the two")
	case o.ManifestOverride != "" && slices.Compare(release, manifestSince) < 0:
		f.Error(at, report.Marked("this release does not support {ManifestOverride}"), "use v1.0.17 or later")
	}
}

// parseRelease returns the three numbers of a version such as v1.0.20, or nil.
func parseRelease(version string) []int {
	var numbers []int
	for field := range strings.SplitSeq(strings.TrimPrefix(version, "v"), ".") {
		number, err := strconv.Atoi(field)
		if err != nil || !madeOf(field, digits) {
			return nil
		}
		numbers = append(numbers, number)
	}
	if len(numbers) != 3 {
		return nil
	}
	return numbers
}

func (n *Node) checkNodeadmSources(o Nodeadm, f *report.Findings) {
	switch at := nodeadmAt.Field("ContainerdSource"); {
	case o.ContainerdSource == "distro" && n.AmiFamily == RHEL:
		f.Error(at, "RHEL has no containerd package of its own", "use docker, or none if the host has containerd")
	case o.ContainerdSource == "docker" && n.AmiFamily == AL2023:
		f.Error(at, "Docker has no packages for AL2023", "use distro, or none if the host has containerd")
	case o.PrivateMode && o.ContainerdSource != "" && o.ContainerdSource != "none":
		f.Error(at, report.Marked("with {PrivateMode}, nodeadm installs no containerd"), report.Marked("remove it, and install containerd in the image or in {BeforeJoin}"))
	}
	// The URL may be signed, so the message does not repeat it.
	switch at, url := nodeadmAt.Field("ManifestOverride"), o.ManifestOverride; {
	case url == "" && o.PrivateMode && n.Known(at):
		f.Error(at, report.Marked("{PrivateMode} needs a manifest"), "give the URL of the manifest that `nodeadm sync-artifacts` wrote")
	case url != "" && (!strings.HasPrefix(url, "https://") && !strings.HasPrefix(url, "file:///") || hasControl(url)):
		f.Error(at, "this is not an https:// or file:/// URL", "write it as file:///etc/nodeadm/manifest.yaml")
	}
}
