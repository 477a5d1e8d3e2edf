package lock

import (
	"context"
	"path/filepath"
	"slices"

	"github.com/nodeuserdata/nodeuserdata/internal/aws/lookup"
	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/format/tree"
	"github.com/nodeuserdata/nodeuserdata/internal/pool"
	"github.com/nodeuserdata/nodeuserdata/internal/pool/config"
	"github.com/nodeuserdata/nodeuserdata/internal/pool/layer"
	"github.com/nodeuserdata/nodeuserdata/internal/pool/lockfile"
)

// run is one command. It works out every lock in memory before it writes any.
type run struct {
	Options
	configs []Config
	aws     *lookup.Client
	drafts  []*draft
}

// draft is a lock file that is not written yet.
type draft struct {
	// onDisk is nil if the file is absent or empty.
	onDisk, next *lockfile.Lock
	configs      []Config
}

// Run is RunAll for the one config that was read from path.
func Run(ctx context.Context, path string, root *tree.Node, options Options) (*Result, report.Findings) {
	results, findings := RunAll(ctx, []Config{{path, root}}, options)
	if results == nil {
		return nil, findings
	}
	return results[0], findings
}

// RunAll locks the configs, and returns a result for each lock file. After an error it returns none.
func RunAll(ctx context.Context, configs []Config, options Options) ([]*Result, report.Findings) {
	r := &run{Options: options, aws: &lookup.Client{ForConfig: true}}
	for _, c := range configs {
		if !r.has(c.Path) {
			r.configs = append(r.configs, c)
		}
	}
	var findings report.Findings
	for _, c := range r.configs {
		if len(r.configs) > 1 {
			r.announce("Locking %s", c.Path)
		}
		// Configs that extend one file would each repeat its findings.
		for _, finding := range r.lock(ctx, c) {
			if !slices.ContainsFunc(findings, func(earlier report.Finding) bool { return samePlace(earlier, finding) }) {
				findings.Add(finding)
			}
		}
	}
	if !findings.HasErrors() {
		findings.Add(r.checkDrafts()...)
	}
	if r.Strict {
		findings = findings.Strict()
	}
	if findings.HasErrors() {
		return nil, findings
	}
	results, failure := r.write()
	return results, append(findings, failure...)
}

func samePlace(a, b report.Finding) bool {
	return a.File == b.File && a.Line == b.Line && a.Path == b.Path && a.Message == b.Message
}

// has reports whether the command names this config.
func (r *run) has(path string) bool {
	return slices.ContainsFunc(r.configs, func(c Config) bool { return samePath(c.Path, path) })
}

// samePath does not follow the last link, since a link to a config has the lock file of its own folder.
func samePath(a, b string) bool {
	return filepath.Base(a) == filepath.Base(b) && layer.RealPath(filepath.Dir(a)) == layer.RealPath(filepath.Dir(b))
}

// realPath follows every link to a lock file, which may not exist yet.
func realPath(file string) string {
	return layer.RealPath(filepath.Join(layer.RealPath(filepath.Dir(file)), filepath.Base(file)))
}

func (r *run) draftOf(file string) *draft {
	wanted := realPath(file)
	for _, d := range r.drafts {
		if realPath(d.next.File) == wanted {
			return d
		}
	}
	return nil
}

// read returns a lock file as the earlier configs of the command have left it.
func (r *run) read(file string) (*lockfile.Lock, report.Findings) {
	if d := r.draftOf(file); d != nil {
		return d.next, nil
	}
	return lockfile.Read(file)
}

func (r *run) keepDraft(c Config, old, next *lockfile.Lock) {
	d := r.draftOf(next.File)
	if d == nil {
		d = &draft{onDisk: old}
		r.drafts = append(r.drafts, d)
	}
	d.next, d.configs = next, append(d.configs, c)
}

// withOwnConfigs marks the neighbours that the command names too, and adds those that link to the lock from another folder.
func (r *run) withOwnConfigs(neighbours []neighbour, self Config, lockFile string) []neighbour {
	for _, c := range r.configs {
		i := slices.IndexFunc(neighbours, func(other neighbour) bool { return samePath(other.path, c.Path) })
		switch {
		case i >= 0:
			neighbours[i].inRun = true
		case c.Path != self.Path && realPath(lockfile.PathFor(c.Path)) == realPath(lockFile):
			decoded, _, _ := config.Decode(c.Root)
			neighbours = append(neighbours, neighbour{path: c.Path, root: c.Root, config: decoded, inRun: true})
		}
	}
	return neighbours
}

// checkDrafts checks that no config has lost a pin to a later one. The rule lock-pin-shared says so first, unless it is ignored.
func (r *run) checkDrafts() report.Findings {
	var findings report.Findings
	for _, d := range r.drafts {
		for _, c := range d.configs[:len(d.configs)-1] {
			if resolved, _ := pool.Resolve(c.Root, d.next); resolved == nil {
				findings.Add(report.Finding{
					File: c.Path, Severity: report.Error,
					Message: "this config and a later one need different pins in " + d.next.File,
					Fix:     "give each NAME.yaml its own copy of the lock file, as NAME.lock.yaml",
				})
			}
		}
	}
	return findings
}
