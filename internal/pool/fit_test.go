package pool_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/nodeuserdata/nodeuserdata/internal/pool"
	"github.com/nodeuserdata/nodeuserdata/internal/pool/lockfile"
)

// ruleCase is a pool that gets exactly one finding under the rule, at a path that ends with at. With no at, it gets none.
type ruleCase struct{ name, top, pool, at string }

func runRuleCases(t *testing.T, rule string, cases []ruleCase) {
	t.Helper()
	lock := &lockfile.Lock{InstanceTypes: map[string]lockfile.InstanceType{
		"g6.xlarge":  {Architecture: "x86_64", VCPUs: 4, MemoryMiB: 16384, Interfaces: 4, AddressesPerInterface: 15, InstanceStore: true},
		"m6i.large":  {Architecture: "x86_64", VCPUs: 2, MemoryMiB: 8192, Interfaces: 3, AddressesPerInterface: 10},
		"m6i.xlarge": {Architecture: "x86_64", VCPUs: 4, MemoryMiB: 16384, Interfaces: 4, AddressesPerInterface: 15},
	}}
	for _, c := range cases {
		t.Run(rule+"/"+c.name, func(t *testing.T) {
			_, findings := pool.Resolve(parse(t, clusterYAML(c.top, c.pool)), lock)
			var paths []string
			for _, finding := range findings {
				if finding.Rule == rule && finding.Line > 0 {
					paths = append(paths, string(finding.Path))
				}
			}
			if findings.Blocked() || len(paths) != min(len(c.at), 1) || !strings.HasSuffix(strings.Join(paths, ""), c.at) {
				t.Errorf("want one at %q, got:\n%s", c.at, findings)
			}
		})
	}
}

func nodeConfig(spec string) string {
	return `userData: {userData: "apiVersion: node.eks.aws/v1alpha1\nkind: NodeConfig\nspec: ` + spec + `\n"}`
}

func TestInstanceTypesAgainstTheLaunchTemplate(t *testing.T) {
	const oneZone = "subnets: [{name: a}], "
	runRuleCases(t, "instance-type-feature", []ruleCase{
		{"EBS optimization of t2", "", "instanceType: t2.large, ebsOptimized: true", "ebsOptimized"},
		{"of one size of a family", "", "instanceType: r3.large, ebsOptimized: true", "ebsOptimized"},
		{"of a size that has it", "", "instanceType: r3.xlarge, ebsOptimized: true", ""},
		{"turned off", "", "instanceType: t2.large, ebsOptimized: false", ""},
		{"of the second type", "", mixed("instanceTypes: [t3.large, t2.large]") + "ebsOptimized: true", "ebsOptimized"},
		{"of an inherited type, managed", "workerInstanceType: t2.large", managed + "ebsOptimized: true", "ebsOptimized"},
		{"a cluster group of the default type", "", oneZone + "placement: {strategy: cluster}", "placement.strategy"},
		{"a cluster group of flex", "", oneZone + "instanceType: m7i-flex.large, placement: {strategy: cluster}", "placement.strategy"},
		{"dedicated t2", "workerTenancy: dedicated", "instanceType: t2.large", "workerTenancy"},
		{"dedicated t3", "", "tenancy: dedicated", ""},
		{"Spot HPC", "", "instanceType: hpc7g.4xlarge, spotPrice: 1", "instanceType"},
		{"a capacity block of the default type", "", strings.Replace(block, "p5.48xlarge", "null", 1), "instanceType"},
		{"EFA with no lock", "", oneZone + "instanceType: m7i.large, efa: {enabled: true, networkCards: 1}", "efa"},
		{"too many addresses", "", "instanceType: m6i.large, ipv6AddressCount: 11", "ipv6AddressCount"},
	})
	runRuleCases(t, "image-instance-type", []ruleCase{
		{"AL2023 on a1", "", "instanceType: a1.large", "instanceType"},
		{"Bottlerocket on a1", "", "instanceType: a1.large, amiFamily: Bottlerocket", ""},
		{"Windows on Arm", "", "instanceType: m7g.large, amiFamily: Windows", "instanceType"},
		{"Xen in an IPv6 cluster", "cluster: {serviceCidr: 'fd12::/108', securityGroupId: sg-1}", managed + "instanceType: t2.large", "instanceType"},
	})
	runRuleCases(t, "spread-group-full", []ruleCase{
		{"two zones hold 14", "", "placement: {strategy: spread}, autoScalingGroup: {maxSize: 14}", ""},
		{"and no more", "", "placement: {strategy: spread}, autoScalingGroup: {maxSize: 15}", "strategy"},
	})
}

