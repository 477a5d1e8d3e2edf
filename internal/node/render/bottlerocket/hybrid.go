package bottlerocket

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

// hybridContainer is the bootstrap container that registers the host.
const hybridContainer = "eks-hybrid-setup"

// hostRoot is where a bootstrap container sees the host's files.
const hostRoot = "/.bottlerocket/rootfs"

// addHybrid writes the settings of aws/eks-hybrid's own Bottlerocket tests. The set-up commands come with the
// default bootstrap image, and run at every boot since part of what they write does not outlast one.
func (d *document) addHybrid(n *spec.Node) {
	var provider, setUp string
	switch {
	case n.Hybrid == nil:
		return
	case n.Hybrid.Ssm != nil:
		provider, setUp = "ssm", d.addSsm(n)
	case n.Hybrid.IamRolesAnywhere != nil:
		provider, setUp = "iam-ra", d.addRolesAnywhere(n)
	}
	if n.Hybrid.EnableCredentialsFile {
		setUp += " --enable-credentials-file=true"
	}
	d.set("Hybrid", "bootstrap-containers."+hybridContainer,
		table{"mode": "always", "user-data": toBase64("#!/bin/bash\n" + setUp + "\n")})
	d.set("Hybrid", "kubernetes", table{"authentication-mode": "aws", "cloud-provider": ""})
	d.set("Cluster.Region", "aws", table{"region": n.Cluster.Region})
	d.setDefault("Hybrid", "kubernetes.node-labels",
		table{"eks.amazonaws.com/compute-type": "hybrid", "eks.amazonaws.com/hybrid-credential-provider": provider})

	// The VMware variants lack these defaults of the AWS ones: without them there are no pod logs, and no kube-proxy image.
	d.setDefault("Hybrid", "kubernetes", table{"server-tls-bootstrap": true})
	d.setDefault("Hybrid", "kubernetes.credential-providers.ecr-credential-provider",
		table{"enabled": true, "cache-duration": "12h", "image-patterns": list(
			"*.dkr.ecr.*.amazonaws.com", "*.dkr.ecr.*.amazonaws.com.cn", "*.dkr.ecr-fips.*.amazonaws.com",
		)})
}

// addSsm leaves the node's name to the set-up command, which takes it from the registration.
func (d *document) addSsm(n *spec.Node) string {
	ssm := n.Hybrid.Ssm
	code := shell.Quote(ssm.ActivationCode)
	if ssm.ActivationCodeFile != "" {
		code = d.fromHost(ssm.ActivationCodeFile, "Hybrid.Ssm.ActivationCodeFile", report.Marked("use {ActivationCode}"))
	}
	d.set("Hybrid.Ssm", "host-containers.control", table{"enabled": true}) // it runs the SSM agent
	command := shell.Command("eks-hybrid-ssm-setup", "--activation-id="+ssm.ActivationID, "--region="+n.Cluster.Region)
	return command + " --activation-code=" + code
}

func (d *document) addRolesAnywhere(n *spec.Node) string {
	const at report.Path = "Hybrid.IamRolesAnywhere"
	r := n.Hybrid.IamRolesAnywhere
	if r.AwsConfigPath != "" {
		d.f.Error(at.Field("AwsConfigPath"), "Bottlerocket's AWS config path cannot be changed", "remove it")
	}
	process := fmt.Sprintf("aws_signing_helper credential-process --certificate /root/.aws/node.crt --private-key /root/.aws/node.key"+
		" --profile-arn %s --role-arn %s --trust-anchor-arn %s --role-session-name %s",
		r.ProfileArn, r.RoleArn, r.TrustAnchorArn, r.NodeName)
	// The helper reads HTTPS_PROXY only with this flag.
	if d.entry("network.https-proxy").given() {
		process += " --with-proxy"
	}
	d.set(at, "aws", table{"config": toBase64("[default]\ncredential_process = " + process + "\n")})
	d.set(at.Field("NodeName"), "kubernetes", table{"hostname-override": r.NodeName})
	d.setDefault(at, "kubernetes",
		table{"provider-id": "eks-hybrid:///" + n.Cluster.Region + "/" + n.Cluster.Name + "/" + r.NodeName})
	d.setDefault(at.Field("NodeName"), "network", table{"hostname": r.NodeName})
	certificate, key := identityPaths(r)
	return "eks-hybrid-iam-ra-setup --certificate=" + d.identity(n, certificate, at.Field("CertificatePath")) +
		" --key=" + d.identity(n, key, at.Field("PrivateKeyPath"))
}

func identityPaths(r *spec.IamRolesAnywhere) (certificate, key string) {
	return cmp.Or(r.CertificatePath, "/etc/iam/pki/server.pem"), cmp.Or(r.PrivateKeyPath, "/etc/iam/pki/server.key")
}

// isIdentityFile reports whether a file is the host's certificate or key, the two that Bottlerocket can take.
func isIdentityFile(n *spec.Node, file spec.File) bool {
	if n.Hybrid == nil || n.Hybrid.IamRolesAnywhere == nil {
		return false
	}
	certificate, key := identityPaths(n.Hybrid.IamRolesAnywhere)
	return file.Path == certificate || file.Path == key
}

// identity gives a bash word that holds the certificate or the key, from Files or else from the host.
func (d *document) identity(n *spec.Node, path string, at report.Path) string {
	i := slices.IndexFunc(n.Files, func(file spec.File) bool { return file.Path == path })
	if i < 0 {
		return d.fromHost(path, at, report.Marked("add its content to {Files} under that path"))
	}
	if file := n.Files[i]; file.Mode != "" || file.Owner != "" {
		d.f.Report(rule.BottlerocketFileMode, report.Path("Files").Index(i),
			"Bottlerocket stores this file in root's home folder, and cannot set its mode or owner", report.Marked("remove {Mode} and {Owner}"))
	}
	return shell.Quote(strings.TrimSpace(string(n.Files[i].Bytes())))
}

// fromHost gives a bash word that reads a file of the host. Only the data volume can bring one to a first boot.
func (d *document) fromHost(path string, at report.Path, otherwise string) string {
	if !slices.ContainsFunc([]string{"/local/", "/var/", "/opt/", "/mnt/"}, func(folder string) bool { return strings.HasPrefix(path, folder) }) {
		// Text that is not plainly a path is not repeated, since it may be the secret itself.
		file := "this file"
		if strings.HasPrefix(path, "/etc/") {
			file = report.Quote(path)
		}
		d.f.Error(at, "no Bottlerocket host has "+file+" at boot", otherwise+", or name a file on the data volume, below /local")
	}
	return `"$(cat ` + shell.Quote(hostRoot+path) + `)"`
}
