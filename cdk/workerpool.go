package cdk

import (
	"github.com/aws/aws-cdk-go/awscdk/v2"
	"github.com/aws/aws-cdk-go/awscdk/v2/awsautoscaling"
	"github.com/aws/aws-cdk-go/awscdk/v2/awsec2"
	"github.com/aws/aws-cdk-go/awscdk/v2/awseks"
	"github.com/aws/aws-cdk-go/awscdk/v2/awsiam"
	"github.com/aws/constructs-go/constructs/v10"

	"github.com/nodeuserdata/nodeuserdata/cdk/internal/cfn"
	"github.com/nodeuserdata/nodeuserdata/cdk/nodepool"
	"github.com/nodeuserdata/nodeuserdata/internal/pool"
	"github.com/nodeuserdata/nodeuserdata/internal/pool/model"
	"github.com/nodeuserdata/nodeuserdata/internal/stack"
	"github.com/nodeuserdata/nodeuserdata/internal/stack/construct"
)

// WorkerPoolProps is one pool of cluster.yaml, with the same defaults and rules. Text can be a token,
// except in the keys that decide what is declared, such as amiFamily.
type WorkerPoolProps struct {
	// Provider is required. Get it from NewProvider or ProviderFromServiceToken.
	Provider *Provider
	// Cluster is the cluster to join. Only Name and SecurityGroupID are required.
	// The provider looks up the other values that it needs during deployment.
	Cluster PoolCluster

	// Name is required. It is the value of the node label node.kubernetes.io/role.
	Name string `json:"name"`
	// Managed makes an EKS managed node group instead of an Auto Scaling group.
	Managed bool `json:"managed"`
	// AmiFamily is the operating system. The default is AL2023.
	AmiFamily Family `json:"amiFamily"`
	// AmiVariant selects one of the family's images, such as nvidia.
	AmiVariant string `json:"amiVariant"`
	// AmiID is the image's ID. It is required for a self-managed pool.
	AmiID string `json:"amiId"`
	// ReleaseVersion is the AMI release of a managed node group.
	ReleaseVersion string `json:"releaseVersion"`

	// Ignore lists the names of rules whose findings are not reported.
	Ignore []string `json:"ignore"`

	nodepool.Capacity
	nodepool.Rolling
	nodepool.Launch
	nodepool.Host
	IAM nodepool.IAM `json:"iam"`

	// UserData holds more settings for the nodes. It cannot set what the pool sets itself, such as AmiFamily and Cluster.
	UserData *Properties `json:"userData"`
}

// PoolCluster is the cluster that a pool joins. It does not have to be made with the CDK.
type PoolCluster struct {
	Name *string
	// Version is the nodes' minor version, such as "1.34".
	Version *string
	// SecurityGroupID is the cluster security group that EKS created.
	SecurityGroupID *string `json:"securityGroupId"`
	// Endpoint, CertificateAuthority and ServiceCidr are as in Cluster. They are looked up if they are nil.
	Endpoint             *string `json:"endpoint"`
	CertificateAuthority *string `json:"certificateAuthority"`
	ServiceCidr          *string `json:"serviceCidr"`
	// Outpost is set for a local cluster on an Outpost, and ID is that cluster's ID.
	Outpost bool    `json:"outpost"`
	ID      *string `json:"id"`
}

// WorkerPool holds a pool's resources. A field is nil if the pool does not have that resource.
type WorkerPool struct {
	constructs.Construct

	LaunchTemplate   awsec2.CfnLaunchTemplate
	Role             awsiam.CfnRole
	AutoScalingGroup awsautoscaling.CfnAutoScalingGroup
	NodeGroup        awseks.CfnNodegroup

	roleARN *string
}

// NewWorkerPool declares a pool with its user data, role and access entry, in the region of scope's stack.
// Paths in its findings are spelled as in cluster.yaml. Self-managed nodes drain only if the cluster has a DrainQueue.
func NewWorkerPool(scope constructs.Construct, id string, props WorkerPoolProps) (*WorkerPool, error) {
	home := awscdk.Stack_Of(scope)
	w := &WorkerPool{}
	cluster := cfn.Tree(map[string]any{
		"clusterName": props.Cluster.Name, "kubernetesVersion": props.Cluster.Version, "cluster": props.Cluster,
		"region": home.Region(), "account": home.Account(),
	})
	given := cfn.Tree(props)
	embedding := pool.Embedding{
		StackName: *home.StackName(),
		GroupID:   *awscdk.Lazy_UncachedString(&groupID{w}, nil),
		Partition: *awscdk.Aws_PARTITION(),
		URLSuffix: *awscdk.Aws_URL_SUFFIX(),
	}
	resolved, findings := construct.Pool(cluster, given, embedding)
	checkProvider(props.Provider, &findings)
	if err := refusal(scope, id, findings); err != nil {
		return nil, err
	}
	constructs.NewConstruct_Override(w, scope, &id)
	annotate(w, findings)
	template := stack.PoolTemplate(resolved, *props.Provider.ServiceToken(w))
	declared := cfn.Declare(w, template)
	w.LaunchTemplate, _ = declared[model.LaunchTemplateID].(awsec2.CfnLaunchTemplate)
	w.AutoScalingGroup, _ = declared[model.GroupID].(awsautoscaling.CfnAutoScalingGroup)
	w.NodeGroup, _ = declared[model.NodeGroupID].(awseks.CfnNodegroup)
	if role := resolved.IAM.Role; role != nil {
		w.Role, _ = declared[role.LogicalID].(awsiam.CfnRole)
	}
	w.roleARN = declared.Text(template.Outputs[stack.RoleARNOutput].Value)
	return w, nil
}

// RoleARN returns the ARN of the nodes' role, whether the pool declares it or it exists already.
func (w *WorkerPool) RoleARN() *string {
	return w.roleARN
}

// groupID is read at synthesis, so that the nodes' signal follows an overridden logical ID.
type groupID struct {
	pool *WorkerPool
}

func (g *groupID) Produce(awscdk.IResolveContext) *string {
	return g.pool.AutoScalingGroup.LogicalId()
}
