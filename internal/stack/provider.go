package stack

import "strings"

// Logical IDs and output names in the provider's template. templates/provider.yaml uses the same names.
const (
	FunctionID         = "Function"
	ServiceTokenOutput = "ServiceToken"

	functionRoleID = "Role"
	logGroupID     = "LogGroup"
	exportSuffix   = "-" + ServiceTokenOutput
)

// DefaultLogRetentionDays is how long the function's log is kept.
const DefaultLogRetentionDays = 90

// Code is where in S3 the function's zip is. It is the one value that differs between the ways to deploy.
type Code struct {
	Bucket any `json:"S3Bucket"`
	Key    any `json:"S3Key"`
}

// ExportName returns the name under which a provider's stack exports its function's ARN.
func ExportName(providerStack string) string {
	return providerStack + exportSuffix
}

// ProviderOfExport is the reverse of ExportName.
func ProviderOfExport(exportName string) string {
	return strings.TrimSuffix(exportName, exportSuffix)
}

// ProviderTemplate declares the function, its role and its log group.
// The function takes its stack's name, because a resource's ServiceToken can never change.
func ProviderTemplate(stackName string, code Code, logRetentionDays float64) *Template {
	t := newTemplate()
	logs := t.add(logGroupID, "AWS::Logs::LogGroup", Object{
		"LogGroupName":    "/aws/lambda/" + stackName,
		"RetentionInDays": logRetentionDays,
	})
	logs.DeletionPolicy = "Delete"
	logs.UpdateReplacePolicy = "Delete"

	role := t.addServiceRole(functionRoleID, "lambda.amazonaws.com", []string{"sts:AssumeRole"}, inlinePolicy("render",
		allow(GetAtt{logGroupID, "Arn"}, "logs:CreateLogStream", "logs:PutLogEvents"),
		allow(Join{"arn:", partition, ":eks:*:", accountID, ":cluster/*"}, "eks:DescribeCluster"),
		allow("*", "ec2:DescribeInstanceTypes"),
	))
	role.suppress(suppression{
		rule:     "AwsSolutions-IAM5",
		findings: `/^Resource::(\*|arn:.*:eks:\*:.*:cluster\/\*)$/`,
		reason: "The function only reads. One provider serves any cluster of the account, " +
			"and ec2:DescribeInstanceTypes has no resource to narrow it to.",
	})

	t.add(FunctionID, "AWS::Lambda::Function", Object{
		"FunctionName":  stackName,
		"Description":   "Renders user data for Custom::NodeUserData.",
		"Code":          code,
		"Handler":       "bootstrap",
		"Runtime":       "provided.al2023",
		"Architectures": []string{"arm64"},
		"MemorySize":    512,
		"Timeout":       30,
		"Role":          GetAtt{functionRoleID, "Arn"},
		"LoggingConfig": Object{"LogGroup": Ref(logGroupID)},
	})
	t.Outputs[ServiceTokenOutput] = Output{
		Description: "The ServiceToken of every Custom::NodeUserData resource in this region.",
		Value:       GetAtt{FunctionID, "Arn"},
		Export:      &Export{Name: ExportName(stackName)},
	}
	return t
}