func TestLocations(t *testing.T) {
	targets := func(where string) string {
		return "targetGroup: {enabled: true, arns: ['arn:" + where + ":targetgroup/web/1']}"
	}
	const key = "kmsKeyId: 'arn:aws:kms:us-east-1:111122223333:key/1'"
	runRuleCases(t, "other-location", []ruleCase{
		{"a target group at home", "", targets("aws:elasticloadbalancing:eu-west-1:111122223333"), ""},
		{"in another region", "", targets("aws:elasticloadbalancing:us-east-1:111122223333"), "arns[0]"},
		{"in another account", "", targets("aws:elasticloadbalancing:eu-west-1:444455556666"), "arns[0]"},
		{"with no account given", "account: null", targets("aws:elasticloadbalancing:eu-west-1:444455556666"), ""},
		{"the root volume's key", "", "rootVolume: {" + key + "}", "rootVolume.kmsKeyId"},
		{"a mount's key", "", "volumeMounts: [{device: /dev/xvdf, path: /a, size: 5, " + key + "}]", "volumeMounts[0].kmsKeyId"},
		{"another account's key", "", "rootVolume: {kmsKeyId: 'arn:aws:kms:eu-west-1:444455556666:key/1'}", ""},
		{"reservations", "", "capacityReservation: {resourceGroupArn: 'arn:aws:resource-groups:us-east-1:111122223333:group/a'}", "resourceGroupArn"},
		{"AWS's policy", "", "iam: {role: {managedPolicies: [{arn: 'arn:aws:iam::aws:policy/A'}]}}", ""},
		{"AWS's policy, in China", "", "iam: {role: {managedPolicies: [{arn: 'arn:aws-cn:iam::aws:policy/A'}]}}", "managedPolicies[0].arn"},
		{"a profile away from its role", "account: null", "iam: {roleArn: '" + role + "', instanceProfile: {arn: 'arn:aws:iam::444455556666:instance-profile/a'}}", "instanceProfile.arn"},
		{"a statement about another region", "", "iam: {policy: {statements: [{effect: Allow, actions: ['*'], resources: ['arn:*:sqs:us-east-1:444455556666:a']}]}}", ""},
		{"the endpoint", "cluster: {endpoint: 'https://A.gr7.us-east-1.eks.amazonaws.com', securityGroupId: sg-1}", managed, "cluster.endpoint"},
	})
}

func TestRolls(t *testing.T) {
	size := func(keys string, batch int) string {
		return fmt.Sprintf("autoScalingGroup: {%s}, waitSignal: {maxBatchSize: %d}", keys, batch)
	}
	runRuleCases(t, "roll-empties-pool", []ruleCase{
		{"most of the pool", "", size("minSize: 3, maxSize: 60", 50), "maxBatchSize"},
		{"half of it", "", size("minSize: 3, maxSize: 60", 30), ""},
		{"held by the minimum", "", size("minSize: 50, maxSize: 60", 50), ""},
		{"held by the number in service", "", size("minSize: 3, maxSize: 60, rollingUpdateMinInstancesInService: 40", 50), ""},
		{"none in service", "", size("minSize: 2, maxSize: 9, rollingUpdateMinInstancesInService: 0", 2), "InService"},
		{"a pool that scales from zero", "", size("minSize: 0, maxSize: 1", 1), ""},
		{"managed", "", managed + size("minSize: 3, maxSize: 10", 10), "maxBatchSize"},
	})
	runRuleCases(t, "signal-outlasts-wait", []ruleCase{
		{"the default wait", "", "userData: {signal: {timeout: PT50M}}", "signal.timeout"},
		{"a longer wait", "", "createTimeout: PT1H, userData: {signal: {timeout: PT50M}}", ""},
		{"an inherited wait, just as long", "workerCreateTimeout: PT5M", "userData: {signal: {timeout: PT300S}}", "signal.timeout"},
		{"the timeout that follows from the wait", "", "createTimeout: PT5M", ""},
		{"sleeps that add up", "", "userData: {beforeJoin: ['sleep 600', 'sleep 5m']}", "beforeJoin[1]"},
		{"a sleep with no signal", "", "waitSignal: {enabled: false}, userData: {beforeJoin: 'sleep 900'}", ""},
	})
}

