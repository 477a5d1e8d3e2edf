package starter

import (
	"fmt"
	"strings"
	"unicode"

	"sigs.k8s.io/yaml"

	"github.com/nodeuserdata/nodeuserdata/internal/pool/config"
)

// maxPrefix is the longest stackNamePrefix.
const maxPrefix = 49

// header and pool are the fixed text of the new file. They are not encoded, because a YAML encoder would drop their comments.
const (
	header = `# The worker pools of one EKS cluster. After an edit, run "nodeuserdata lock" and "nodeuserdata deploy" on it.
# Commit this file and its lock. "nodeuserdata schema cluster" lists every key.
`
	subnetsComment = `
# These are the control plane's subnets. Replace them if nodes belong in others.
# A pool that names no subnets gets all the private ones.
subnets:
`
	pool = `
worker:
  nodePools:
    # Each pool is one CloudFormation stack.
    - name: general
      amiFamily: AL2023
      instanceType: %s
      # A roll needs room for one node more than minSize.
      autoScalingGroup: {minSize: 2, maxSize: 4}
      rootVolume: {size: 50}
      # nodeLabels: {example.org/team: web}
      # taints: [{key: example.org/team, value: web, effect: NoSchedule}]
`
)

// config returns the text of cluster.yaml.
func (f facts) config() []byte {
	text := []byte(header)
	text = fmt.Appendf(text, "formatVersion: %d\nuserDataFormatVersion: 2\n\n", config.FormatVersion)
	text = fmt.Appendf(text, "clusterName: %s\nregion: %s\n", scalar(f.Cluster), scalar(f.Region))
	if f.Account != "" {
		text = fmt.Appendf(text, "account: %q\n", f.Account)
	}
	text = append(text, "# The version picks the nodes' images. Raise it after you upgrade the control plane.\n"...)
	text = fmt.Appendf(text, "kubernetesVersion: %q\n", f.Version)
	if prefix := stackPrefix(f.Cluster); prefix != "" {
		text = fmt.Appendf(text, "# The cluster's name cannot start a stack's name.\nstackNamePrefix: %s\n", scalar(prefix))
	}

	text = append(text, subnetsComment...)
	for _, s := range f.Subnets {
		text = fmt.Appendf(text, "  - {name: %s, id: %s, availabilityZone: %s, private: %t}\n",
			scalar(s.Name), scalar(s.ID), scalar(s.Zone), !s.Public)
	}
	text = fmt.Appendf(text, pool, scalar(f.InstanceType))
	if f.Public {
		text = append(text, "      # The cluster has no private subnet.\n      private: false\n"...)
	}
	return text
}

// scalar quotes text where YAML would read it as something else, as it would a cluster named 2024 or no.
func scalar(text string) string {
	encoded, _ := yaml.Marshal(text) // text always encodes
	return strings.TrimSpace(string(encoded))
}

// stackPrefix returns "" if the cluster's own name will do. A stack's name starts with a letter.
func stackPrefix(cluster string) string {
	prefix := strings.ReplaceAll(cluster, "_", "-")
	if !unicode.IsLetter(rune(prefix[0])) {
		prefix = "eks-" + prefix
	}
	prefix = prefix[:min(len(prefix), maxPrefix)]
	if prefix == strings.ReplaceAll(cluster, "_", "-") {
		return ""
	}
	return prefix
}
