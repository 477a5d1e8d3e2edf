package cdk

import (
	"github.com/aws/aws-cdk-go/awscdk/v2"
	"github.com/aws/aws-cdk-go/awscdk/v2/awslambda"
	"github.com/aws/constructs-go/constructs/v10"

	"github.com/nodeuserdata/nodeuserdata/cdk/internal/asset"
	"github.com/nodeuserdata/nodeuserdata/cdk/internal/cfn"
	"github.com/nodeuserdata/nodeuserdata/internal/stack"
	"github.com/nodeuserdata/nodeuserdata/internal/stack/construct"
)

// ProviderProps holds the settings of a provider. The zero value, or nil, gives the defaults.
type ProviderProps struct {
	// LogRetentionDays is how many days CloudWatch Logs keeps the function's log. The default is 90.
	LogRetentionDays *float64
}

// Provider is the function that answers Custom::NodeUserData. One serves any number of stacks in its account and region.
type Provider struct {
	// Function is the Lambda function. It is nil for a provider from ProviderFromServiceToken.
	Function awslambda.CfnFunction

	serviceToken *string
}

// NewProvider builds the function with the Go tool and declares it, with its role and log group.
// A resource's ServiceToken can never change, so the names are fixed: the function has its stack's
// name, and its ARN is exported as <stack>-ServiceToken. A stack therefore holds one provider at most.
func NewProvider(scope constructs.Construct, id string, props *ProviderProps) (*Provider, error) {
	name := *awscdk.Stack_Of(scope).StackName()
	if err := construct.CheckProviderStack(name); err != nil {
		return nil, err
	}
	executable, err := asset.BuildFunction()
	if err != nil {
		return nil, err
	}
	provider := constructs.NewConstruct(scope, &id)
	code, err := asset.AddFunction(provider, executable)
	if err != nil {
		return nil, err
	}
	var retentionDays float64 = stack.DefaultLogRetentionDays
	if props != nil && props.LogRetentionDays != nil {
		retentionDays = *props.LogRetentionDays
	}
	template := stack.ProviderTemplate(name, code, retentionDays)
	declared := cfn.Declare(provider, template)
	declared.DeclareOutputs(provider, template)
	// The resources have fixed names. One whose logical ID followed a renamed construct would collide with itself.
	for logicalID, resource := range declared {
		resource.OverrideLogicalId(&logicalID)
	}
	function, _ := declared[stack.FunctionID].(awslambda.CfnFunction)
	return &Provider{Function: function}, nil
}

// ProviderFromServiceToken refers to a provider that is already deployed, by its function's ARN
// or by a token, such as the result of awscdk.Fn_ImportValue.
func ProviderFromServiceToken(serviceToken *string) *Provider {
	return &Provider{serviceToken: serviceToken}
}

// ServiceToken returns the ServiceToken for a resource in scope, and makes scope's stack deploy after the provider's.
// It imports the fixed export, so the provider's template does not depend on who uses it.
func (p *Provider) ServiceToken(scope constructs.Construct) *string {
	if p.Function == nil {
		return p.serviceToken
	}
	home, user := p.Function.Stack(), awscdk.Stack_Of(scope)
	for user.NestedStackParent() != nil {
		user = user.NestedStackParent()
	}
	if *user.Node().Path() == *home.Node().Path() {
		return p.Function.AttrArn()
	}
	user.AddStackDependency(home, new("it holds the provider of Custom::NodeUserData"))
	return awscdk.Fn_ImportValue(new(stack.ExportName(*home.StackName())))
}
