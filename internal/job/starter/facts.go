package starter

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws/arn"

	"github.com/nodeuserdata/nodeuserdata/internal/aws/account"
	"github.com/nodeuserdata/nodeuserdata/internal/aws/lookup"
	"github.com/nodeuserdata/nodeuserdata/internal/aws/network"
	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/format/rule"
)

// fewAddresses is about what two nodes take at once: the VPC CNI reserves addresses for future pods.
const fewAddresses = 64

// facts is what the config says.
type facts struct {
	Cluster, Region, Account, Version, InstanceType string
	Subnets                                         []subnet
	// Public is set when the pool must go into public subnets.
	Public bool
}

type subnet struct {
	network.Subnet
	Name string
}

func lookUp(ctx context.Context, options Options) (f facts, findings report.Findings) {
	client := &lookup.Client{ForConfig: true}
	cfg, err := client.Config(ctx, options.Region)
	if err != nil {
		return f, report.Findings{account.Finding(account.Failed(lookup.DescribeClusterAction, err))}
	}
	fmt.Fprintf(options.Progress, "Reading the subnets of the cluster %s in %s\n", options.Cluster, cfg.Region)
	cluster := client.Cluster(ctx, cfg.Region, options.Cluster, "", &findings)
	if findings.HasErrors() {
		return f, findings
	}
	subnets, err := network.Subnets(ctx, cfg, cluster.SubnetIDs)
	if err != nil {
		return f, report.Findings{account.Finding(err)}
	}
	if len(subnets) == 0 {
		findings.Error("", "none of the cluster's subnets exists in this account",
			"check the account, or write the file by hand with the subnets that nodes should use")
		return f, findings
	}
	// Without an ARN the config names no account, which is allowed.
	parsed, _ := arn.Parse(cluster.Arn)
	f = facts{
		Cluster: options.Cluster, Region: cfg.Region, Account: parsed.AccountID, Version: cluster.Version,
		InstanceType: options.InstanceType, Subnets: named(subnets, cfg.Region),
		Public: !slices.ContainsFunc(subnets, func(s network.Subnet) bool { return !s.Public }),
	}
	return f, f.checkSubnets()
}

// named sorts the subnets, private ones first, and calls them private-a, private-a-2, public-b and so on.
func named(subnets []network.Subnet, region string) []subnet {
	var all []subnet
	for _, s := range subnets {
		kind := "private-"
		if s.Public {
			kind = "public-"
		}
		all = append(all, subnet{s, kind + strings.TrimLeft(strings.TrimPrefix(s.Zone, region), "-")})
	}
	slices.SortFunc(all, func(a, b subnet) int { return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.ID, b.ID)) })
	uses := map[string]int{}
	for i, s := range all {
		uses[s.Name]++
		if uses[s.Name] > 1 {
			all[i].Name = fmt.Sprint(s.Name, "-", uses[s.Name])
		}
	}
	return all
}

// checkSubnets looks at the subnets that the pool gets. They are the control plane's, and may not suit nodes.
func (f facts) checkSubnets() (findings report.Findings) {
	const fix = "before you deploy, list the subnets that nodes should use"
	if f.Public {
		findings.Report(rule.UnsuitableSubnet, "subnets",
			"the cluster has no private subnet, so the pool's nodes will be in public ones", fix)
	}
	for _, s := range f.Subnets {
		switch {
		case s.Public != f.Public:
		case s.Public && !s.AssignsPublicIP:
			findings.Report(rule.UnsuitableSubnet, "subnets",
				s.ID+" is public but assigns no public addresses, so a node there cannot reach the internet", fix)
		case s.FreeAddresses < fewAddresses:
			findings.Report(rule.UnsuitableSubnet, "subnets",
				fmt.Sprintf("%s has only %d free addresses, and each pod takes one", s.ID, s.FreeAddresses), fix)
		}
	}
	return findings
}
