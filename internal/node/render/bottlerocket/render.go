package bottlerocket

import (
	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/node/kubelet"
	"github.com/nodeuserdata/nodeuserdata/internal/node/spec"
)

// Render merges the typed properties over the user's own settings, and encodes the result once. It also returns the
// kubelet settings in it.
func Render(n *spec.Node, f *report.Findings) ([]byte, kubelet.Settings) {
	refuse(n, f)
	d := readUserData(n.UserData, f)
	d.checkTables(n)
	if n.Mode != spec.Managed {
		d.addCluster(n)
	}
	united := d.addKubelet(n)
	d.addHost(n)
	d.addBeforeJoin(n.BeforeJoin)
	d.addInstanceLabels(n)
	d.addHybrid(n)
	d.checkMerged(n)
	if n.Mode == spec.Managed {
		checkForEKS(d.root, userDataPath, f)
	}
	return encode(d.root), d.kubeletSettings(n, united)
}

// refuse names the alternative to each property that Bottlerocket has no setting for.
func refuse(n *spec.Node, f *report.Findings) {
	for _, lack := range []struct {
		given        bool
		at           report.Path
		message, fix string
	}{
		{
			len(n.Kubelet.Flags) > 0, "Kubelet.Flags", "Bottlerocket does not support kubelet flags",
			report.Marked("use {Kubelet.Config}, {Labels} and {Taints}"),
		},
		{
			n.Containerd.Config != "", "Containerd", "Bottlerocket does not support a containerd configuration file",
			report.Marked("use {RegistryMirrors}, or settings.container-runtime in {UserData}"),
		},
		{
			len(n.AfterJoin) > 0, "AfterJoin",
			"Bottlerocket cannot run a script after the node joins", report.Marked("use {BeforeJoin}, or a DaemonSet"),
		},
		{
			len(n.BootstrapArgs) > 0, "BootstrapArgs", "Bottlerocket has no bootstrap script",
			report.Marked("use {Kubelet.Config}, or settings in {UserData}"),
		},
		{
			len(n.Units) > 0, "Units", "Bottlerocket does not support custom systemd units",
			report.Marked("use {BeforeJoin} for one task, or settings.host-containers in {UserData} for a service"),
		},
		{
			len(n.Volumes) > 0, "Volumes", "Bottlerocket has no setting that mounts a disk",
			report.Marked("enlarge its data volume, use {InstanceStore}, or mount the disk in a bootstrap container in {UserData}"),
		},
		// A look-up finds Outpost too, and EKS's documents leave open how Bottlerocket joins the kind of local cluster that takes it.
		{
			n.Cluster.Outpost, "Cluster.Outpost", "Bottlerocket has no setting for joining a local cluster by its ID",
			report.Marked("use {AmiFamily} AL2023, or set {Outpost} to false if the cluster takes Bottlerocket nodes by its name"),
		},
	} {
		if lack.given {
			f.Error(lack.at, lack.message, lack.fix)
		}
	}
	for i, file := range n.Files {
		if file.From != nil && n.Hybrid == nil {
			f.Error(report.Path("Files").Index(i), "Bottlerocket's root file system is read-only, and no setting fetches a file",
				report.Marked("fetch it with the AWS CLI in {BeforeJoin}, then write it below /.bottlerocket/rootfs/local or give it to apiclient"))
		} else if file.From == nil && !isIdentityFile(n, file) {
			f.Error(report.Path("Files").Index(i),
				"Bottlerocket's root file system is read-only, and no setting writes a file",
				report.Marked("use {Sysctl}, {TrustedCertificates} or settings in {UserData}, ")+
					report.Marked("or write below /.bottlerocket/rootfs/local in {BeforeJoin}"))
		}
	}
}

func (d *document) addCluster(n *spec.Node) {
	for _, fact := range []struct {
		at         report.Path
		key, value string
	}{
		{"Cluster.Name", "cluster-name", n.Cluster.Name},
		{"Cluster.Endpoint", "api-server", n.Cluster.Endpoint},
		{"Cluster.CertificateAuthority", "cluster-certificate", n.Cluster.CertificateAuthority},
	} {
		if n.Has(fact.at) {
			d.set(fact.at, "kubernetes", table{fact.key: fact.value})
		} else {
			d.setDefault(fact.at, "kubernetes", table{fact.key: fact.value})
		}
	}
	// Left out, it costs the node a DescribeCluster call, and a guess if that fails.
	if n.Kubelet.Config["clusterDNS"] == nil {
		d.setDefault("Cluster.ServiceCidr", "kubernetes", table{"cluster-dns-ip": n.Cluster.DNS()})
	}
}
