package host

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/nodeuserdata/nodeuserdata/internal/format/shell"
	"github.com/nodeuserdata/nodeuserdata/internal/node/spec"
)

// diskFunction waits for the first of its paths to appear, and prints the device behind it.
// On Amazon Linux, udev links the launch template's name to the NVMe device.
const diskFunction = `disk() {
for _ in {1..120}; do
for d; do [ -e "$d" ] && readlink -f "$d" && return; done
%ssleep 1
done
echo "no disk $1" >&2
return 1
}`

// nvmeSearch does on Ubuntu what udev does not: EBS puts the launch template's name in the
// vendor's area of the controller's identity, from byte 3072.
const nvmeSearch = `for d in /dev/nvme*n1; do nvme id-ctrl -b "$d" | tail -c+3073 | head -c32 | grep -aqE "(sd|xvd)${1#/dev/xvd}\b" && echo "$d" && return; done
`

// volumeFunctions format only where blkid finds no signature of any kind, which it tells by status 2.
// An empty file system takes over what the folder held, such as containerd's pause image, and with a
// fourth argument any does. The shell's working folder is still the one under the mount.
const volumeFunctions = `blank() { blkid -p "$1"; [ $? = 2 ]; }
volume() (
if blank "$3"; then "mkfs.$2" "$3"; fi
mkdir -p "$1"
cd "$1"
mount "$3" "$1"
if [ "$(ls -A)" ] && [[ $4 || ! $(ls -AI lost+found "$1") ]]; then cp -a . "$1"; fi
uuid=$(blkid -p -s UUID -o value "$3")
echo "UUID=${uuid:?} $1 auto defaults,nofail 0 2" >>/etc/fstab
)`

// stripeFunction leaves the array's device in md. Disks with data are only ever assembled, which udev may have done.
const stripeFunction = `stripe() {
for d; do
blank "$d" && continue
mdadm --assemble "$md" "$@" || md=$(lsblk -nrpo TYPE,NAME "$1" | sed -n 's/^raid0 //p')
[ "$md" ]
return
done
mdadm --create "$md" --run --level=0 --raid-devices=$# "$@"
}`

func (s *Script) volumes() {
	volumes := s.n.Volumes
	if len(volumes) == 0 {
		return
	}
	s.volumeTools(slices.ContainsFunc(volumes, isStriped))
	if movesLogs(s.n) && slices.ContainsFunc(volumes, holdsOpenLogs) {
		s.Add(snippet("log-volume.sh"))
	}
	var paths []string
	for i, volume := range volumes {
		s.volume(volume, fmt.Sprintf("/dev/md/volume%d", i+1))
		paths = append(paths, volume.Path)
	}
	// fstab mounts them again after a reboot, and nofail lets the host come up without them. The kubelet must not.
	s.DropIn(s.n.KubeletUnit(), "volumes.conf", "[Unit]\nRequiresMountsFor="+strings.Join(paths, " "))
}

func (s *Script) volumeTools(striped bool) {
	search := ""
	if s.n.AmiFamily == spec.Ubuntu {
		if s.n.Hybrid == nil {
			search = nvmeSearch
		}
		s.installMissing(map[string]bool{
			"nvme": search != "", "mdadm": striped,
			"mkfs.xfs": slices.ContainsFunc(s.n.Volumes, func(v spec.Volume) bool { return v.Filesystem != "ext4" }),
		})
	}
	s.Linef(diskFunction, search)
	s.Linef(volumeFunctions)
	if striped {
		s.Linef(stripeFunction)
	}
}

// installMissing is for Ubuntu, whose minimal images may lack any of the disk tools.
func (s *Script) installMissing(needed map[string]bool) {
	var tools, packages string
	for _, tool := range [][2]string{{"nvme", "nvme-cli"}, {"mkfs.xfs", "xfsprogs"}, {"mdadm", "mdadm"}} {
		if needed[tool[0]] {
			tools, packages = tools+" "+tool[0], packages+" "+tool[1]
		}
	}
	if tools != "" {
		s.Linef("type%s || { apt-get update; apt-get install -y%s; }", tools, packages)
	}
}

func (s *Script) volume(volume spec.Volume, array string) {
	var disks []string
	for i, device := range volume.Devices {
		names := shell.Quote(device)
		if letters := spec.MappedLetters(device); letters != "" && s.n.Hybrid == nil {
			names = "/dev/{xvd,sd}" + letters // the kernel may use either prefix
		}
		s.Linef("d%d=$(disk %s)", i, names)
		disks = append(disks, fmt.Sprintf(`"$d%d"`, i))
	}
	device := strings.Join(disks, " ")
	if len(disks) > 1 {
		s.Linef("md=%s", array)
		s.Linef("stripe %s", device)
		device = `"$md"`
	}
	// A hybrid host has no containerd yet.
	running := volume.Holds(spec.ContainerdRoot) && s.n.Hybrid == nil
	if running {
		s.Command("systemctl", "stop", "containerd")
	}
	if volume.Holds(spec.KubeletRoot) {
		device += " copy" // the kubeconfig is there already, and nothing writes it again
	}
	mount := "volume"
	if movesLogs(s.n) && holdsOpenLogs(volume) {
		mount = "log_volume"
	}
	s.Linef("%s %s %s %s", mount, shell.Quote(volume.Path), cmp.Or(volume.Filesystem, "xfs"), device)
	if volume.Holds(spec.ContainerdRoot) {
		s.DropIn("containerd.service", "volumes.conf", "[Unit]\nRequiresMountsFor="+spec.ContainerdRoot)
	}
	if running {
		s.Reload()
		s.Command("systemctl", "start", "containerd")
	}
	if volume.CreateTmp {
		s.Command("install", "-dm1777", volume.Path+"/tmp")
	}
}
