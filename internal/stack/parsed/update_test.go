package parsed

import (
	"encoding/json"
	"maps"
	"os/exec"
	"slices"
	"testing"

	"github.com/nodeuserdata/nodeuserdata/internal/pool/model"
	"github.com/nodeuserdata/nodeuserdata/test/testenv"
)

const readSchemas = `
import json, sys
from cfnlint.schema import PROVIDER_SCHEMA_MANAGER as schemas
paths = lambda kind: schemas.get_resource_schema("us-east-1", kind).schema["createOnlyProperties"]
print(json.dumps({kind: sorted(path.removeprefix("/properties/") for path in paths(kind)) for kind in sys.argv[1:]}))
`

func TestCreateOnlyFollowsCloudFormationsSchemas(t *testing.T) {
	kinds := map[string]string{
		model.RoleID: "AWS::IAM::Role", model.NodeGroupRoleID: "AWS::IAM::Role",
		model.InstanceProfileID: "AWS::IAM::InstanceProfile", model.PlacementGroupID: "AWS::EC2::PlacementGroup",
		model.LaunchTemplateID: "AWS::EC2::LaunchTemplate", model.GroupID: "AWS::AutoScaling::AutoScalingGroup", model.NodeGroupID: "AWS::EKS::Nodegroup",
	}
	// Moto's CloudFormation depends on cfn-lint, so its Python has the schemas.
	args := slices.AppendSeq([]string{"-c", readSchemas}, maps.Values(kinds))
	printed, err := exec.CommandContext(t.Context(), testenv.Tool(t, "moto-python"), args...).Output()
	var schemas map[string][]string
	if err != nil || json.Unmarshal(printed, &schemas) != nil {
		t.Fatal(err, string(printed))
	}
	for id, kind := range kinds {
		if !slices.Equal(CreateOnly[id], schemas[kind]) {
			t.Errorf("%s: the schema has %v, and the table %v", kind, schemas[kind], CreateOnly[id])
		}
	}
}
