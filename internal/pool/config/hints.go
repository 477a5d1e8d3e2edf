package config

import (
	"cmp"
	"reflect"
	"strings"

	"github.com/nodeuserdata/nodeuserdata/internal/format/bind"
	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/node/spec"
)

// poolSynonyms leads from the names that eksctl, Terraform and the EKS API use to a pool's keys.
var poolSynonyms = map[string]string{
	"profile": "profiles", "extends": "profiles",
	"ami": "amiId", "image": "amiId", "imageid": "amiId", "amitype": "amiFamily",
	"labels": "nodeLabels", "tags": "instanceTags", "version": "kubernetesVersion",
	"min": "autoScalingGroup.minSize", "minsize": "autoScalingGroup.minSize", "max": "autoScalingGroup.maxSize", "size": "count",
	"desiredcapacity": "autoScalingGroup.minSize", "desiredsize": "autoScalingGroup.minSize",
	"scalingconfig": "autoScalingGroup", "updateconfig": "rolling", "maxunavailable": "waitSignal.maxBatchSize",
	"instancerefresh": "rolling.strategy", "noderepairconfig": "nodeRepair", "warmpoolconfig": "warmPool",
	"instancetypes": MixedKey + ".instanceTypes", "type": "instanceType",
	"spot": MixedKey, "capacitytype": MixedKey, "instancesdistribution": MixedKey,
	"volumesize": "rootVolume.size", "disksize": "rootVolume.size", "volumetype": "rootVolume.type",
	"volumeiops": "rootVolume.iops", "volumethroughput": "rootVolume.throughput", "volumeencrypted": "rootVolume.encrypted",
	"privatenetworking": "private", "subnetids": "subnets", "availabilityzones": "subnets",
	"targetgrouparns": "targetGroup.arns", "efaenabled": "efa.enabled", "noderole": "iam.roleArn", "ssh": "keyName",
	"prebootstrapcommands": "userData.beforeJoin", "postbootstrapcommands": "userData.afterJoin",
	"kubeletextraconfig": "userData.kubelet.config", "kubeletextraargs": "kubeletOpts", "maxpodspernode": "userData.kubelet.config.maxPods",
}

// topSynonyms is poolSynonyms for the top level.
var topSynonyms = map[string]string{
	"extend": "extends", "include": "extends", "includes": "extends", "profiles": "worker.profiles",
	"name": "clusterName", "version": "kubernetesVersion", "tags": "stackTags",
	"pools": string(PoolsPath), "nodegroups": string(PoolsPath), "managednodegroups": string(PoolsPath),
}

// meantKey returns the key that an unknown key of the top level or of a pool stands for, or "".
// It knows other tools' names, and keys that were written a level or two too high.
func meantKey(at report.Path) string {
	steps := at.Steps()
	name := strings.ToLower(string(steps[len(steps)-1]))
	switch {
	case len(steps) == 1:
		return cmp.Or(topSynonyms[name], nestedKey(reflect.TypeFor[File](), name))
	case len(steps) == 4 && at.Within(PoolsPath):
		return cmp.Or(poolSynonyms[name], nestedKey(reflect.TypeFor[Pool](), name), UserDataKey(name))
	}
	return ""
}

// nestedKey returns the path of the one key below t that has the name, or "" if there are none or several.
func nestedKey(t reflect.Type, name string) string {
	found := keysNamed(t, name, "")
	if len(found) != 1 {
		return ""
	}
	return string(found[0])
}

func keysNamed(t reflect.Type, name string, at report.Path) []report.Path {
	var found []report.Path
	for _, field := range bind.Fields(t) {
		if strings.EqualFold(field.Name, name) {
			found = append(found, at.Field(field.Name))
		}
		if field.Type.Kind() == reflect.Struct {
			found = append(found, keysNamed(field.Type, name, at.Field(field.Name))...)
		}
	}
	return found
}

// UserDataKey returns where a pool has the property of this name, or "".
func UserDataKey(name string) string {
	for _, field := range bind.Fields(reflect.TypeFor[spec.Node]()) {
		key := strings.ToLower(field.Name[:1]) + field.Name[1:]
		if strings.EqualFold(key, name) && DecidedByPool[key] == "" {
			return "userData." + key
		}
	}
	return ""
}
