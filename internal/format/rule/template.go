package rule

import "github.com/nodeuserdata/nodeuserdata/internal/format/report"

// Rules about CloudFormation templates.
var (
	MissingFunction = failure("missing-function",
		"A `UserData` contains the attribute's name instead of its value, because `!Sub` or `!GetAtt` is missing.")
	LoopIdentifierInText = warning("loop-identifier-in-text",
		"Text names the identifier of a `Fn::ForEach` outside `Fn::Sub`, where it may not be replaced.")
	AttributeEncodedTwice = warning("attribute-encoded-twice",
		"`Fn::Base64` encodes a script that contains the resource's attribute, which is already base64.")
	NoSignal = warning("no-signal",
		"An Auto Scaling group waits for signals, but its user data sends none.")
	OtherCluster = warning("other-cluster",
		"A managed node group belongs to one cluster, and its user data names another.")
	TemplateTooLarge = failure("template-too-large",
		"The user data documents of one template are too large in total, so some are not checked.")
)

func templateRules() []report.Rule {
	return []report.Rule{
		MissingFunction, LoopIdentifierInText, AttributeEncodedTwice, NoSignal, OtherCluster, TemplateTooLarge,
	}
}
