package groups

import (
	"context"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"

	"github.com/nodeuserdata/nodeuserdata/internal/aws/account"
)

// Health is what EKS says of a managed node group.
type Health struct {
	Issues []Issue
	// Groups names the node group's Auto Scaling groups.
	Groups []string
}

// Issue is a fault of a managed node group.
type Issue struct {
	Code, Message string
	Resources     []string
}

// Health reads a managed node group by its physical ID, "cluster/name". One that has been deleted has nothing to say.
func (c *Client) Health(ctx context.Context, id string) (health Health, err error) {
	cluster, name, _ := strings.Cut(id, "/")
	described, err := c.describeNodeGroup(ctx, cluster, name)
	if code, _ := account.Refusal(err); code == "ResourceNotFoundException" {
		return health, nil
	}
	if described == nil {
		return health, err
	}
	if reported := described.Health; reported != nil {
		for _, issue := range reported.Issues {
			health.Issues = append(health.Issues, Issue{string(issue.Code), aws.ToString(issue.Message), issue.ResourceIds})
		}
	}
	if resources := described.Resources; resources != nil {
		for _, group := range resources.AutoScalingGroups {
			health.Groups = append(health.Groups, aws.ToString(group.Name))
		}
	}
	return health, nil
}
