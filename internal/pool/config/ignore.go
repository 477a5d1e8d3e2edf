package config

import (
	"fmt"
	"slices"

	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
)

// PoolsPath is the path of the list of pools in cluster.yaml.
const PoolsPath report.Path = "worker.nodePools"

// PoolIndex returns the index of the pool that a path is in.
func PoolIndex(at report.Path) (index int, inPool bool) {
	_, err := fmt.Sscanf(string(at), string(PoolsPath)+"[%d]", &index)
	return index, err == nil
}

// Ignored returns the names of the rules to skip in a pool. Its userData's Ignore property counts too.
func (f *File) Ignored(p *Pool) []string {
	names := slices.Concat(f.Ignore, p.Ignore)
	if own := p.UserData.Get("ignore"); own != nil {
		for _, item := range own.Items {
			names = append(names, item.Text)
		}
	}
	return names
}

// WithoutIgnored drops the findings that the top level ignores, or the pool that their path is in.
func (f *File) WithoutIgnored(findings report.Findings) report.Findings {
	return slices.DeleteFunc(slices.Clone(findings).Ignoring(f.Ignore), func(finding report.Finding) bool {
		i, inPool := PoolIndex(finding.Path)
		inPool = inPool && i < len(f.Worker.NodePools)
		return inPool && finding.Rule != "" && slices.Contains(f.Ignored(&f.Worker.NodePools[i]), finding.Rule)
	})
}
