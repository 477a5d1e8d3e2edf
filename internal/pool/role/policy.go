package role

import (
	"bytes"
	"encoding/json"
	"fmt"

	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/format/rule"
	"github.com/nodeuserdata/nodeuserdata/internal/pool/check"
	"github.com/nodeuserdata/nodeuserdata/internal/pool/config"
	"github.com/nodeuserdata/nodeuserdata/internal/pool/model"
)

// launchHookPolicySize is that of the policy which package stack adds, but for the stack's name,
// in the partition and region with the longest names.
const launchHookPolicySize = 536

func (b *builder) checkPolicySize(role *model.Role) {
	policies := role.Policies
	if role.MaySignal {
		// Package stack adds this policy, with the stack's real ID.
		stackID := fmt.Sprintf("arn:%s:cloudformation:%s:111122223333:stack/%s/%036d", b.Partition, b.File.Region, b.Signal.Stack, 0)
		signal := model.Statement{Effect: "Allow", Actions: []string{"cloudformation:SignalResource"}, Resources: []string{stackID}}
		policies = append([]model.Policy{{Document: document(signal)}}, policies...)
	}
	size := 0
	if role.LaunchHookOf != "" {
		size = launchHookPolicySize + len(b.Signal.Stack)
	}
	for _, policy := range policies {
		var encoded bytes.Buffer
		encoder := json.NewEncoder(&encoded)
		encoder.SetEscapeHTML(false)        // an escaped < would count as six characters
		_ = encoder.Encode(policy.Document) // plain data
		size += len(bytes.Join(bytes.Fields(encoded.Bytes()), nil))
	}
	if size > maxInlineSize {
		b.Report(rule.InlinePolicySize, b.Path("iam.policy"),
			fmt.Sprintf("the role's inline policies would have %d characters, and IAM allows %d", size, maxInlineSize),
			"move statements to a managed policy, and list it in iam.role.managedPolicies")
	}
}

// ipv6Policy stands in for AmazonEKS_CNI_Policy, which covers IPv4 only.
func (b *builder) ipv6Policy() model.Policy {
	return model.Policy{Name: "cni-ipv6", Document: document(
		model.Statement{Effect: "Allow", Resources: []string{"*"}, Actions: []string{
			"ec2:AssignIpv6Addresses", "ec2:DescribeInstances", "ec2:DescribeInstanceTypes",
			"ec2:DescribeNetworkInterfaces", "ec2:DescribeSecurityGroups", "ec2:DescribeSubnets", "ec2:DescribeTags",
		}},
		model.Statement{Effect: "Allow", Actions: []string{"ec2:CreateTags"}, Resources: []string{"arn:" + b.Partition + ":ec2:*:*:network-interface/*"}},
	)}
}

func (b *builder) statements() []model.Statement {
	var statements []model.Statement
	for i, in := range b.Pool.IAM.Policy.Statements {
		at := b.Path("iam.policy.statements").Index(i)
		for key, list := range map[string][]string{"actions": in.Actions, "resources": in.Resources} {
			if len(list) == 0 {
				b.Error(at.Field(key), "the list is empty", "add one, or remove the statement")
			}
		}
		b.MatchEach(at.Field("actions"), in.Actions, check.IAMAction)
		b.MatchEach(at.Field("resources"), in.Resources, check.IAMResource)
		statements = append(statements, model.Statement{
			Effect: in.Effect, Actions: in.Actions, Resources: in.Resources,
			Conditions: b.conditions(at.Field("conditions"), in.Conditions),
		})
	}
	return statements
}

func (b *builder) conditions(at report.Path, in config.Conditions) map[string]map[string][]string {
	out := map[string]map[string][]string{}
	for operator, keys := range in {
		at := at.Key(operator)
		if !check.IAMOperator.Matches(operator) {
			b.Error(at, report.Quote(operator)+" is not "+check.IAMOperator.What, check.IAMOperator.Fix)
		}
		if len(keys) == 0 {
			b.Error(at, "the operator has no keys", "add one, or remove the operator")
		}
		out[operator] = map[string][]string{}
		for key, values := range keys {
			switch {
			case !check.IAMConditionKey.Matches(key):
				b.Error(at.Key(key), report.Quote(key)+" is not "+check.IAMConditionKey.What, check.IAMConditionKey.Fix)
			case len(values) == 0:
				b.Error(at.Key(key), "the list is empty", "add a value, or remove the key")
			}
			out[operator][key] = values
		}
	}
	return out
}

func document(statements ...model.Statement) model.Document {
	return model.Document{Version: "2012-10-17", Statements: statements}
}