func TestDevices(t *testing.T) {
	const extra = "extraVolumes: [{device: /dev/sdf, size: 5}], "
	volume := func(devices string) string { return "userData: {volumes: [{devices: [" + devices + "], path: /data}]}" }
	runRuleCases(t, "device-not-attached", []ruleCase{
		{"no volume", "", volume("/dev/xvdf"), "devices[0]"},
		{"by its other name", "", extra + volume("/dev/xvdf"), ""},
		{"half of a stripe", "", extra + volume("/dev/xvdf, /dev/xvdg"), "devices[1]"},
		{"after the pool's own mount", "", "volumeMounts: [{device: /dev/xvdg, path: /a, size: 5}], " + volume("/dev/xvdf"), "userData.volumes[0].devices[0]"},
		{"the instance store on Nitro", "", "extraVolumes: [{device: /dev/xvdf, virtualName: ephemeral0}], " + volume("/dev/xvdf"), "devices[0]"},
		{"an NVMe disk that is there", "", extra + volume("/dev/nvme1n1"), ""},
		{"one that is not", "", volume("/dev/nvme1n1"), "devices[0]"},
		{"one that may be local", "", "instanceType: m6id.large, " + volume("/dev/nvme1n1"), ""},
		{"a script", "", "userData: {beforeJoin: 'mount /dev/xvdh1 /data'}", "beforeJoin"},
		{"a script that looks first", "", "userData: {beforeJoin: 'if [ -b /dev/xvdh ]; then mount /dev/xvdh /data; fi'}", ""},
		{"a script that attaches it", "", "userData: {beforeJoin: 'aws ec2 attach-volume --device /dev/xvdh; mount /dev/xvdh /data'}", ""},
		{"cloud-config", "", `userData: {userData: "#cloud-config\nmounts: [[/dev/xvdh, /data]]"}`, "userData.userData.mounts[0]"},
		{"a unit", "", `customSystemdUnits: [{name: data.mount, content: "[Mount]\nWhat=/dev/xvdh\nWhere=/data"}]`, "content"},
	})
	runRuleCases(t, "no-instance-store", []ruleCase{
		{"by the type's name", "", "userData: {instanceStore: RAID0}", "instanceStore"},
		{"in a NodeConfig", "", nodeConfig("{instance: {localStorage: {strategy: RAID0}}}"), "userData.userData"},
		{"a type that has one", "", "instanceType: g6.xlarge, ephemeralImageStorage: {enabled: true}", ""},
	})
	runRuleCases(t, "too-few-local-disks", []ruleCase{
		{"one disk", "", "instanceType: m6id.xlarge, userData: {instanceStore: RAID10}", "instanceStore"},
		{"four disks", "", "instanceType: m6id.32xlarge, userData: {instanceStore: RAID10}", ""},
	})
}

