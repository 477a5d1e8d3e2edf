package lock

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"

	"github.com/nodeuserdata/nodeuserdata/internal/aws/images"
	"github.com/nodeuserdata/nodeuserdata/internal/aws/lookup"
	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/format/rule"
	"github.com/nodeuserdata/nodeuserdata/internal/pool/lockfile"
	"github.com/nodeuserdata/nodeuserdata/internal/pool/pins"
)

func (j *job) pinImages(ctx context.Context) {
	// Instance-type facts can change which image a pool wants.
	if !j.updateWants() {
		return
	}
	j.next.Pools = map[string]lockfile.Image{}
	promoted := j.promote(ctx, j.wants.Pools)
	var open []pins.WantedImage
	for _, wanted := range j.wants.Pools {
		pin, found := promoted[wanted.Pool]
		if !found {
			pin = j.old.Pools[wanted.Pool]
		}
		if fits(pin, wanted) && !j.updates(wanted.Pool) {
			j.next.Pools[wanted.Pool] = pin
		} else {
			open = append(open, wanted)
		}
	}
	if len(open) > 0 && !j.findings.HasErrors() {
		j.pinNewest(ctx, open)
	}
	// A new kubernetesVersion shows as a pin that no longer fits.
	outgrown := slices.ContainsFunc(j.wants.Pools, func(w pins.WantedImage) bool { return !fits(j.old.Pools[w.Pool], w) })
	if j.keptCluster && outgrown && !j.findings.HasErrors() {
		j.checkKeptCluster(ctx)
	}
}

// updates reports whether the pool was asked to move to its newest image.
func (j *job) updates(name string) bool {
	return j.From == nil && (j.UpdateAll || slices.Contains(j.UpdatePools, name))
}

func (j *job) pinNewest(ctx context.Context, open []pins.WantedImage) {
	cfg, err := j.aws.Config(ctx, j.next.Region)
	if err != nil {
		lookup.Explain(err, images.ParametersAction, "worker.nodePools", &j.findings)
		return
	}
	values := j.readParameters(ctx, cfg, open)
	if j.findings.HasErrors() {
		return
	}
	names := j.readNames(ctx, cfg, open, values)
	for _, wanted := range open {
		j.next.Pools[wanted.Pool] = j.imagePin(wanted, values[wanted.Parameter], names)
	}
}

// fits reports whether a pin was made for what the pool now wants.
func fits(pinned lockfile.Image, wanted pins.WantedImage) bool {
	if wanted.Managed {
		return pinned.Parameter == wanted.Parameter && pinned.ReleaseVersion != ""
	}
	return pinned.Parameter == wanted.Parameter && pinned.AmiID != ""
}

func isAMI(value string) bool {
	return strings.HasPrefix(value, "ami-")
}

func (j *job) readParameters(ctx context.Context, cfg aws.Config, open []pins.WantedImage) map[string]string {
	var pools, parameters []string
	for _, wanted := range open {
		pools, parameters = append(pools, wanted.Pool), append(parameters, wanted.Parameter)
	}
	j.announce("Finding the newest images for %s", strings.Join(pools, ", "))
	values, err := images.Parameters(ctx, cfg, parameters)
	if err != nil {
		lookup.Explain(err, images.ParametersAction, "worker.nodePools", &j.findings)
		return nil
	}
	for _, wanted := range open {
		if values[wanted.Parameter] == "" {
			j.findings.Error(j.poolPath(wanted.Pool),
				fmt.Sprintf("the SSM parameter %s does not exist in %s, so AWS publishes no such image there", wanted.Parameter, cfg.Region),
				"check kubernetesVersion, amiFamily and amiVariant, or set amiId")
		}
	}
	return values
}

// readNames only warns when it fails: most pins are whole without a name.
func (j *job) readNames(ctx context.Context, cfg aws.Config, open []pins.WantedImage, values map[string]string) map[string]string {
	var ids []string
	for _, wanted := range open {
		if value := values[wanted.Parameter]; isAMI(value) {
			ids = append(ids, value)
		}
	}
	if len(ids) == 0 {
		return nil
	}
	j.announce("Reading the images' names")
	names, err := images.Names(ctx, cfg, ids)
	if err != nil {
		var failure report.Findings
		lookup.Explain(err, images.NamesAction, "", &failure)
		j.findings.Report(rule.ImageNamesUnread, "worker.nodePools", failure[0].Message+", so the new pins have no names",
			failure[0].Fix)
		return nil
	}
	for _, wanted := range open {
		if value := values[wanted.Parameter]; isAMI(value) && names[value] == "" {
			j.findings.Report(rule.ImageNotVisible, j.poolPath(wanted.Pool), "this account cannot see the image "+value,
				"check the account's Allowed AMIs setting, because nodes cannot launch from an image that it hides")
		}
	}
	return names
}

func (j *job) imagePin(wanted pins.WantedImage, value string, names map[string]string) lockfile.Image {
	pin := lockfile.Image{Parameter: wanted.Parameter, Name: names[value]}
	switch {
	case !wanted.Managed:
		pin.AmiID = value
		if old := j.old.Pools[wanted.Pool]; pin.Name == "" && old.AmiID == value {
			pin.Name = old.Name
		}
	case !isAMI(value):
		pin.ReleaseVersion = value
	default:
		// Windows has no parameter for its release version, but its images' names end with one: 1.31-2024.11.12.
		var found bool
		_, pin.ReleaseVersion, found = strings.Cut(pin.Name, "-EKS_Optimized-")
		if !found {
			j.findings.Error(j.poolPath(wanted.Pool),
				"the release version could not be read from the name of the image "+value,
				"allow "+images.NamesAction+", or set releaseVersion")
		}
	}
	return pin
}
