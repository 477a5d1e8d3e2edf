package pool

import (
	"cmp"
	"slices"
	"strings"

	"github.com/nodeuserdata/nodeuserdata/internal/format/rule"
	"github.com/nodeuserdata/nodeuserdata/internal/node/spec"
	"github.com/nodeuserdata/nodeuserdata/internal/pool/check"
	"github.com/nodeuserdata/nodeuserdata/internal/pool/config"
	"github.com/nodeuserdata/nodeuserdata/internal/pool/location"
	"github.com/nodeuserdata/nodeuserdata/internal/pool/lockfile"
	"github.com/nodeuserdata/nodeuserdata/internal/pool/model"
	"github.com/nodeuserdata/nodeuserdata/internal/pool/pins"
	"github.com/nodeuserdata/nodeuserdata/internal/pool/role"
	"github.com/nodeuserdata/nodeuserdata/internal/pool/subnet"
	"github.com/nodeuserdata/nodeuserdata/internal/pool/tags"
)

// cluster holds what the pools of one file have in common.
type cluster struct {
	file *config.File
	// embedding is nil for a cluster.yaml.
	embedding   *Embedding
	stackPrefix string
	home        location.Home

	pins    *pins.Pins
	facts   spec.ClusterFacts
	subnets subnet.List
	roles   *role.Registry
}

// newCluster checks the top-level keys.
func newCluster(c check.Checker, file *config.File, lock *lockfile.Lock, embedding *Embedding) *cluster {
	c.Match("clusterName", file.ClusterName, check.ClusterName)
	c.Match("region", file.Region, check.Region)
	c.Match("account", file.Account, check.AccountID)
	c.Match("kubernetesVersion", file.KubernetesVersion, check.MinorVersion)
	c.Match("experimental.nodeDrainer.iamRole.arn", file.Experimental.NodeDrainer.IAMRole.ARN, check.RoleARN)
	tags.CheckStack(c, "stackTags", file.StackTags)
	rule.CheckNames(file.Ignore, "ignore", c.Findings)

	k := &cluster{
		file:        file,
		embedding:   embedding,
		stackPrefix: cmp.Or(file.StackNamePrefix, strings.ReplaceAll(file.ClusterName, "_", "-")),
		pins:        pins.New(file, lock, embedding == nil),
		subnets:     subnet.NewList(c, file),
		roles:       role.NewRegistry(embedding == nil),
	}
	k.facts = k.pins.Cluster(c, file.Cluster)
	k.home = location.Of(file)
	if c.IsToken(file.Region) {
		k.home.Partition, k.home.Domain = embedding.Partition, embedding.URLSuffix
	}
	k.home.CheckCluster(c, file, k.facts.Endpoint)
	k.checkProvider(c)
	return k
}

func (k *cluster) checkProvider(c check.Checker) {
	switch {
	case k.embedding != nil:
	case k.file.StackNamePrefix != "":
		c.Match("stackNamePrefix", k.stackPrefix, check.StackPrefix)
	case check.ClusterName.Matches(k.file.ClusterName):
		c.Match("clusterName", k.stackPrefix, check.StackPrefix)
	}
	token := k.file.Provider.ServiceToken
	c.Match("provider.serviceToken", token, check.FunctionARN)
	if check.FunctionARN.Matches(token) && c.Source.Known("region") && strings.Split(token, ":")[3] != k.file.Region {
		c.Error("provider.serviceToken", "this function is in another region, and CloudFormation can call only one in the stack's region",
			"deploy a provider in "+k.file.Region)
	}
}

// model returns a model with no pools yet.
func (k *cluster) model() *model.Model {
	m := &model.Model{
		ClusterName: k.file.ClusterName, Region: k.file.Region, Account: k.file.Account, Partition: k.home.Partition,
		StackPrefix: k.stackPrefix, StackTags: k.file.StackTags, ServiceToken: k.file.Provider.ServiceToken,
		Ignore: k.file.Ignore,
	}
	if m.ServiceToken == "" {
		m.ProviderStack = k.stackPrefix + model.ProviderSuffix
	}
	return m
}

// share returns the stack for what the pools share, or nil, and marks the pools that use it.
func (k *cluster) share(pools []*model.Pool) *model.Shared {
	shared := &model.Shared{StackName: k.stackPrefix + model.SharedSuffix, AccessEntries: k.roles.SharedEntries()}
	for _, p := range pools {
		p.UsesShared = slices.ContainsFunc(shared.AccessEntries, func(e model.AccessEntry) bool { return e.PrincipalARN == p.IAM.RoleARN })
		if p.Group != nil && p.Group.DrainSeconds() > 0 {
			p.UsesShared = true
			shared.Drain = cmp.Or(shared.Drain, &model.Drain{
				ManagedTag: model.ManagedTag(k.file.ClusterName), HandlerRoleARN: k.file.Experimental.NodeDrainer.IAMRole.ARN,
			})
			shared.Drain.LongestSeconds = max(shared.Drain.LongestSeconds, p.Group.DrainSeconds())
		}
	}
	if shared.AccessEntries == nil && shared.Drain == nil {
		return nil
	}
	return shared
}
