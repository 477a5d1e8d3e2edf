package check

import (
	"cmp"
	"crypto/x509"
	"encoding/pem"
	"slices"
	"strings"

	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/format/rule"
	"github.com/nodeuserdata/nodeuserdata/internal/node/effective"
)

// hybrid reports what the nodeadm of aws/eks-hybrid checks on the host, and stops at.
func (c *checker) hybrid() {
	if c.n.Hybrid == nil {
		return
	}
	for _, swap := range c.host.Swaps {
		isPartition := strings.HasPrefix(swap.Device, "/dev/") || strings.Contains(swap.Device, "=")
		if isPartition && swap.Stage.BeforeJoin() && !swap.Maybe {
			swap.Report(c.f, rule.HybridSwapPartition,
				"nodeadm init fails on a host with a swap partition", report.Marked("remove it, or turn it on in {AfterJoin}"))
		}
	}
	c.hybridFirewall()
	c.hybridCertificate()
}

func (c *checker) hybridFirewall() {
	opensPort := func(command effective.Command) bool {
		line := strings.Join(command.Words, " ")
		namesPort := strings.Contains(line, "8472") || strings.Contains(line, "4789")
		return namesPort && command.Is("ufw", "firewall-cmd", "firewall-offline-cmd")
	}
	if slices.ContainsFunc(c.host.Commands, opensPort) {
		return
	}
	startsFirewalld := func(r effective.Request) bool { return r.Starts() && r.Unit == "firewalld.service" }
	for _, command := range c.host.Commands {
		enables := command.Is("ufw") && command.Has("enable") ||
			slices.ContainsFunc(effective.Requests(command.Step), startsFirewalld)
		if enables && command.Origin.Stage.BeforeJoin() {
			command.Origin.Report(c.f, rule.HybridFirewall,
				"nodeadm init fails when the firewall is on and has no VXLAN port open",
				"allow 8472/udp for Cilium, or 4789/udp for Calico")
		}
	}
}

func (c *checker) hybridCertificate() {
	identity := c.n.Hybrid.IamRolesAnywhere
	if identity == nil {
		return
	}
	file, found := c.host.File(cmp.Or(identity.CertificatePath, "/etc/iam/pki/server.pem"))
	if !found || !file.Known() {
		return
	}
	block, _ := pem.Decode([]byte(file.Content))
	if block == nil {
		block = &pem.Block{}
	}
	certificate, err := x509.ParseCertificate(block.Bytes)
	switch {
	case err != nil:
		file.Report(c.f, rule.HybridCertificate, "nodeadm init fails, because this does not start with a PEM certificate",
			"give the host's certificate from -----BEGIN CERTIFICATE----- on, with its line breaks")
	case certificate.Subject.CommonName != identity.NodeName && c.n.Known("Hybrid.IamRolesAnywhere.NodeName"):
		file.Report(c.f, rule.HybridCertificate,
			"the certificate is for "+report.Quote(certificate.Subject.CommonName)+
				report.Marked(", but the role's trust policy normally requires {NodeName}"),
			"use the same name in both")
	}
}
