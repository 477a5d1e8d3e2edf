package image

import (
	"fmt"
	"strings"

	"github.com/nodeuserdata/nodeuserdata/internal/node/spec"
	"github.com/nodeuserdata/nodeuserdata/internal/pool/machine"
)

// Standard is the variant with no GPU or Neuron drivers.
const Standard = "standard"

// Image is the image of a pool.
type Image struct {
	Family spec.Family
	// Variant is empty unless the image is one of the published ones.
	Variant, Architecture string
	// Version is the Kubernetes minor version, such as 1.34.
	Version string
	// AmiID is empty when EKS picks the image. Release is then the AMI release, if the pool or the lock file sets
	// one.
	AmiID, Release string
}

// Variants lists a family's variants. The first is the default, and is never changed: that would replace nodes.
func Variants(family spec.Family) []string {
	return map[spec.Family][]string{
		spec.AL2023:       {Standard, machine.Nvidia, machine.Neuron},
		spec.Bottlerocket: {Standard, machine.Nvidia, "fips", "nvidia-fips"},
		spec.Windows:      {"2022-core", "2022-full", "2019-core", "2019-full", "2025-core", "2025-full"},
		spec.Ubuntu:       {"24.04", "22.04", "26.04", "24.04-pro", "22.04-pro", "26.04-pro"},
	}[family]
}

// Published reports whether the variant is built for the architecture.
func (i Image) Published() bool {
	return i.Architecture == machine.X86 || i.Family != spec.Windows && i.Variant != machine.Neuron
}

// Parameter names the public SSM parameter that holds the newest such AMI.
func (i Image) Parameter() string {
	switch i.Family {
	case spec.Bottlerocket:
		return i.bottlerocketFolder() + "image_id"
	case spec.Windows:
		year, edition, _ := strings.Cut(i.Variant, "-")
		return fmt.Sprintf("/aws/service/ami-windows-latest/Windows_Server-%s-English-%s-EKS_Optimized-%s/image_id",
			year, map[string]string{"core": "Core", "full": "Full"}[edition], i.Version)
	case spec.Ubuntu:
		return i.ubuntuParameter()
	default:
		return i.amazonLinuxFolder() + "image_id"
	}
}

// ReleaseParameter names the parameter that holds a managed node group's newest release version.
// Windows has none: its release version is in the name of the image.
func (i Image) ReleaseParameter() string {
	switch i.Family {
	case spec.AL2023:
		return i.amazonLinuxFolder() + "release_version"
	case spec.Bottlerocket:
		return i.bottlerocketFolder() + "image_version"
	default:
		return i.Parameter()
	}
}

// AmiType is a managed node group's name for the image.
func (i Image) AmiType() string {
	architecture := map[string]string{machine.X86: machine.X86, machine.ARM: "ARM_64"}[i.Architecture]
	variant := strings.ToUpper(strings.ReplaceAll(i.Variant, "-", "_"))
	switch i.Family {
	case spec.Windows:
		year, edition, _ := strings.Cut(variant, "_")
		return "WINDOWS_" + edition + "_" + year + "_" + architecture
	case spec.Bottlerocket:
		return strings.TrimSuffix("BOTTLEROCKET_"+architecture+"_"+variant, "_STANDARD")
	default:
		return "AL2023_" + architecture + "_" + variant
	}
}

func (i Image) amazonLinuxFolder() string {
	return fmt.Sprintf("/aws/service/eks/optimized-ami/%s/amazon-linux-2023/%s/%s/recommended/", i.Version, i.Architecture, i.Variant)
}

func (i Image) bottlerocketFolder() string {
	flavor := strings.TrimSuffix(i.Version+"-"+i.Variant, "-"+Standard)
	return fmt.Sprintf("/aws/service/bottlerocket/aws-k8s-%s/%s/latest/", flavor, i.Architecture)
}

func (i Image) ubuntuParameter() string {
	product, disk := "eks", "ebs-gp3"
	release, pro := strings.CutSuffix(i.Variant, "-pro")
	if pro {
		product = "eks-pro"
	}
	if release == "22.04" {
		disk = "ebs-gp2"
	}
	architecture := map[string]string{machine.X86: "amd64", machine.ARM: machine.ARM}[i.Architecture]
	return fmt.Sprintf("/aws/service/canonical/ubuntu/%s/%s/%s/stable/current/%s/hvm/%s/ami-id", product, release, i.Version, architecture, disk)
}
