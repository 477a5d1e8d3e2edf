package cfntemplate_test

import (
	"crypto/sha512"
	"encoding/base64"
	"strings"
	"testing"

	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
)

const inParts = `Transform: AWS::LanguageExtensions
Resources:
  Fn::ForEach::Parts:
    - Nr
    - ["1", "2"]
    - Data${Nr}:
        Type: Custom::NodeUserData
        Properties:
          ServiceToken: !ImportValue token
          Parts: 2
          Part: !Ref Nr
          AmiFamily: AL2023
          Cluster: {Name: prod}
  Check:
    Type: Custom::NodeUserData
    Properties:
      ServiceToken: !ImportValue token
      Verify: {UserData: !Join ["", [!GetAtt Data1.Part1Of2, !GetAtt Data2.Part2Of2]], Digest: !GetAtt Data1.Digest}
  Template:
    Type: AWS::EC2::LaunchTemplate
    DependsOn: Check
    Properties:
      LaunchTemplateData:
        ImageId: ami-1
        UserData: !Sub "${Data1.Part1Of2}${Data2.Part2Of2}"
  Group:
    Type: AWS::AutoScaling::AutoScalingGroup
    Properties: {LaunchTemplate: {LaunchTemplateId: !Ref Template}}
`

const managed = `Parameters:
  Image: {Type: String}
Conditions:
  Pinned: !Not [!Equals [!Ref Image, ""]]
Resources:
  Data:
    Type: Custom::NodeUserData
    Properties:
      ServiceToken: !ImportValue token
      AmiFamily: AL2023
      Mode: Managed
      Cluster: {Name: prod}
  Template:
    Type: AWS::EC2::LaunchTemplate
    Properties:
      LaunchTemplateData:
        UserData: !GetAtt Data.UserData
  Group:
    Type: AWS::EKS::Nodegroup
    Properties: {LaunchTemplate: {Id: !Ref Template}}
`

// spelledOut has its parts as the CDK writes them.
const spelledOut = `{"Resources": {
  "A": {"Type": "Custom::NodeUserData", "Properties": {"ServiceToken": "t", "Parts": 2, "Part": 1, "AmiFamily": "AL2023", "Cluster": {"Name": "prod", "Region": "us-east-1"}, "Revision": "a"}},
  "B": {"Type": "Custom::NodeUserData", "Properties": {"ServiceToken": "t", "Part": "2", "Parts": "2", "AmiFamily": "AL2023", "Cluster": {"Region": "us-east-1", "Name": "prod"},  "Revision":  "a"}},
  "V": {"Type": "Custom::NodeUserData", "Properties": {"ServiceToken": "t", "Verify": {"Digest": {"Fn::GetAtt": ["A", "Digest"]},
    "UserData": {"Fn::Join": ["", [{"Fn::GetAtt": ["A", "Part1Of2"]}, {"Fn::GetAtt": ["B", "Part2Of2"]}]]}}}},
  "T": {"Type": "AWS::EC2::LaunchTemplate", "DependsOn": ["V"], "Properties": {"LaunchTemplateData": {
    "UserData": {"Fn::Join": ["", [{"Fn::GetAtt": ["A", "Part1Of2"]}, {"Fn::GetAtt": ["B", "Part2Of2"]}]]}}}}
}}`

const (
	theJoin = `!Sub "${Data1.Part1Of2}${Data2.Part2Of2}"`
	waits   = "    CreationPolicy: {ResourceSignal: {Count: 1}}\n"
	cluster = "Cluster: {Name: prod}"
	hybrid  = `Resources:
  Data:
    Type: Custom::NodeUserData
    Properties:
      ServiceToken: t
      AmiFamily: Ubuntu
      Cluster: {Name: prod, Region: eu-west-1, Version: "1.34"}
      Hybrid: {Ssm: {ActivationId: 0a1b2c3d-1111-2222-3333-444455556666, ActivationCode: abcdefghij0123456789}}
Outputs:
  Shown: {Value: !GetAtt Data.Digest}
`
)

// noise is a property of about size bytes that do not compress.
func noise(size int) string {
	var data []byte
	for sum := sha512.Sum512(nil); len(data) < size; sum = sha512.Sum512(sum[:]) {
		data = append(data, sum[:]...)
	}
	return "BeforeJoin: echo " + base64.StdEncoding.EncodeToString(data)
}

