package launch

import (
	"cmp"
	"fmt"

	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/pool/config"
	"github.com/nodeuserdata/nodeuserdata/internal/pool/model"
)

// volumeTypes has EBS's limits, in GiB and IOPS.
var volumeTypes = map[string]struct {
	minSize, maxSize, minIOPS, maxIOPS, iopsPerGiB int
	needsIOPS                                      bool
}{
	"gp3":      {1, 65536, 3000, 80000, 500, false},
	"io1":      {4, 16384, 100, 64000, 50, true},
	"io2":      {4, 65536, 100, 256000, 1000, true},
	"gp2":      {minSize: 1, maxSize: 16384},
	"st1":      {minSize: 125, maxSize: 16384},
	"sc1":      {minSize: 125, maxSize: 16384},
	"standard": {minSize: 1, maxSize: 1024},
}

// A gp3 volume gets this many IOPS at any size. Its throughput can be up to 1 MiB/s for every 4 IOPS.
const (
	gp3BaseIOPS = 3000
	iopsPerMiB  = 4
)

// volume checks an EBS volume and gives it the defaults: encrypted gp3.
func (b *builder) volume(at report.Path, disk config.Disk) *model.EBS {
	ebs := &model.EBS{
		VolumeType: cmp.Or(disk.Type, "gp3"), VolumeSize: disk.Size, IOPS: disk.IOPS, Throughput: disk.Throughput,
		Encrypted: config.Or(disk.Encrypted, true), KmsKeyID: disk.KmsKeyID, DeleteOnTermination: true,
	}
	if ebs.KmsKeyID != "" && !ebs.Encrypted {
		b.Error(at.Field("kmsKeyId"), "this has no effect, because the volume is not encrypted", "remove this, or set encrypted to true")
	}
	if b.Source.Known(at.Field("type")) {
		b.checkLimits(at, ebs)
	}
	return ebs
}

func (b *builder) checkLimits(at report.Path, ebs *model.EBS) {
	kind, limits := ebs.VolumeType, volumeTypes[ebs.VolumeType]
	if ebs.VolumeSize < limits.minSize || ebs.VolumeSize > limits.maxSize {
		b.Error(at.Field("size"),
			fmt.Sprintf("a %s volume needs a size of %d to %d GiB", kind, limits.minSize, limits.maxSize),
			"set one in that range")
		return
	}
	most := min(limits.maxIOPS, max(ebs.VolumeSize*limits.iopsPerGiB, limits.minIOPS))
	switch {
	case ebs.IOPS == 0 && !limits.needsIOPS:
	case limits.maxIOPS == 0:
		b.Error(at.Field("iops"), "a "+kind+" volume has no provisioned IOPS", "remove them, or use gp3")
	case ebs.IOPS < limits.minIOPS || ebs.IOPS > most:
		b.Error(at.Field("iops"),
			fmt.Sprintf("a %s volume of %d GiB takes %d to %d IOPS", kind, ebs.VolumeSize, limits.minIOPS, most),
			"set a number in that range")
	}
	switch {
	case ebs.Throughput == 0:
	case kind != "gp3":
		b.Error(at.Field("throughput"), "only gp3 has provisioned throughput", "remove it, or use gp3")
	case ebs.Throughput*iopsPerMiB > cmp.Or(ebs.IOPS, gp3BaseIOPS):
		b.Error(at.Field("throughput"), "this is more than the volume's IOPS allow",
			fmt.Sprintf("set iops to %d or more", ebs.Throughput*iopsPerMiB))
	}
}
