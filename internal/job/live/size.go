package live

import (
	"context"

	"golang.org/x/sync/errgroup"

	"github.com/nodeuserdata/nodeuserdata/internal/aws/groups"
	"github.com/nodeuserdata/nodeuserdata/internal/stack"
)

// Size reads the size that a pool has now. It returns nil if the stack has no group. found may be nil.
func (s *Session) Size(ctx context.Context, found *Stack) (*groups.Size, error) {
	if !found.Exists() || found.Kind != stack.PoolKind {
		return nil, nil
	}
	client := groups.New(s.Config)
	read := client.Group
	if found.Template.Managed() {
		read = client.NodeGroup
	}
	id, err := s.Client.PhysicalID(ctx, found.ID, found.Template.GroupID())
	if id == "" {
		return nil, err
	}
	size, err := read(ctx, id)
	if err != nil {
		return nil, err
	}
	return &size, nil
}

// LoadSizes sets each stack's Size, or else its SizeErr. One failure does not stop the other reads.
func (s *Session) LoadSizes(ctx context.Context, list ...*Stack) {
	var group errgroup.Group
	group.SetLimit(ParallelReads)
	for _, found := range list {
		group.Go(func() error {
			found.Size, found.SizeErr = s.Size(ctx, found)
			return nil
		})
	}
	_ = group.Wait()
}