func TestCheck(t *testing.T) {
	type edits = []string
	for name, row := range map[string]struct {
		template string
		edits    edits
		want     string // in the only finding; "" for none
	}{
		"parts in a loop":                {inParts, nil, ""},
		"parts spelled out":              {spelledOut, nil, ""},
		"a managed node group":           {managed, nil, ""},
		"a hybrid digest in Outputs":     {hybrid, nil, ""},
		"a dependency through a Ref":     {inParts, edits{"DependsOn: Check", "", "ImageId: ami-1", "ImageId: ami-1\n        KeyName: !Ref Check"}, ""},
		"a dependency by way of another": {inParts, edits{"DependsOn: Check", "DependsOn: [Wait]", "  Group:", "  Wait: {Type: X, DependsOn: Check}\n  Group:"}, ""},
		"whole numbers with a point":     {spelledOut, edits{`"Part": 1,`, `"Part": 1.0, "ServiceTimeout": 300.0,`}, ""},
		"one slice in Outputs":           {inParts + "Outputs: {One: {Value: !GetAtt Data1.Part1Of2}}", nil, ""},
		"mistakes that are not ours":     {managed + "  Other: {Type: X, Properties: {A: !Ref Nothing, B: 1.30}}", nil, ""},
		"Fn::Base64 around a digest":     {managed + `  Other: {Type: X, Properties: {UserData: {"Fn::Base64": !Sub "#${Data.Digest}"}}}`, nil, ""},

		"a mistake is shown once for a loop": {inParts, edits{cluster, cluster + "\n          Lables: {}"}, "t.yaml:14: error: Resources.Data1.Properties.Lables: unknown key"},
		"and once for parts spelled out":     {spelledOut, edits{`"AL2023"`, `"AL2024"`}, "t.yaml:2: error: Resources.A.Properties.AmiFamily"},
		"a slice with no number":             {spelledOut, edits{`"Part": 1, `, ""}, "error: Resources.A.Properties.Part: this is required when Parts is above 1"},
		"an unknown value is noted":          {managed, edits{"Name: prod", "Name: !Ref Image"}, "t.yaml:12: note: Resources.Data.Properties.Cluster.Name: not checked"},
		"an ssm reference is noted":          {managed, edits{"Name: prod", `Name: "{{resolve:ssm:/name}}"`}, "note: Resources.Data.Properties.Cluster.Name"},
		"a secret is refused once":           {managed, edits{"Name: prod", `Name: "{{resolve:secretsmanager:name}}"`}, "error: Resources.Data.Properties.Cluster.Name: CloudFormation does not resolve"},
		"text that is not ASCII":             {managed, edits{cluster, cluster + "\n      BeforeJoin: echo größe"}, "warning: Resources.Data.Properties.BeforeJoin: CloudFormation is reported"},
		"an identifier outside Fn::Sub":      {inParts, edits{cluster, cluster + "\n          BeforeJoin: echo ${Nr}"}, "put !Sub before it"},
		"an ssm name that is not known":      {managed, edits{"Name: prod", `Name: !Sub "{{resolve:ssm:/${Image}}}"`}, "note: Resources.Data.Properties.Cluster.Name"},
		"no ServiceToken":                    {managed, edits{"ServiceToken: !ImportValue token", ""}, "t.yaml:6: error: Resources.Data.Properties.ServiceToken"},
		"a key of CloudFormation's case":     {inParts, edits{"DependsOn", "dependsOn"}, "write DependsOn"},
		"a loop without the transform":       {inParts, edits{"Transform: AWS::LanguageExtensions", ""}, "add Transform: AWS::LanguageExtensions"},
		"a loop that cannot be expanded":     {"Parameters: {P: {Type: CommaDelimitedList}}\n" + inParts, edits{`["1", "2"]`, "!Ref P"}, "note: Resources: what this adds to the template is not checked; give --parameter P=VALUE"},
		"a resource that is switched off":    {hybrid + "Conditions: {Never: !Equals [a, b]}", edits{"    Type:", "    Condition: Never\n    Type:"}, "note: Resources.Data: not checked"},
		"none of our resources":              {"Resources: {A: {Type: X}}", nil, "note: the template has no Custom::NodeUserData"},
		"no resources at all":                {"AWSTemplateFormatVersion: 2010-09-09", nil, "error: the template has no map of Resources"},

		"too few parts":            {inParts, edits{cluster, cluster + "\n          " + noise(5000)}, "t.yaml:10: error: Resources.Data1.Properties.Parts: by estimate"},
		"too much for no Parts":    {managed, edits{cluster, cluster + "\n      " + noise(2500)}, "t.yaml:6: error: Resources.Data.Properties.Parts"},
		"a part missing":           {inParts, edits{theJoin, "!GetAtt Data1.Part1Of2"}, "t.yaml:25: error: Resources.Template.Properties.LaunchTemplateData.UserData: the join leaves out part 2 of 2"},
		"a part missing in Verify": {inParts, edits{"!GetAtt Data1.Part1Of2, ", "", "Data1.Digest", "Data2.Digest"}, "Verify.UserData: the join leaves out part 1 of 2"},
		"parts out of order":       {inParts, edits{theJoin, `!Sub "${Data2.Part2Of2}${Data1.Part1Of2}"`}, "out of order: Part2Of2, Part1Of2"},
		"out of order in Outputs":  {inParts + `Outputs: {All: {Value: !Sub "${Data2.Part2Of2}${Data1.Part1Of2}"}}`, nil, "Outputs.All.Value: the parts are out of order"},
		"a part twice":             {inParts, edits{theJoin, `!Sub "${Data1.Part1Of2}${Data2.Part2Of2}${Data2.Part2Of2}"`}, "repeats a part"},
		"a delimiter":              {inParts, edits{`!Join [""`, `!Join [","`}, "other text or white space"},
		"a block scalar":           {inParts, edits{theJoin, "!Sub |\n          ${Data1.Part1Of2}${Data2.Part2Of2}"}, "other text or white space"},
		"two whole documents":      {managed, edits{"!GetAtt Data.UserData", `!Sub "${Data.UserData}${Data.UserData}"`}, "complete user data documents are joined"},
		"a part with no resource":  {inParts, edits{theJoin, `!Sub "${Data1.Part1Of2}${Data2.Part2Of2}${Data3.Part3Of2}"`}, `no parameter or resource "Data3"`},
		"parts that differ":        {spelledOut, edits{`"Revision":  "a"`, `"Revision": "b"`}, "t.yaml:3: error: Resources.B: this part differs from A in Revision"},
		"a loop that differs":      {inParts, edits{cluster, cluster + "\n          Revision: !Ref Nr"}, "differs from Data1 in Revision"},
		"no DependsOn":             {inParts, edits{"DependsOn: Check", ""}, "not verified, so a node could get parts that do not match; add DependsOn: Check to Template"},
		"no Verify":                {inParts, edits{"  Check:\n    Type: Custom::NodeUserData", "  Check:\n    Type: Other", "Verify: {UserData", "Verify: {Text"}, "add a Custom::NodeUserData whose Verify"},
		"Verify of the wrong hash": {inParts, edits{"Data1.Digest", "Data1.Size"}, "Verify.Digest: this is not the digest"},
		"a branch that is wrong":   {managed, edits{"!GetAtt Data.UserData", "!If [Pinned, !GetAtt Data.UserData, !Ref Data]"}, "Ref gives the physical ID of Data"},
		"a join that is not known": {managed, edits{"!GetAtt Data.UserData", "!Select [!Ref Image, [!GetAtt Data.UserData]]"}, "note: Resources.Template.Properties.LaunchTemplateData.UserData: the Fn::Join is not checked"},

		"an attribute of another count": {inParts, edits{"${Data2.Part2Of2}", "${Data2.Part2Of3}"}, `Data2 has no attribute "Part2Of3"; use Data2.Part2Of2`},
		"UserData of a part":            {inParts, edits{theJoin, "!GetAtt Data1.UserData"}, "use Data1.Part1Of2, joined with the other parts"},
		"UserData of a Verify":          {inParts, edits{theJoin, "!GetAtt Check.UserData"}, "the resources that it verifies"},
		"an attribute's letter case":    {managed, edits{"Data.UserData", "Data.Userdata"}, "did you mean UserData?"},
		"the digest as user data":       {managed, edits{"Data.UserData", "Data.Digest"}, "Data.Digest is not user data"},
		"Fn::Base64":                    {managed, edits{"!GetAtt Data.UserData", `{"Fn::Base64": !GetAtt Data.UserData}`}, "error: Resources.Template.Properties.LaunchTemplateData.UserData: the attribute is base64 already"},
		"Fn::Base64 around a join":      {inParts, edits{theJoin, `{"Fn::Base64": ` + theJoin + "}"}, "encodes it twice"},
		"a script that decodes it":      {managed, edits{"!GetAtt Data.UserData", `{"Fn::Base64": !Sub "echo ${Data.UserData} | base64 -d"}`}, "warning: "},
		"hybrid data in Outputs":        {hybrid, edits{"!GetAtt Data.Digest", `!Sub "data: ${Data.UserData}"`}, "t.yaml:10: error: Outputs.Shown.Value: this output shows a hybrid node's user data"},

		"Managed with an image":                    {managed, edits{"        UserData:", "        ImageId: !Ref Image\n        UserData:"}, "t.yaml:11: error: Resources.Data.Properties.Mode: the mode is \"Managed\", but Template has an ImageId"},
		"ManagedCustomAmi with no image":           {managed, edits{"Mode: Managed", "Mode: ManagedCustomAmi"}, "set Mode: Managed"},
		"no Mode for a node group":                 {managed, edits{"Mode: Managed", ""}, `the mode is "SelfManaged", but Template has no ImageId`},
		"Managed for a scaling group":              {managed, edits{"AWS::EKS::Nodegroup", "AWS::AutoScaling::AutoScalingGroup"}, "set Mode: SelfManaged"},
		"Managed, an image and no group":           {managed, edits{"AWS::EKS::Nodegroup", "X", "        UserData:", "        ImageId: ami-1\n        UserData:"}, "has an ImageId"},
		"an image that may be there":               {managed, edits{"        UserData:", "        ImageId: !If [Pinned, !Ref Image, !Ref AWS::NoValue]\n        UserData:"}, "note: Resources.Template.Properties.LaunchTemplateData.UserData: Mode is not checked"},
		"a group that waits in vain":               {inParts + waits, nil, "warning: Resources.Data1.Properties.Signal: Group waits for signals"},
		"a launch hook is no signal":               {inParts + waits, edits{cluster, cluster + "\n          FormatVersion: 2\n          Signal: {LaunchHook: ready}"}, "Group waits for signals"},
		"a signal to the group":                    {inParts + waits, edits{cluster, cluster + "\n          Signal: {Stack: s, Resource: Group}"}, ""},
		"a signal of the user's own":               {inParts + waits, edits{cluster, cluster + "\n          AfterJoin: cfn-signal --stack s"}, ""},
		"a signal to another resource":             {inParts + waits, edits{cluster, cluster + "\n          Signal: {Stack: s, Resource: Workers}"}, `they go to "Workers"`},
		"a branch and a group that may never meet": {managed, edits{"Mode: Managed", "", "!GetAtt Data.UserData", "!If [Pinned, !Ref AWS::NoValue, !GetAtt Data.UserData]", "  Group:\n", "  Group:\n    Condition: Pinned\n"}, ""},
		"another family's AmiType":                 {managed, edits{"{LaunchTemplate:", "{AmiType: BOTTLEROCKET_x86_64, LaunchTemplate:"}, "use one that starts with AL2023_"},
		"a node group of another cluster":          {managed, edits{"{LaunchTemplate:", "{ClusterName: dev, LaunchTemplate:"}, `the user data is for the cluster "prod", but Group belongs to "dev"`},
		"a node group of the same cluster":         {managed, edits{"{LaunchTemplate:", "{ClusterName: prod, LaunchTemplate:"}, ""},
		"a node group of an unknown cluster":       {managed, edits{"{LaunchTemplate:", "{ClusterName: !ImportValue name, LaunchTemplate:"}, ""},
		"a node group's cluster in a parameter":    {managed, edits{"{LaunchTemplate:", `{ClusterName: "{{resolve:ssm:/name}}", LaunchTemplate:`}, ""},
		"a node group with an empty cluster name":  {managed, edits{"{LaunchTemplate:", `{ClusterName: "", LaunchTemplate:`}, ""},
		"Bottlerocket with no AmiType":             {managed, edits{"AL2023", "Bottlerocket"}, "without this EKS picks Amazon Linux"},
	} {
		t.Run(name, func(t *testing.T) {
			template := row.template
			for i := 0; i < len(row.edits); i += 2 {
				if !strings.Contains(template, row.edits[i]) {
					t.Fatalf("the template has no %q", row.edits[i])
				}
				template = strings.ReplaceAll(template, row.edits[i], row.edits[i+1])
			}
			findings := read(t, template, nil).Check()
			if len(findings) != min(1, len(row.want)) || !strings.Contains(findings.String(), row.want) {
				t.Errorf("want only %q, got:\n%s", row.want, findings)
			}
		})
	}
}

func TestEachResourceKeepsItsOwnFindings(t *testing.T) {
	const broken = `{"Type": "Custom::NodeUserData", "Properties": {"ServiceToken": "t", "AmiFamily": "AL2024", "Cluster": {"Name": "a"}}}`
	findings := read(t, `{"Resources": {"A": `+broken+`, "B": `+broken+`}}`, nil).Check()
	if findings.Count(report.Error) != 2 {
		t.Errorf("want an error for each of two resources on one line, got:\n%s", findings)
	}
}
