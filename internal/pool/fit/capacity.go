package fit

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/format/rule"
	"github.com/nodeuserdata/nodeuserdata/internal/node/effective"
	"github.com/nodeuserdata/nodeuserdata/internal/node/kubelet"
	"github.com/nodeuserdata/nodeuserdata/internal/node/kubelet/merged"
	"github.com/nodeuserdata/nodeuserdata/internal/node/render"
	"github.com/nodeuserdata/nodeuserdata/internal/node/spec"
	"github.com/nodeuserdata/nodeuserdata/internal/pool/launch"
)

const (
	mebibyte = 1 << 20
	gibibyte = 1 << 30
	// hugePage is the default size of a huge page.
	hugePage = 2 * mebibyte
)

// checkReservations reports settings that keep back all of a resource. The kubelet exits if they exceed it.
func checkReservations(n *spec.Node, document *render.Document, pool Pool, f *report.Findings) {
	set := document.Kubelet
	for _, t := range pool.Types {
		if vCPUs := t.MostVCPUs(); vCPUs > 0 {
			checkCPUs(set, vCPUs, t.Name, f)
		}
		if mebibytes := t.MostMemoryMiB(); mebibytes > 0 {
			what := fmt.Sprintf("the memory of %s, which is at most %d MiB", t.Name, mebibytes)
			checkSum(float64(mebibytes)*mebibyte, what, f, reservations(set, "memory", set.Entry("evictionHard", "memory.available"))...)
			checkHugePages(document.Host, float64(mebibytes)*mebibyte, what, f)
		}
	}
	if size := podDiskSize(n, document.Host, pool); size > 0 {
		what := fmt.Sprintf("the root volume's %d GiB", size)
		checkSum(float64(size)*gibibyte, what, f, reservations(set, "ephemeral-storage", set.Entry("evictionHard", "nodefs.available"))...)
	}
}

func reservations(set *merged.Set, resource string, more ...merged.Value) []merged.Value {
	return append([]merged.Value{set.Entry("kubeReserved", resource), set.Entry("systemReserved", resource)}, more...)
}

// checkSum reports at the largest amount that the user wrote. An amount that is not known counts as none.
func checkSum(capacity float64, what string, f *report.Findings, terms ...merged.Value) {
	var sum, largest float64
	var at report.Path
	for _, term := range terms {
		amount, _ := kubelet.ParseQuantity(term.Text())
		if digits, isShare := strings.CutSuffix(term.Text(), "%"); isShare && digits != "100" { // 100% turns a threshold off
			percent, _ := strconv.ParseFloat(digits, 64)
			amount = capacity * percent / 100
		}
		sum += amount
		if term.At != "" && amount > largest {
			largest, at = amount, term.At
		}
	}
	if at != "" && sum >= capacity {
		f.Report(rule.ReservationTooLarge, at, "the kubelet's reservations and eviction threshold take all of "+what,
			"reserve less, or give the nodes more")
	}
}

// checkCPUs follows the kubelet, where reservedSystemCPUs replaces the other reservations of CPU.
func checkCPUs(set *merged.Set, vCPUs int, name string, f *report.Findings) {
	what := fmt.Sprintf("the CPUs of %s, which are at most %d", name, vCPUs)
	list := set.Field("reservedSystemCPUs")
	if list.Text() == "" {
		checkSum(float64(vCPUs), what, f, reservations(set, "cpu")...)
		return
	}
	reserved := map[int]bool{}
	for span := range strings.SplitSeq(list.Text(), ",") {
		from, to, _ := strings.Cut(span, "-")
		first, errFirst := strconv.Atoi(from)
		last, errLast := strconv.Atoi(cmp.Or(to, from))
		if errFirst != nil || errLast != nil {
			return
		}
		if last >= vCPUs {
			f.Report(rule.ReservationTooLarge, list.At,
				fmt.Sprintf("the kubelet exits because CPU %d is not among %s", last, what),
				"count CPUs from 0, or use a larger type")
			return
		}
		for cpu := first; cpu <= last; cpu++ {
			reserved[cpu] = true
		}
	}
	if len(reserved) == vCPUs {
		f.Report(rule.ReservationTooLarge, list.At, "this reserves all of "+what, "reserve fewer, or use a larger type")
	}
}

func checkHugePages(host *effective.Host, memory float64, what string, f *report.Findings) {
	for _, parameter := range host.Sysctls {
		pages, _ := strconv.ParseFloat(parameter.Value, 64)
		if parameter.Key == "vm.nr_hugepages" && pages*hugePage >= memory && !parameter.Maybe {
			parameter.Report(f, rule.ReservationTooLarge, "huge pages of 2 MiB each would take all of "+what,
				"ask for fewer, or use a larger type")
		}
	}
}

// podDiskSize returns the GiB of the root volume, or 0 if the kubelet's folder may be on another disk.
func podDiskSize(n *spec.Node, host *effective.Host, pool Pool) int {
	strategy, _ := localStorage(n, host)
	moved := slices.ContainsFunc(host.Mounts, func(m effective.Mount) bool { return spec.Volume{Path: m.Path}.Holds(spec.KubeletRoot) })
	if strategy != "" || moved || strings.Contains(n.UserData, "ephemeral-storage bind") || strings.Contains(n.UserData, `"bind"`) {
		return 0
	}
	return launch.RootSize(pool.Config, pool.Launch)
}

// checkMaxPods reports a type of the pool that has fewer addresses than any type that MaxPods counts on.
func checkMaxPods(n *spec.Node, pool Pool, f *report.Findings) {
	if n.MaxPods == nil || n.MaxPods.PrefixDelegation || len(pool.Facts.InstanceTypes) == 0 {
		return
	}
	fewest := math.MaxInt
	for _, listed := range pool.Facts.InstanceTypes {
		fewest = min(fewest, listed.Interfaces*listed.AddressesPerInterface)
	}
	for _, t := range pool.Types {
		if t.Pinned && t.Facts.Interfaces*t.Facts.AddressesPerInterface < fewest {
			f.Report(rule.MaxPodsOtherType, "MaxPods.InstanceTypes",
				"the pool also uses "+t.Name+", which has IP addresses for fewer pods than the types in this list",
				"remove the list to calculate the limit from the pool's instance types")
		}
	}
}
