package lookup

import (
	"context"
	"errors"
	"fmt"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/eks"
	"github.com/aws/aws-sdk-go-v2/service/eks/types"

	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/node/spec"
)

// DescribeClusterAction is the IAM action of a cluster's look-up.
const DescribeClusterAction = "eks:DescribeCluster"

const useRef = "; for a cluster made by the same stack, name it with !Ref"

// ErrNoCluster means that the account has no such cluster in the region.
var ErrNoCluster = errors.New("the cluster was not found")

// Cluster is what EKS says of a cluster.
type Cluster struct {
	spec.ClusterFacts
	Arn, VPC string
	// SubnetIDs are the control plane's subnets.
	SubnetIDs []string
	// AuthenticationMode is API, API_AND_CONFIG_MAP or CONFIG_MAP.
	AuthenticationMode string
}

// Cluster describes a cluster that nodes can join, or adds an error at the given path.
func (c *Client) Cluster(ctx context.Context, region, name string, at report.Path, f *report.Findings) Cluster {
	cfg, err := c.Config(ctx, region)
	if err != nil {
		c.explainFact(err, DescribeClusterAction, at, f)
		return Cluster{}
	}
	described, err := describeCluster(ctx, cfg, name)
	switch {
	case errors.Is(err, ErrNoCluster):
		f.Error(at, fmt.Sprintf("the cluster %s was not found in %s", report.Quote(name), cfg.Region),
			"check the name, the region and the account"+c.templateAdvice(useRef))
	case err != nil:
		c.explainFact(err, DescribeClusterAction, at, f)
	default:
		cluster := clusterFrom(described)
		// The status would not do as the test: nodes can join a cluster that is UPDATING.
		if cluster.Endpoint != "" && cluster.CertificateAuthority != "" {
			return cluster
		}
		message, fix := c.whyNotJoinable(described)
		f.Error(at, "the cluster "+report.Quote(name)+" "+message, fix)
	}
	return Cluster{}
}

// DescribeCluster describes a cluster in any state.
func DescribeCluster(ctx context.Context, cfg aws.Config, name string) (Cluster, error) {
	described, err := describeCluster(ctx, cfg, name)
	return clusterFrom(described), err
}

func describeCluster(ctx context.Context, cfg aws.Config, name string) (types.Cluster, error) {
	answer, err := eks.NewFromConfig(cfg).DescribeCluster(ctx, &eks.DescribeClusterInput{Name: &name})
	if _, missing := errors.AsType[*types.ResourceNotFoundException](err); missing {
		return types.Cluster{}, ErrNoCluster
	}
	if err != nil {
		return types.Cluster{}, err
	}
	return orZero(answer.Cluster), nil
}

func clusterFrom(described types.Cluster) Cluster {
	network, vpc := orZero(described.KubernetesNetworkConfig), orZero(described.ResourcesVpcConfig)
	cluster := Cluster{
		ClusterFacts: spec.ClusterFacts{
			Endpoint:             aws.ToString(described.Endpoint),
			CertificateAuthority: aws.ToString(orZero(described.CertificateAuthority).Data),
			ServiceCidr:          aws.ToString(network.ServiceIpv4Cidr),
			SecurityGroupID:      aws.ToString(vpc.ClusterSecurityGroupId),
			Version:              aws.ToString(described.Version),
		},
		Arn:                aws.ToString(described.Arn),
		VPC:                aws.ToString(vpc.VpcId),
		SubnetIDs:          vpc.SubnetIds,
		AuthenticationMode: string(orZero(described.AccessConfig).AuthenticationMode),
	}
	if network.IpFamily == types.IpFamilyIpv6 {
		cluster.ServiceCidr = aws.ToString(network.ServiceIpv6Cidr)
	}
	if described.OutpostConfig != nil {
		cluster.Outpost, cluster.ID = true, aws.ToString(described.Id)
	}
	return cluster
}

func (c *Client) whyNotJoinable(described types.Cluster) (message, fix string) {
	switch {
	case described.ConnectorConfig != nil:
		return "is only registered through the EKS Connector, so EKS does not know its endpoint", "name a cluster that EKS runs"
	case described.Status == types.ClusterStatusCreating || described.Status == types.ClusterStatusPending:
		return "is still being created and has no endpoint yet", "wait until it is ACTIVE" + c.templateAdvice(useRef)
	default:
		return fmt.Sprintf("has no endpoint or no certificate authority, and its status is %q", described.Status), "name a cluster that is ACTIVE"
	}
}

// orZero reads a member that the API may leave out.
func orZero[T any](member *T) T {
	if member == nil {
		return *new(T)
	}
	return *member
}
