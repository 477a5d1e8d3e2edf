package pool

import (
	"reflect"
	"strings"

	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/format/rule"
	"github.com/nodeuserdata/nodeuserdata/internal/node/kubelet"
	"github.com/nodeuserdata/nodeuserdata/internal/pool/check"
	"github.com/nodeuserdata/nodeuserdata/internal/pool/config"
	"github.com/nodeuserdata/nodeuserdata/internal/pool/group"
	"github.com/nodeuserdata/nodeuserdata/internal/pool/image"
	"github.com/nodeuserdata/nodeuserdata/internal/pool/launch"
	"github.com/nodeuserdata/nodeuserdata/internal/pool/location"
	"github.com/nodeuserdata/nodeuserdata/internal/pool/machine"
	"github.com/nodeuserdata/nodeuserdata/internal/pool/model"
	"github.com/nodeuserdata/nodeuserdata/internal/pool/role"
	"github.com/nodeuserdata/nodeuserdata/internal/pool/tags"
	"github.com/nodeuserdata/nodeuserdata/internal/pool/userdata"
)

// resolvePool runs each step after those whose results it reads.
func (k *cluster) resolvePool(c check.Checker, in *config.Pool) *model.Pool {
	file := k.file
	out := &model.Pool{Name: in.Name, StackName: k.stackPrefix + model.PoolInfix + in.Name, Written: position(c)}
	out.Ignore = file.Ignored(in)
	rule.CheckNames(in.Ignore, c.Path("ignore"), c.Findings)
	groupID := model.GroupID
	if k.embedding != nil {
		out.StackName, groupID = k.embedding.StackName, k.embedding.GroupID
	}
	tags.CheckStack(c, c.Path("stackTags"), in.StackTags)
	out.StackTags = tags.Merge(file.StackTags, in.StackTags)
	if len(in.CustomSettings) > 0 {
		c.Refuse("customSettings", "this was only for customized kube-aws templates",
			"remove it, and move your changes to userData or to your own CDK app")
	}
	checkSwitches(c, file, in)
	k.home.CheckPool(c, in)

	subnets := k.subnets.Place(c, in)
	out.Zone = subnets.Zone
	types := machine.Choose(c, file, in, k.pins)
	picked := image.Pick(c, file, in, types[0], k.pins)
	out.KubernetesVersion, out.Architecture = picked.Version, picked.Architecture
	ipv6 := strings.Contains(k.facts.ServiceCidr, ":") && !c.IsToken(k.facts.ServiceCidr) || k.embedding != nil && k.embedding.IPv6
	picked.CheckTypes(c, types, ipv6)
	out.LaunchTemplate, out.PlacementStrategy = launch.Template(c, launch.Inputs{
		File: file, Pool: in, Pins: k.pins, Types: types, Subnets: subnets,
		AmiID: picked.AmiID, ClusterSecurityGroup: k.facts.SecurityGroupID,
	})
	signal := group.DecideSignal(c, file, in, out.StackName, groupID)
	var node kubelet.Settings
	out.UserData, node = userdata.Build(c, userdata.Inputs{
		File: file, Pool: in, Pins: k.pins, Types: types, Image: picked, Cluster: k.facts, Signal: signal,
		Partition: k.home.Partition, Domain: k.home.Domain, LooksUp: k.embedding != nil,
		Launch: out.LaunchTemplate.Data,
	})
	out.IAM = role.Resolve(c, role.Inputs{
		File: file, Pool: in, Partition: k.home.Partition, Signal: signal, Registry: k.roles, IPv6: ipv6,
		NamedByID: out.UserData.Traits.NamedByID,
	})
	inputs := group.Inputs{
		File: file, Pool: in, Types: types, Subnets: subnets.IDs, Image: picked, Signal: signal,
		Launch: out.LaunchTemplate.Data, Node: node, StackTags: out.StackTags,
		Pins: k.pins, LocalStorage: out.UserData.Traits.LocalStorage,
	}
	if in.Managed {
		out.NodeGroup = group.Managed(c, inputs)
	} else {
		out.Group = group.AutoScaling(c, inputs)
	}
	if k.facts.Outpost {
		location.CheckOutpost(c, in, out)
	}
	return out
}

func position(c check.Checker) model.Position {
	for _, located := range c.Source.Locate(report.Findings{{Path: c.At}}) {
		return model.Position{File: located.File, Line: located.Line, Path: c.At}
	}
	return model.Position{}
}

// checkSwitches refuses settings that would do nothing because enabled was forgotten.
// With enabled: false the user has parked them on purpose.
func checkSwitches(c check.Checker, file *config.File, in *config.Pool) {
	for key, block := range map[string]any{
		config.MixedKey: in.AutoScalingGroup.MixedInstances, "loadBalancer": in.LoadBalancer, "targetGroup": in.TargetGroup,
		"efa": in.EFA, "ephemeralImageStorage": in.EphemeralImageStorage, "awsEnvironment": in.AwsEnvironment,
		"nodeRepair": in.NodeRepair, "warmPool": in.WarmPool,
	} {
		if !reflect.ValueOf(block).IsZero() && !c.Has(key+".enabled") {
			c.Refuse(key+".enabled", "this is not set, so the settings beside it would do nothing", "set it to true or false")
		}
	}
	for _, plugin := range []config.Switch{in.Plugins.ClusterAutoscaler, in.Plugins.Dashed} {
		if plugin.Enabled != nil && plugin.On() != file.Autoscales(in) {
			c.Refuse("kubeAwsPlugins", "one key of the pool turns the cluster autoscaler on, and another turns it off",
				"keep only autoscaling.clusterAutoscaler")
		}
	}
	if !reflect.ValueOf(in.SpotFleet).IsZero() && in.SpotFleet.TargetCapacity == nil {
		c.Refuse("spotFleet.targetCapacity", "this is not set, so the settings beside it would do nothing",
			"set it to the fleet's size, or to 0 to turn the fleet off")
	}
}
