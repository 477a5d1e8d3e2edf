package cdk

import (
	"fmt"
	"path"

	"github.com/aws/aws-cdk-go/awscdk/v2"
	"github.com/aws/constructs-go/constructs/v10"

	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/stack/construct"
)

func checkProvider(provider *Provider, f *report.Findings) {
	if provider == nil || provider.Function == nil && (provider.serviceToken == nil || *provider.serviceToken == "") {
		f.Error("Provider", "this is required", "pass the result of NewProvider, or of ProviderFromServiceToken with a function's ARN")
	}
}

// refusal returns an error that names the construct and lists its errors, or nil if there are none.
func refusal(scope constructs.Construct, id string, findings report.Findings) error {
	if err := findings.Err(); err != nil {
		return fmt.Errorf("%s:\n%w", path.Join(*scope.Node().Path(), id), err)
	}
	return nil
}

// annotate gives each warning an ID of its own, for AcknowledgeWarning.
func annotate(scope constructs.Construct, findings report.Findings) {
	for _, finding := range findings.Shown() {
		if finding.Severity == report.Warning {
			id, text := construct.Annotation(finding)
			awscdk.Annotations_Of(scope).AddWarningV2(&id, &text, nil)
		}
	}
}
