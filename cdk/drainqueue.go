package cdk

import (
	"github.com/aws/aws-cdk-go/awscdk/v2/awssqs"
	"github.com/aws/constructs-go/constructs/v10"

	"github.com/nodeuserdata/nodeuserdata/cdk/internal/cfn"
	"github.com/nodeuserdata/nodeuserdata/internal/stack"
	"github.com/nodeuserdata/nodeuserdata/internal/stack/construct"
)

// DrainQueueProps names the cluster whose nodes are drained.
type DrainQueueProps struct {
	// ClusterName is the name of the EKS cluster. It is required.
	ClusterName *string
	// HandlerRoleARN is an existing IAM role for the pods of aws-node-termination-handler. By default a role is created.
	HandlerRoleARN *string
	// LongestDrainTimeout is the highest DrainTimeout of the cluster's pools, in minutes. The default is 5.
	// The handler retries a drain for only this long.
	LongestDrainTimeout int
}

// DrainQueue holds the AWS resources that aws-node-termination-handler needs. A cluster has one, for all of its pools.
type DrainQueue struct {
	constructs.Construct

	// Queue is the SQS queue. Use Queue.Ref() as the handler's queueURL setting.
	Queue awssqs.CfnQueue

	managedTag string
}

// NewDrainQueue declares the queue, its EventBridge rules, the handler's role and its Pod Identity association.
func NewDrainQueue(scope constructs.Construct, id string, props DrainQueueProps) (*DrainQueue, error) {
	given := construct.DrainQueue{LongestDrainTimeout: props.LongestDrainTimeout}
	if props.ClusterName != nil {
		given.ClusterName = *props.ClusterName
	}
	if props.HandlerRoleARN != nil {
		given.HandlerRoleARN = *props.HandlerRoleARN
	}
	drain, findings := given.Resolve()
	if err := refusal(scope, id, findings); err != nil {
		return nil, err
	}
	q := &DrainQueue{managedTag: drain.ManagedTag}
	constructs.NewConstruct_Override(q, scope, &id)
	declared := cfn.Declare(q, stack.DrainTemplate(*props.ClusterName, drain))
	q.Queue, _ = declared[stack.DrainQueueID].(awssqs.CfnQueue)
	return q, nil
}

// ManagedTag returns the handler's managedTag setting: the tag that marks this cluster's nodes.
func (q *DrainQueue) ManagedTag() *string {
	return &q.managedTag
}
