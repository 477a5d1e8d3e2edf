package cfntemplate

import (
	"fmt"
	"strings"

	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/format/rule"
)

// checkCluster compares the cluster of a managed node group with the one that its user data names.
func (c *checker) checkCluster(group *resource, s *source) {
	named, actual := s.properties.Get("Cluster").Get("Name"), group.properties.Get("ClusterName")
	if group.kind != nodeGroup || !named.Scalar() || !actual.Scalar() {
		return
	}
	name := strings.TrimSpace(named.Text)
	// A dynamic reference, such as {{resolve:ssm:/name}}, gets its value only during the deployment.
	known := name != "" && actual.Text != "" && !strings.Contains(actual.Text, "{{resolve:")
	if !known || name == actual.Text {
		return
	}
	message := fmt.Sprintf("the user data is for the cluster %s, but %s belongs to %s", report.Quote(name), group.name, report.Quote(actual.Text))
	at := s.at.Join("Properties.Cluster.Name")
	c.add(s.resource, s.unlessIgnored(under(rule.OtherCluster, named, at, message, "give both the same name"))...)
}
