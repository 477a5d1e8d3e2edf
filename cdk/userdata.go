package cdk

import (
	"errors"
	"fmt"

	"github.com/aws/aws-cdk-go/awscdk/v2"
	"github.com/aws/aws-cdk-go/awscdk/v2/awsec2"
	"github.com/aws/constructs-go/constructs/v10"

	"github.com/nodeuserdata/nodeuserdata/cdk/internal/cfn"
	"github.com/nodeuserdata/nodeuserdata/internal/stack"
)

// NodeUserDataProps describes one node.
type NodeUserDataProps struct {
	// Provider is required. Get it from NewProvider or ProviderFromServiceToken.
	Provider *Provider
	Properties
}

// NodeUserData is a node's user data, in as many Custom::NodeUserData resources as its size needs.
// Use it only in the stack that declares it, because a CloudFormation export is too short for user data.
type NodeUserData struct {
	constructs.Construct

	text   *checkedText
	digest *string
}

// NewNodeUserData checks every value that is not a token, and declares the resources.
func NewNodeUserData(scope constructs.Construct, id string, props NodeUserDataProps) (*NodeUserData, error) {
	properties := cfn.Tree(props.Properties)
	findings := stack.CheckUserData(properties)
	checkProvider(props.Provider, &findings)
	if err := refusal(scope, id, findings); err != nil {
		return nil, err
	}
	u := &NodeUserData{}
	constructs.NewConstruct_Override(u, scope, &id)
	annotate(u, findings)
	template, document := stack.UserDataTemplate(properties, *props.Provider.ServiceToken(u))
	declared := cfn.Declare(u, template)
	u.digest = declared.Text(document.Digest)
	u.text = &checkedText{base64: declared.Text(document.Base64)}
	for _, check := range document.Checks {
		u.text.checks = append(u.text.checks, declared[check])
	}
	return u, nil
}

// Base64 returns the encoded user data, for a property that takes base64, such as a CfnLaunchTemplate's UserData.
// A resource that uses it deploys only after the function has checked that the parts fit together.
// Do not pass it to awsec2.UserData_Custom, which encodes it again. Use AttachTo instead.
func (u *NodeUserData) Base64() *string {
	return awscdk.Lazy_UncachedString(u.text, nil)
}

// Digest returns the SHA-256, in hex, of the bytes that EC2 will hold.
func (u *NodeUserData) Digest() *string {
	return u.digest
}

// AttachTo makes this the user data of an awsec2.LaunchTemplate or an awsec2.CfnLaunchTemplate of the same stack.
// It replaces any user data that the template had, such as the machine image's default.
func (u *NodeUserData) AttachTo(launchTemplate constructs.IConstruct) error {
	if launchTemplate == nil {
		return errors.New("AttachTo needs a launch template")
	}
	template, ok := launchTemplate.(awsec2.CfnLaunchTemplate)
	if !ok {
		template, ok = launchTemplate.Node().DefaultChild().(awsec2.CfnLaunchTemplate)
	}
	name := *launchTemplate.Node().Path()
	switch {
	case !ok:
		return fmt.Errorf("%s is not a launch template that this app declares; pass an awsec2.LaunchTemplate or an awsec2.CfnLaunchTemplate", name)
	case *template.Stack().Node().Path() != *awscdk.Stack_Of(u).Node().Path():
		return fmt.Errorf("%s is in another stack than %s, and an export is too short for user data; declare both in one stack", name, *u.Node().Path())
	}
	template.AddPropertyOverride(new("LaunchTemplateData.UserData"), u.text.base64)
	u.text.holdBack(template)
	return nil
}

// checkedText is the joined parts, with the resources that check them.
type checkedText struct {
	base64 *string
	checks []awscdk.CfnResource
}

// Produce learns which resource holds the text at the moment that the CDK resolves it.
func (c *checkedText) Produce(context awscdk.IResolveContext) *string {
	if holder, ok := context.Scope().(awscdk.CfnResource); ok {
		c.holdBack(holder)
	}
	return c.base64
}

// holdBack makes a resource that holds the text wait until the parts are known to fit together.
func (c *checkedText) holdBack(holder awscdk.CfnResource) {
	for _, check := range c.checks {
		holder.AddResourceDependency(check, nil)
	}
}
