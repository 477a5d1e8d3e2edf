// Package location knows the partition, region and account of a cluster, and reports ARNs that lie elsewhere.
package location

import (
	"strings"

	"github.com/nodeuserdata/nodeuserdata/internal/pool/check"
	"github.com/nodeuserdata/nodeuserdata/internal/pool/config"
)

// Home is where the cluster is.
type Home struct {
	Partition string
	// Domain is the DNS suffix of the region's endpoints, such as amazonaws.com.
	Domain string
	// region and account are empty if they are not known.
	region, account string
}

// partitions maps the start of a region's name to its partition and its domain.
var partitions = []struct{ prefix, name, domain string }{
	{"cn-", "aws-cn", "amazonaws.com.cn"},
	{"us-gov-", "aws-us-gov", "amazonaws.com"},
	{"us-iso-", "aws-iso", "c2s.ic.gov"},
	{"us-isob-", "aws-iso-b", "sc2s.sgov.gov"},
	{"eu-isoe-", "aws-iso-e", "cloud.adc-e.uk"},
	{"us-isof-", "aws-iso-f", "csp.hci.ic.gov"},
	{"eusc-", "aws-eusc", "amazonaws.eu"},
}

// Of returns the home of the file's cluster.
func Of(file *config.File) Home {
	home := Home{Partition: "aws", Domain: "amazonaws.com"}
	for _, p := range partitions {
		if strings.HasPrefix(file.Region, p.prefix) {
			home.Partition, home.Domain = p.name, p.domain
		}
	}
	if check.Region.Matches(file.Region) {
		home.region = file.Region
	}
	if check.AccountID.Matches(file.Account) {
		home.account = file.Account
	}
	return home
}
