// Package machine chooses a pool's instance types, and knows what their names and the lock file tell about them.
package machine

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/pool/lockfile"
)

// Architectures and accelerators, as the lock file spells them.
const (
	X86    = "x86_64"
	ARM    = "arm64"
	Nvidia = "nvidia"
	Neuron = "neuron"
)

// Type is what can be read from a name such as m7gd.large: series m, generation 7, options gd.
type Type struct {
	Name, Architecture, Accelerator string
	Series, Options, Size           string
	Generation                      int
	// Old is true for the generations before Nitro.
	Old bool

	// At is where cluster.yaml names the type.
	At report.Path
	// Facts holds what the lock file says of the type. Pinned is false, and Facts is empty, if the type is not in it.
	Facts  lockfile.InstanceType
	Pinned bool
}

var typeName = regexp.MustCompile(`^([a-z]+)(\d*)([a-z]*)(-[a-z0-9]+)?\.([a-z0-9-]+)$`)

// Parse reads a type's name. For text that is no such name it gives a plain x86 type and false.
func Parse(name string) (Type, bool) {
	match := typeName.FindStringSubmatch(name)
	if match == nil {
		return Type{Name: name, Architecture: X86}, false
	}
	series, options, suffix := match[1], match[3], match[4]
	generation, _ := strconv.Atoi(match[2])
	t := Type{Name: name, Architecture: X86, Series: series, Options: options + suffix, Size: match[5], Generation: generation}
	// g stands for Graviton, and -gb for NVIDIA's Grace Blackwell.
	if series == "a" || strings.HasPrefix(options, "g") || strings.HasPrefix(suffix, "-gb") {
		t.Architecture = ARM
	}
	switch {
	case series == "inf", series == "trn":
		t.Accelerator = Neuron
	case slices.Contains([]string{"p", "g", "gr"}, series) && options != "ad": // g4ad has AMD GPUs
		t.Accelerator = Nvidia
	}
	t.Old = generation > 0 && generation < firstNitro[series]
	return t, true
}

var firstNitro = map[string]int{"t": 3, "m": 5, "c": 5, "r": 5, "i": 3, "d": 3, "g": 4, "p": 3}

// Retired reports whether NVIDIA's current drivers have dropped the type's GPU.
func (t Type) Retired() bool {
	return strings.HasPrefix(t.Name, "g2.") || strings.HasPrefix(t.Name, "p2.")
}
