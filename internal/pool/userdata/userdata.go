// Package userdata turns a pool's keys into the properties of Custom::NodeUserData, and renders them.
// Its findings name the keys of cluster.yaml.
package userdata

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/format/rule"
	"github.com/nodeuserdata/nodeuserdata/internal/format/tree"
	"github.com/nodeuserdata/nodeuserdata/internal/node/kubelet"
	"github.com/nodeuserdata/nodeuserdata/internal/node/spec"
	"github.com/nodeuserdata/nodeuserdata/internal/pool/check"
	"github.com/nodeuserdata/nodeuserdata/internal/pool/config"
	"github.com/nodeuserdata/nodeuserdata/internal/pool/image"
	"github.com/nodeuserdata/nodeuserdata/internal/pool/machine"
	"github.com/nodeuserdata/nodeuserdata/internal/pool/model"
	"github.com/nodeuserdata/nodeuserdata/internal/pool/pins"
)

// Inputs is what a pool's user data follows from.
type Inputs struct {
	File    *config.File
	Pool    *config.Pool
	Pins    *pins.Pins
	Types   []machine.Type
	Image   image.Image
	Cluster spec.ClusterFacts
	Signal  model.Signal
	// Launch is the launch template's data.
	Launch model.LaunchTemplateData
	// Partition and Domain are those of the region, such as aws and amazonaws.com.
	Partition, Domain string
	// LooksUp is true if missing cluster facts may be looked up during the deployment.
	LooksUp bool
}

// Build assembles, checks and renders the user data. It also returns the labels and taints from all sources.
func Build(c check.Checker, inputs Inputs) (model.UserData, kubelet.Settings) {
	p := &properties{Checker: c, Inputs: inputs, origins: map[*tree.Node]report.Path{}}
	p.root = p.from(p.At, &tree.Node{Kind: tree.Map})
	p.addFrame()
	p.addLabels()
	p.addKubelet()
	p.addStorage()
	p.addHostSetup()
	p.add("Ignore", p.texts(p.Path("ignore"), rule.AboutProperties(slices.Concat(p.File.Ignore, p.Pool.Ignore))))
	p.addOwn()
	p.addFormatVersion()
	p.addBottlerocketSettings()
	slices.SortFunc(p.root.Entries, func(x, y tree.Entry) int { return strings.Compare(x.Key, y.Key) })

	var node kubelet.Settings
	// EKS gives kubelet the node group's labels and taints itself, unless the image is the user's.
	onGroupOnly := p.mode() == spec.Managed || p.Pool.Managed && p.Pool.PassesThrough()
	if onGroupOnly {
		node = p.takeLabels()
	}
	data, job := p.render()
	if onGroupOnly {
		var twice report.Findings
		job.Node.CheckLabelsSetTwice(node.Labels, &twice)
		p.translate(p.root, job.Node.Locate(twice))
	} else {
		node = kubelet.Unite(job.Node.KubeletSettings(), kubelet.Settings{}, kubelet.Version{}, new(report.Findings))
	}
	return data, node
}

func (p *properties) mode() spec.Mode {
	switch {
	case !p.Pool.Managed:
		return spec.SelfManaged
	case p.Pool.AmiID == "" && p.Pool.Family() != spec.Ubuntu:
		return spec.Managed
	default:
		return spec.ManagedCustomAmi
	}
}

// addFormatVersion applies the file's default, unless the pool's userData names a version.
// A launch hook needs version 2, and gets it where neither names one.
func (p *properties) addFormatVersion() {
	switch version := p.File.UserDataFormatVersion; {
	case p.root.Get("FormatVersion") != nil:
	case version != 0:
		p.add("FormatVersion", p.text("userDataFormatVersion", strconv.Itoa(version)))
	case p.Signal.LaunchHook != "":
		p.add("FormatVersion", p.text(p.Path("rolling.strategy"), strconv.Itoa(int(spec.IndependentWatcher))))
	}
}

// addFrame adds what follows from the pool and its cluster.
func (p *properties) addFrame() {
	p.add("AmiFamily", p.text(p.Path("amiFamily"), string(p.Pool.Family())))
	p.add("Mode", p.text(p.Path("managed"), string(p.mode())))
	p.add("Cluster", p.record("cluster", fields{
		"Name":                 p.text("clusterName", p.File.ClusterName),
		"Region":               p.text("region", p.File.Region),
		"Version":              p.optional(p.Origin("kubernetesVersion", "kubernetesVersion"), p.Image.Version),
		"Endpoint":             p.optional("cluster.endpoint", p.Cluster.Endpoint),
		"CertificateAuthority": p.optional("cluster.certificateAuthority", p.Cluster.CertificateAuthority),
		"ServiceCidr":          p.optional("cluster.serviceCidr", p.Cluster.ServiceCidr),
		"Outpost":              p.flag("cluster.outpost", p.Cluster.Outpost),
		"Id":                   p.optional("cluster.id", p.Cluster.ID),
	}))
	own := p.Pool.UserData.Get("signal")
	if !p.Signal.Reports() || p.Pool.PassesThrough() {
		if own != nil {
			p.refuseNode(p.adopt(p.Path("userData.signal"), own), "this has no effect, because the pool does not wait for a signal from its user data",
				"remove it, or see waitSignal.enabled")
		}
		return
	}
	signal := fields{"LaunchHook": p.optional(p.Path("rolling.strategy"), p.Signal.LaunchHook)}
	if p.Signal.On {
		signal["Stack"], signal["Resource"] = p.text(p.Path("name"), p.Signal.Stack), p.text(p.At, p.Signal.Resource)
		if !p.Source.Known("clusterName") || p.Refused("clusterName") || p.Refused("stackNamePrefix") {
			signal["Stack"].Kind = tree.Unknown
		}
	}
	// The node gives up after two thirds of the wait, so that its failure arrives before the timeout does.
	// That is the resource's default for the default wait. Bottlerocket's signal has no timeout.
	if wait, ok := spec.ParseDuration(p.Signal.Wait); ok && p.Signal.Wait != model.DefaultWait && p.Pool.Family() != spec.Bottlerocket && own.Get("timeout") == nil {
		signal["Timeout"] = p.text(p.Origin("createTimeout", "workerCreateTimeout"), fmt.Sprintf("PT%dS", int(wait.Seconds())*2/3))
	}
	p.add("Signal", p.record(p.Path("waitSignal"), signal))
}
