package spec

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/format/rule"
)

// Volume is one disk, or a stripe of several, to mount.
type Volume struct {
	Devices    []string `json:"Devices" required:"true" doc:"The device names from the launch template, such as /dev/xvdf. Several devices are striped as RAID 0."`
	Path       string   `json:"Path" required:"true" doc:"Where to mount it."`
	Filesystem string   `json:"Filesystem" enum:"xfs,ext4" doc:"The filesystem to create on a blank disk. The default is xfs."`
	CreateTmp  bool     `json:"CreateTmp" doc:"Creates a tmp folder on the volume that all users can write to."`
}

const maxVolumes = 128

// The folders in which containerd and the kubelet keep their data on Linux.
const (
	ContainerdRoot = "/var/lib/containerd"
	KubeletRoot    = "/var/lib/kubelet"
)

var (
	// systemFolders are in use while the volume would be mounted over them.
	systemFolders = []string{"/bin", "/boot", "/dev", "/etc", "/lib", "/lib64", "/proc", "/run", "/sbin", "/sys", "/usr", "/usr/bin", "/usr/lib", "/var", "/var/lib", "/var/lib/cloud"}
	// instanceStoreFolders move to the instance store under RAID0 and RAID10.
	instanceStoreFolders = []string{ContainerdRoot, KubeletRoot, "/var/log/pods"}
)

// MappedLetters returns "f" for /dev/xvdf and /dev/sdf, which EC2 takes as one device, and "" for any other form.
func MappedLetters(device string) string {
	for _, prefix := range []string{"/dev/xvd", "/dev/sd"} {
		if letters, ok := strings.CutPrefix(device, prefix); ok && madeOf(letters, lowerCase) {
			return letters
		}
	}
	return ""
}

// Holds reports whether name is the volume's path or lies inside it.
func (v Volume) Holds(name string) bool {
	rest, within := strings.CutPrefix(name, v.Path)
	return within && (rest == "" || rest[0] == '/')
}

func (n *Node) checkVolumes(f *report.Findings) {
	if len(n.Volumes) > maxVolumes {
		f.Error("Volumes", fmt.Sprintf("an instance can have at most %d volumes", maxVolumes), "list fewer")
	}
	var claims []Claim
	devices := map[string]report.Path{}
	for i, volume := range n.Volumes {
		at := report.Path("Volumes").Index(i)
		if checkAbsolute(volume.Path, at.Field("Path"), f) {
			claims = append(claims, Claim{volume.Path, at.Field("Path")})
			n.checkMountPoint(volume, at.Field("Path"), f)
		}
		if len(volume.Devices) == 0 {
			f.Error(at.Field("Devices"), "the list is empty", "name a device, such as /dev/xvdf")
		}
		for j, device := range volume.Devices {
			deviceAt := at.Field("Devices").Index(j)
			n.checkDevice(device, deviceAt, f)
			if letters := MappedLetters(device); letters != "" && n.Hybrid == nil {
				device = letters
			}
			if other, taken := devices[device]; taken {
				f.Error(deviceAt, "this is the same disk as "+report.Mention(other), "use each device once")
			}
			devices[device] = deviceAt
		}
	}
	CheckOverlaps(claims, f)
}

func (n *Node) checkMountPoint(volume Volume, at report.Path, f *report.Findings) {
	switch {
	case !madeOf(volume.Path, alphanumeric+"/._-"):
		f.Error(at, report.Quote(volume.Path)+" cannot be written safely into fstab and systemd", "use letters, digits and /._- only")
	case slices.Contains(systemFolders, volume.Path):
		f.Error(at, "a mount would hide "+volume.Path+" from the running system", "mount it below that, such as /var/lib/containerd, or make the root volume larger")
	case strings.HasPrefix(n.InstanceStore, "RAID") && slices.ContainsFunc(instanceStoreFolders, func(folder string) bool {
		return volume.Holds(folder) || Volume{Path: folder}.Holds(volume.Path)
	}):
		f.Error(at, report.Mention("InstanceStore")+" "+n.InstanceStore+" mounts the local disks over this path",
			report.Marked("choose another path, or use {InstanceStore} Mount"))
	}
}

func (n *Node) checkDevice(device string, at report.Path, f *report.Findings) {
	switch {
	case !strings.HasPrefix(device, "/dev/") || device != path.Clean(device) || !madeOf(device, alphanumeric+"/._:-"):
		f.Error(at, report.Quote(device)+" is not a device's path", "write it as the launch template does, such as /dev/xvdf")
	case n.Hybrid != nil:
	case MappedLetters(strings.TrimRight(device, digits)) == "a" || strings.HasPrefix(device, "/dev/nvme0n1"):
		f.Error(at, device+" is the root volume", "map another volume, such as /dev/xvdf")
	case strings.HasPrefix(device, "/dev/nvme"):
		f.Report(rule.NVMeDeviceName, at,
			"NVMe device numbers can change at each launch",
			report.Marked("use the launch template's name, such as /dev/xvdf, or {InstanceStore} for local disks"))
	}
}
