package userdata

import (
	"fmt"

	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/format/rule"
	"github.com/nodeuserdata/nodeuserdata/internal/format/tree"
	"github.com/nodeuserdata/nodeuserdata/internal/node/spec"
	"github.com/nodeuserdata/nodeuserdata/internal/pool/check"
	"github.com/nodeuserdata/nodeuserdata/internal/pool/config"
)

// efsUnit has the mount options that the EFS guide recommends.
const efsUnit = `[Unit]
Wants=network-online.target
After=network-online.target
Before=%s

[Mount]
What=%s.efs.%s.%s:/
Where=/efs
Type=nfs4
Options=nfsvers=4.1,rsize=1048576,wsize=1048576,hard,timeo=600,retrans=2,noresvport,_netdev

[Install]
WantedBy=remote-fs.target
`

func (p *properties) addStorage() {
	for _, m := range p.Pool.Mounts(p.At) {
		p.Match(m.At.Field("path"), m.Path, check.MountPath)
		if m.Path == "/var/lib/docker" {
			p.Report(rule.DockerVolume, m.At.Field("path"), "EKS nodes run containerd, so this volume would stay empty",
				"mount it at /var/lib/containerd")
		}
		var devices []*tree.Node
		for i, device := range m.Devices {
			devices = append(devices, p.text(m.DeviceAt(i), device))
		}
		p.add("Volumes", p.list(m.At, p.record(m.At, fields{
			"Devices":    p.list(m.At, devices...),
			"Path":       p.text(m.At.Field("path"), m.Path),
			"Filesystem": p.text(m.At.Field("filesystem"), m.Filesystem),
			"CreateTmp":  p.flag(m.At.Field("createTmp"), m.CreateTmp),
		})))
	}
	p.addInstanceStore()
	p.addFileSystem()
}

func (p *properties) addInstanceStore() {
	in, at := p.Pool.EphemeralImageStorage, p.Path("ephemeralImageStorage")
	if !in.On() {
		return
	}
	p.add("InstanceStore", p.text(at, "RAID0"))
	if in.Disk != "" {
		p.Report(rule.UnusedDiskName, at.Field("disk"),
			"every instance store disk is used, not "+report.Quote(in.Disk)+" alone", "remove it")
	}
}

func (p *properties) addFileSystem() {
	at, id := p.Origin("elasticFileSystemId", "elasticFileSystemId"), config.Or(p.Pool.ElasticFileSystemID, p.File.ElasticFileSystemID)
	if id == "" {
		return
	}
	p.Match(at, id, check.FileSystemID)
	if p.Pool.Family() == spec.Bottlerocket || p.Pool.Family() == spec.Windows || p.Pool.PassesThrough() {
		p.Error(at, "the user data of the pool "+p.Pool.Name+" cannot mount EFS",
			`use the EFS CSI driver; elasticFileSystemId: "" in a pool turns the default off`)
		return
	}
	node := spec.Node{AmiFamily: p.Pool.Family()}
	p.add("Units", p.list(at, p.record(at, fields{
		"Name":    p.text(at, "efs.mount"),
		"Content": p.text(at, fmt.Sprintf(efsUnit, node.KubeletUnit(), id, p.File.Region, p.Domain)),
		"Enable":  p.flag(at, true),
		"Command": p.text(at, "start"),
	})))
}