func TestReservations(t *testing.T) {
	runRuleCases(t, "reservation-too-large", []ruleCase{
		{"memory, with no lock", "", "kubeReserved: memory=8Gi", "kubeReserved"},
		{"memory that fits", "", "kubeReserved: memory=1Gi, systemReserved: memory=1Gi", ""},
		{"memory that adds up", "", "instanceType: g6.xlarge, kubeReserved: memory=7Gi, systemReserved: memory=9Gi", "systemReserved"},
		{"with a share for eviction", "", "kubeReserved: memory=3Gi, userData: {kubelet: {config: {evictionHard: {memory.available: 30%}}}}", "kubeReserved"},
		{"the smaller of two types", "", mixed("instanceTypes: [m6i.xlarge, m6i.large]") + "kubeReserved: memory=9Gi", "kubeReserved"},
		{"inherited", "kubelet: {systemReserved: memory=8Gi}", "", "kubelet.systemReserved"},
		{"as a flag", "", "kubeletOpts: --kube-reserved=memory=8Gi", "kubeletOpts"},
		{"in a NodeConfig", "", nodeConfig("{kubelet: {config: {kubeReserved: {memory: 8Gi}}}}"), `kubeReserved["memory"]`},
		{"in TOML", "", `amiFamily: Bottlerocket, userData: {userData: "settings.kubernetes.kube-reserved.memory = '8Gi'"}`, `kube-reserved["memory"]`},
		{"CPUs with the m left out", "", "kubeReserved: cpu=100", "kubeReserved"},
		{"a CPU that is not there", "", "userData: {kubelet: {config: {reservedSystemCPUs: 0-3}}}", "reservedSystemCPUs"},
		{"one that is", "", "userData: {kubelet: {config: {reservedSystemCPUs: '1'}}}", ""},
		{"the disk", "", "kubeReserved: ephemeral-storage=28Gi", "kubeReserved"},
		{"a larger disk", "", "rootVolume: {size: 100}, kubeReserved: ephemeral-storage=28Gi", ""},
		{"another disk", "", "volumeMounts: [{device: /dev/xvdf, path: /var/lib/kubelet, size: 100}], kubeReserved: ephemeral-storage=28Gi", ""},
		{"huge pages", "", "userData: {sysctl: {vm.nr_hugepages: '2048'}}", `["vm.nr_hugepages"]`},
	})
	runRuleCases(t, "max-pods-other-type", []ruleCase{
		{"a larger type", "", "instanceType: m6i.large, userData: {maxPods: {instanceTypes: [m6i.xlarge]}}", "instanceTypes"},
		{"a smaller one", "", "instanceType: m6i.xlarge, userData: {maxPods: {instanceTypes: [m6i.large]}}", ""},
	})
}

func TestAccess(t *testing.T) {
	const url = " http://169.254.169.254/latest/meta-data/instance-id"
	runRuleCases(t, "metadata-without-token", []ruleCase{
		{"no token", "", "userData: {beforeJoin: 'ID=$(curl -s" + url + ")'}", "beforeJoin"},
		{"a token", "", `userData: {beforeJoin: 'curl -sH "X-aws-ec2-metadata-token: $T"` + url + "'}", ""},
		{"optional tokens", "", "metadataOptions: {httpTokens: optional}, userData: {beforeJoin: 'curl" + url + "'}", ""},
	})
	policy := func(size int) string {
		return "iam: {policy: {statements: [{effect: Allow, actions: ['*'], resources: ['arn:aws:s3:::" + strings.Repeat("a", size) + "']}]}}"
	}
	const frame = len(`{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Action":["*"],"Resource":["arn:aws:s3:::"]}]}`)
	const fetches = ", userData: {files: [{path: /etc/a, from: {ssm: /a}}]}"
	const fetchSize = len(`{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Action":["ssm:GetParameter"],` +
		`"Resource":["arn:aws:ssm:eu-west-1:111122223333:parameter/a"]}]}`)
	runRuleCases(t, "inline-policy-size", []ruleCase{
		{"at the limit with a fetched file", "", managed + policy(10240-frame-fetchSize) + fetches, ""},
		{"at the limit with no account in the file", "account: null", managed + policy(10240-frame-fetchSize) + fetches, ""},
		{"over it with a fetched file", "", managed + policy(10241-frame-fetchSize) + fetches, "iam.policy"},
		{"at the limit", "", managed + policy(10240-frame), ""},
		{"over it", "", managed + policy(10241-frame), "iam.policy"},
		{"with the right to signal", "", policy(10240 - frame), "iam.policy"},
	})
}
