package pool

import (
	"slices"
	"strings"

	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/format/tree"
	"github.com/nodeuserdata/nodeuserdata/internal/pool/config"
	"github.com/nodeuserdata/nodeuserdata/internal/pool/model"
)

// Embedding places one pool in a stack that someone else owns.
type Embedding struct {
	// StackName and GroupID name the stack and the logical resource that the nodes send their signal to.
	StackName, GroupID string
	// Partition and URLSuffix are used when the region is a token.
	Partition, URLSuffix string
	// IPv6 is true if the cluster uses IPv6. It is needed when the service CIDR is not known yet.
	IPv6 bool
	// Tokens returns the values in a text that are not known yet. Such text is passed through unchecked.
	Tokens func(text string) []string
}

// ResolvePool resolves one pool with no file and no lock. cluster has cluster.yaml's top-level keys, and nodePool
// those of one pool. The model has that one pool, which owns its access entry even for an existing role.
// Cluster facts that are left out are looked up at deployment. Findings about the pool have paths that start at it.
// A token in a key that decides the pool's shape, such as tenancy, never reaches the model: CheckTokens refuses it.
func ResolvePool(cluster, nodePool *tree.Node, in Embedding) (*model.Model, report.Findings) {
	worker := tree.Entry{Key: "worker", Value: tree.From(map[string]any{"nodePools": []any{nodePool}})}
	root := &tree.Node{Kind: tree.Map, Entries: append(slices.Clone(cluster.Entries), worker)}
	r := resolve(root, nil, &in)
	findings := slices.Concat(r.findings, r.unpinned)
	for i, finding := range findings {
		inside := strings.TrimPrefix(string(finding.Path), string(config.PoolsPath.Index(0)))
		findings[i].Path = report.Path(strings.TrimPrefix(inside, "."))
	}
	return unlessErrors(r.model, findings.Sorted())
}

func (e *Embedding) tokens(text string) []string {
	if e == nil || e.Tokens == nil {
		return nil
	}
	return e.Tokens(text)
}
