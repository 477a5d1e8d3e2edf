package stack

import (
	"github.com/nodeuserdata/nodeuserdata/internal/pool/model"
	"github.com/nodeuserdata/nodeuserdata/internal/stack/token"
)

// DrainQueueID is the logical ID of the queue that aws-node-termination-handler reads.
const DrainQueueID = "DrainQueue"

// The service account that the Helm chart of aws-node-termination-handler creates, if the release has the chart's name.
const (
	handlerNamespace      = "kube-system"
	handlerServiceAccount = "aws-node-termination-handler"
)

// shortestRetention, in seconds, is what the handler's README suggests.
const shortestRetention = 300

var queueARN = GetAtt{DrainQueueID, "Arn"}

// drainEvents are those that the handler acts on. No rule lists the pools' groups,
// so that pools come and go without a change here. The handler filters by tag.
//
// A rebalance recommendation is left out, because the handler would drain the node at once. A group with
// CapacityRebalance launches a replacement first and then runs the terminate hook. Any other never replaces the node.
var drainEvents = []struct {
	id, source, detailType string
	detail                 Object
}{
	{"TerminateRule", "aws.autoscaling", "EC2 Instance-terminate Lifecycle Action", nil},
	{"SpotInterruptionRule", "aws.ec2", "EC2 Spot Instance Interruption Warning", nil},
	{"StateChangeRule", "aws.ec2", "EC2 Instance State-change Notification", nil},
	{"ScheduledChangeRule", "aws.health", "AWS Health Event", Object{
		"service":           []string{"EC2"},
		"eventTypeCategory": []string{"scheduledChange"},
	}},
}

// DrainTemplate declares the drain queue, the rules that fill it and the handler's identity.
func DrainTemplate(clusterName string, drain *model.Drain) *Template {
	t := newTemplate()
	queue := t.add(DrainQueueID, "AWS::SQS::Queue", Object{
		// The handler retries a drain only when its message comes again, so that must last as long as the hook.
		"MessageRetentionPeriod": max(shortestRetention, drain.LongestSeconds),
		// EventBridge cannot use the KMS key that AWS manages for SQS.
		"SqsManagedSseEnabled": true,
	})
	queue.suppress(suppression{
		rule:   "AwsSolutions-SQS3",
		reason: "An event is of use only for the minutes until its node is gone, so there is nothing to replay.",
	})
	t.addQueuePolicy(t.addDrainRules())

	var roleARN any = drain.HandlerRoleARN
	if drain.HandlerRoleARN == "" {
		roleARN = t.addHandlerRole(drain.ManagedTag)
	}
	t.add("DrainHandlerIdentity", "AWS::EKS::PodIdentityAssociation", Object{
		"ClusterName":    clusterName,
		"Namespace":      handlerNamespace,
		"ServiceAccount": handlerServiceAccount,
		"RoleArn":        roleARN,
	})
	t.Outputs["DrainQueueUrl"] = Output{Value: Ref(DrainQueueID)}
	t.Outputs["DrainManagedTag"] = Output{Value: drain.ManagedTag}
	return t
}

func (t *Template) addDrainRules() (ruleARNs []any) {
	for _, event := range drainEvents {
		pattern := Object{"source": []string{event.source}, "detail-type": []string{event.detailType}}
		if event.detail != nil {
			pattern["detail"] = event.detail
		}
		t.add(event.id, "AWS::Events::Rule", Object{
			"EventPattern": pattern,
			"Targets":      []any{Object{"Id": DrainQueueID, "Arn": queueARN}},
		})
		ruleARNs = append(ruleARNs, GetAtt{event.id, "Arn"})
	}
	return ruleARNs
}

func (t *Template) addQueuePolicy(ruleARNs []any) {
	send := allow(queueARN, "sqs:SendMessage")
	send["Principal"] = Object{"Service": "events.amazonaws.com"}
	send["Condition"] = Object{"ArnEquals": Object{"aws:SourceArn": ruleARNs}}
	onlyTLS := Object{
		"Effect":    "Deny",
		"Principal": Object{"AWS": "*"},
		"Action":    "sqs:*",
		"Resource":  queueARN,
		"Condition": Object{"Bool": Object{"aws:SecureTransport": "false"}},
	}
	t.add("DrainQueuePolicy", "AWS::SQS::QueuePolicy", Object{
		"Queues":         []any{Ref(DrainQueueID)},
		"PolicyDocument": policyDocument(send, onlyTLS),
	})
}

func (t *Template) addHandlerRole(managedTag string) GetAtt {
	const id = "DrainHandlerRole"
	if token.In(managedTag) {
		// A condition's key cannot wait for the deployment. Every drained group has this tag too.
		managedTag = model.HandlerTag
	}
	complete := allow(anyGroup, "autoscaling:CompleteLifecycleAction")
	complete["Condition"] = Object{"Null": Object{"autoscaling:ResourceTag/" + managedTag: "false"}}

	trustActions := []string{"sts:AssumeRole", "sts:TagSession"}
	role := t.addServiceRole(id, "pods.eks.amazonaws.com", trustActions, inlinePolicy("drain",
		allow(queueARN, "sqs:ReceiveMessage", "sqs:DeleteMessage"),
		complete,
		allow("*", "autoscaling:DescribeAutoScalingInstances", "autoscaling:DescribeTags", "ec2:DescribeInstances"),
	))
	role.suppress(suppression{
		rule:     "AwsSolutions-IAM5",
		findings: `/^Resource::(\*|arn:.*:autoScalingGroup:\*)$/`,
		reason: "The Describe actions have no resource to narrow them to, " +
			"and a tag condition limits the groups without listing the pools.",
	})
	return GetAtt{id, "Arn"}
}
