package assembly

import (
	"cmp"

	"github.com/nodeuserdata/nodeuserdata/internal/stack"
)

// The default qualifier of `cdk bootstrap`, and the bootstrap versions that a CDK app requires.
const (
	qualifier     = "hnb659fds"
	deployVersion = 6
	lookupVersion = 8
)

func needsBootstrap(version int) bootstrap {
	return bootstrap{Version: version, Parameter: "/cdk-bootstrap/" + qualifier + "/version"}
}

// environment is where the stacks go. With no account, the CDK's command line fills in that of its credentials.
type environment struct {
	account, region string
}

func (e environment) name(purpose string) string {
	return "cdk-" + qualifier + "-" + purpose + "-" + e.accountID() + "-" + e.region
}

func (e environment) accountID() string {
	return cmp.Or(e.account, "${AWS::AccountId}")
}

func (e environment) role(purpose string) string {
	return "arn:${AWS::Partition}:iam::" + e.accountID() + ":role/" + e.name(purpose+"-role")
}

func (e environment) bucket() string {
	return e.name("assets")
}

func (e environment) bucketInTemplate() any {
	if e.account == "" {
		return stack.Call{Function: "Fn::Sub", Argument: e.bucket()}
	}
	return e.bucket()
}

// asset has the CDK upload one file as it is.
func (e environment) asset(file, key string) fileAsset {
	to := destination{Bucket: e.bucket(), Key: key, Region: e.region, Role: e.role("file-publishing")}
	return fileAsset{Source: source{Path: file, Packaging: "file"}, Destinations: map[string]destination{e.region: to}}
}
