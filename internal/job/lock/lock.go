// Package lock brings a config's lock file up to date. Package pool says which facts are wanted,
// package lookup fetches them, and this one decides which pins stay.
package lock

import (
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/nodeuserdata/nodeuserdata/internal/format/bind"
	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/format/tree"
	"github.com/nodeuserdata/nodeuserdata/internal/pool"
	"github.com/nodeuserdata/nodeuserdata/internal/pool/config"
	"github.com/nodeuserdata/nodeuserdata/internal/pool/lockfile"
	"github.com/nodeuserdata/nodeuserdata/internal/pool/pins"
	"github.com/nodeuserdata/nodeuserdata/internal/pool/reference"
)

// Options says which pins to move. With the zero value none moves that still fits the config.
type Options struct {
	// UpdateAll looks up every fact again. It keeps the instance types that each instanceSelector chose.
	UpdateAll bool
	// UpdateReferences reads every reference again.
	UpdateReferences bool
	// UpdatePools moves these pools to their newest images. With From, it names the only pools to promote.
	UpdatePools []string
	// From, if set, gives each pool the release that another config has pinned.
	From *Source
	// Strict makes warnings errors.
	Strict bool
	// Progress gets a line before each look-up.
	Progress io.Writer
	// Report, if set, is called with each Result just before the files are replaced. If it fails, no file is replaced.
	Report func(*Result) error
}

// Config is a cluster.yaml, with the files that it includes already merged.
type Config struct {
	Path string
	Root *tree.Node
}

// Result is a lock file that is complete.
type Result struct {
	File string
	// Changes has a line for each pin that was added, moved or removed.
	Changes []string
	// Written is false if the file was up to date.
	Written bool
}

// job works out the lock of one config.
type job struct {
	*run
	path      string
	root      *tree.Node
	config    *config.File
	source    *bind.Source
	wants     *pins.Wants
	old, next lockfile.Lock
	findings  report.Findings
	// keptCluster is set when the cluster's facts come from the old lock.
	keptCluster bool
}

// lock brings the draft of one config's lock file up to date. After an error the draft is as it was.
func (r *run) lock(ctx context.Context, c Config) report.Findings {
	file := lockfile.PathFor(c.Path)
	old, findings := r.read(file)
	// The old lock plays no part in checking the config: it may be for another cluster, or out of date.
	wants, inConfig := pool.Wanted(c.Root, nil)
	findings.Add(inConfig...)
	if findings.HasErrors() {
		return findings
	}
	j := &job{run: r, path: c.Path, root: c.Root, wants: wants}
	j.decode(old)
	neighbours := r.withOwnConfigs(findNeighbours(c.Path, file), c, file)
	if old != nil {
		j.old = *old
	} else if slices.ContainsFunc(neighbours, j.isOtherCluster) {
		// The folder's common lock file would be the wrong one for that config.
		file, _ = lockfile.Paths(c.Path)
	}
	j.next = lockfile.Lock{File: file, ClusterName: wants.ClusterName, Region: wants.Region}
	// Each step needs the ones before it, and missing credentials should be told once.
	steps := []func(context.Context){j.checkRequest, j.pinReferences, j.pinCluster, j.pinSelections, j.pinInstanceTypes, j.pinImages}
	for _, step := range steps {
		step(ctx)
		if j.findings.HasErrors() {
			return j.located()
		}
	}
	for _, other := range slices.DeleteFunc(neighbours, j.isOtherCluster) {
		j.keepPins(other)
	}
	_, findings = pool.Resolve(c.Root, &j.next)
	findings.Add(j.located()...)
	if !findings.HasErrors() {
		r.keepDraft(c, old, &j.next)
	}
	return findings
}

// decode reads the config with a lock's values in place of its references.
func (j *job) decode(lock *lockfile.Lock) {
	root, _, _ := reference.Replace(j.root, pins.ReferenceValues(j.root, lock))
	j.config, j.source, _ = config.Decode(root)
}

// updateWants checks the config again with the pins found so far, and reports whether it is still valid.
func (j *job) updateWants() bool {
	wants, findings := pool.Wanted(j.root, &j.next)
	if findings.HasErrors() {
		j.findings.Add(findings...)
		return false
	}
	j.wants = wants
	return true
}

// located returns the findings to show, each with its file and line.
func (j *job) located() report.Findings {
	var located report.Findings
	for _, finding := range j.findings {
		// Locate would drop a finding about a reference that has no value yet.
		if finding.File != "" {
			located.Add(finding)
		} else {
			located.Add(j.source.Locate(report.Findings{finding})...)
		}
	}
	return j.config.WithoutIgnored(located)
}

func (r *run) announce(format string, args ...any) {
	if r.Progress != nil {
		fmt.Fprintf(r.Progress, format+"\n", args...)
	}
}

func (j *job) checkRequest(context.Context) {
	if j.old.File != "" && (j.old.ClusterName != j.next.ClusterName || j.old.Region != j.next.Region) {
		j.findings.Add(report.Finding{
			File: j.old.File, Severity: report.Error,
			Message: fmt.Sprintf("this lock file is for the cluster %s in %s, and the config is for %s in %s", j.old.ClusterName, j.old.Region, j.next.ClusterName, j.next.Region),
			Fix:     "delete the lock file to start again. If both clusters stay in this folder, create an empty NAME.lock.yaml for NAME.yaml",
		})
	}
	if j.From != nil && realPath(j.From.lock.File) == realPath(j.next.File) {
		j.findings.Add(report.Finding{
			File: j.path, Severity: report.Error,
			Message: fmt.Sprintf("--from %s names this config's own lock file, %s, so there is nothing to promote", j.From.name, j.next.File),
			Fix:     "leave this config out of the command, or give it a lock file of its own",
		})
	}
	var names []string
	for _, p := range j.config.Worker.NodePools {
		names = append(names, p.Name)
	}
	for _, name := range j.UpdatePools {
		switch {
		case !slices.Contains(names, name):
			j.findings.Error("worker.nodePools", "there is no pool named "+report.Quote(name), bind.Suggest(name, names))
		case !slices.ContainsFunc(j.wants.Pools, func(wanted pins.WantedImage) bool { return wanted.Pool == name }):
			j.findings.Error(j.poolPath(name), "the pool "+name+" sets its own image, so it has no pin to move",
				"edit or remove its amiId or releaseVersion")
		}
	}
}

func (j *job) poolPath(name string) report.Path {
	return config.PoolsPath.Index(slices.IndexFunc(j.config.Worker.NodePools, func(p config.Pool) bool { return p.Name == name }))
}
