import assert from 'node:assert/strict';
import { mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import { test } from 'node:test';
import { App, Aspects, CfnCondition, CfnParameter, CfnResource, Fn, Stack, Stage, Tags } from 'aws-cdk-lib';
import { Annotations, Match, Template } from 'aws-cdk-lib/assertions';
import * as ec2 from 'aws-cdk-lib/aws-ec2';
import * as eks from 'aws-cdk-lib/aws-eks';
import * as eksv2 from 'aws-cdk-lib/aws-eks-v2';
import * as elbv2 from 'aws-cdk-lib/aws-elasticloadbalancingv2';
import * as iam from 'aws-cdk-lib/aws-iam';
import * as lambda from 'aws-cdk-lib/aws-lambda';
import * as s3 from 'aws-cdk-lib/aws-s3';
import { AwsSolutionsChecks } from 'cdk-nag';
import { AmiFamily, ClusterStacks, DrainQueue, NodeUserData, Provider, WorkerPool, type WorkerPoolProps } from 'nodeuserdata-cdk';

const provider = Provider.fromServiceToken('arn:aws:lambda:eu-west-1:111122223333:function:node-user-data');
const node = { provider, amiFamily: AmiFamily.AL2023, cluster: { name: 'prod' } };
const web: WorkerPoolProps = {
  provider,
  cluster: { name: 'prod', securityGroupId: 'sg-0a1b2c3d4e5f60718' },
  name: 'web',
  amiId: 'ami-0a1b2c3d4e5f60001',
  subnets: [{ id: 'subnet-0a1b2c3d4e5f6000a' }],
};

const env = { account: '111122223333', region: 'eu-west-1' };

function newApp(context?: Record<string, unknown>): App {
  return new App({ outdir: mkdtempSync('out'), builtinCloudFormationValidation: false, context });
}

function newStack(): Stack {
  return new Stack(newApp(), 'test');
}

function only(stack: Stack, type: string): { Properties: Record<string, unknown>; DependsOn?: string[] } {
  const found = Object.values(Template.fromStack(stack).findResources(type));
  assert.equal(found.length, 1, `the number of ${type}`);
  return found[0] as ReturnType<typeof only>;
}

function assertFails(run: () => unknown, ...patterns: RegExp[]): void {
  assert.throws(run, (error: Error) => {
    for (const pattern of patterns) {
      assert.match(error.message, pattern);
    }
    return true;
  });
}

void test('the errors of every construct come together at synthesis, each with its path', () => {
  const stack = newStack();
  const data = new NodeUserData(stack, 'Data', { ...node, labels: { 'node-role.kubernetes.io/web': '' }, compression: 'Zip' });
  data.attachTo(ec2.LaunchTemplate.fromLaunchTemplateAttributes(stack, 'Imported', { launchTemplateId: 'lt-1' }));
  const pool = new WorkerPool(stack, 'Pool', { ...web, amiId: undefined, kubernetesVersion: '1.34', tenancy: 'shared' });
  new s3.Bucket(stack, 'Bucket').grantRead(pool);
  pool.connections.allowFromAnyIpv4(ec2.Port.tcp(80));
  new DrainQueue(stack, 'Drain', { clusterName: '' });
  new NodeUserData(stack, 'Orphan', { ...node, provider: Provider.fromServiceToken('') });
  new Provider(new Stack(App.of(stack), 'x'.repeat(65)), 'Provider');
  assertFails(
    () => Template.fromStack(stack),
    /\[test\/Data\] error: labels\["node-role/,
    /\[test\/Data\] error: compression/,
    /\[test\/Data\] error: test\/Imported is not a launch template/,
    /\[test\/Pool\] error: amiId/,
    /\[test\/Pool\] error: tenancy/,
    /\[test\/Drain\] error: clusterName/,
    /\[test\/Orphan\] error: provider/,
    /x\/Provider\] error: the provider's function takes its stack's name/,
  );
});

void test('a token in a key that decides what is declared is an error', () => {
  const stack = newStack();
  const count = new CfnParameter(stack, 'Count', { type: 'Number' }).valueAsNumber;
  new WorkerPool(stack, 'Pool', { ...web, count });
  assertFails(() => Template.fromStack(stack), /\[test\/Pool\] error: count: this must be known at synthesis/);
});

void test('a misspelled prop of a JavaScript app is an error', () => {
  const stack = newStack();
  new NodeUserData(stack, 'Data', { ...node, ...{ lables: { a: 'b' } } });
  assertFails(() => Template.fromStack(stack), /lables: unknown key; did you mean labels/);
});

void test('a value of the wrong type is an error of its construct, and is never dropped', () => {
  const stack = newStack();
  const token = new CfnParameter(stack, 'Number', { type: 'Number' }).valueAsNumber;
  const pools: [object, string][] = [
    [{ count: NaN }, 'count: this is NaN'],
    [{ count: 2n }, 'count: this has the type BigInt'],
    [{ keyName: () => 'a' }, 'keyName: this has the type Function'],
    [{ nodeLabels: new Map([['a', 'b']]) }, 'nodeLabels: this has the type Map'],
    [{ keyName: stack }, 'keyName: this is the construct test'],
    [{ subnets: { subnetType: 'Private' } }, 'subnets: this has the wrong type'],
    [{ securityGroups: ['sg-1'] }, 'securityGroups: this has the wrong type'],
    [{ securityGroupIds: 'sg-1' }, 'securityGroupIds: this is text'],
    [{ role: 'arn' }, 'role: this has the wrong type'],
    [{ provider: 'arn' }, 'provider: this has the wrong type'],
    [{ cluster: 'prod' }, 'cluster: this has the wrong type'],
    [{ cluster: { name: 'a b' } }, 'cluster.name: "a b"'],
    [{ cluster: { name: 'prod', version: 'x' } }, 'cluster.version: "x"'],
    [{ stackTags: { a: 'b' } }, 'stackTags: this key works only in a cluster.yaml'],
    [{ userData: { files: [{ path: 'a', content: '' }] } }, 'userData.files.0..path: "a"'],
    [{ userData: { parts: token } }, 'userData.parts: .* CDK token'],
  ];
  const queues: [object, string][] = [
    [{ clusterName: 'a b' }, 'clusterName: "a b"'],
    [{ handlerRole: 'arn' }, 'handlerRole: this has the wrong type'],
    [{ longestDrainTimeout: 2.5 }, 'longestDrainTimeout: "2.5"'],
    [{ longestDrainTimeout: token }, 'longestDrainTimeout: this must be known'],
    [{ drainTimeout: 9 }, 'drainTimeout: unknown key'],
  ];
  const errorOf = (construct: { node: { path: string } }, text: string) => new RegExp(`${construct.node.path}\\] error: ${text}`);
  const errors = [
    ...pools.map(([props, text], i) => errorOf(new WorkerPool(stack, `Pool${String(i)}`, { ...web, ...props }), text)),
    ...queues.map(([props, text], i) => errorOf(new DrainQueue(stack, `Queue${String(i)}`, { clusterName: 'prod', ...props }), text)),
    errorOf(new NodeUserData(stack, 'Data', { ...node, parts: token }), 'parts: .* CDK token'),
    errorOf(new Provider(stack, 'Provider', { logRetentionDays: 13 }), 'logRetentionDays: .*"13"'),
  ];
  assertFails(() => Template.fromStack(stack), ...errors);
});

void test("a lookup's placeholder does not keep the CDK from doing the lookup", () => {
  const synthesize = (app: App, tenancy?: string) => {
    const stack = new Stack(app, 'test', { env });
    const subnets = ec2.Vpc.fromLookup(stack, 'Vpc', { vpcId: 'vpc-1' }).privateSubnets;
    assert.ok(new WorkerPool(stack, 'Own', { ...web, subnets, tenancy }).autoScalingGroup);
    assert.ok(new WorkerPool(stack, 'Managed', { ...web, subnets, managed: true }).nodeGroup);
    return app.synth();
  };
  // With this setting, a finding of the CDK's own validation fails synthesis.
  const first = synthesize(new App({ outdir: mkdtempSync('out'), context: { '@aws-cdk/core:validateAgainstDefaultRules': true } }));
  assert.ok(first.stacks[0].messages.some((message) => message.id === '/test/Own' && message.level.toString() === 'error'));

  const subnet = { subnetId: 'subnet-0a1b2c3d4e5f6000b', availabilityZone: 'eu-west-1a', routeTableId: 'rtb-1' };
  const vpc = { vpcId: 'vpc-1', availabilityZones: [], subnetGroups: [{ name: 'Private', type: 'Private', subnets: [subnet] }] };
  const context = { [String(first.manifest.missing?.[0].key)]: vpc };
  assert.match(JSON.stringify(synthesize(newApp(context)).stacks[0].template), /"VPCZoneIdentifier":\["subnet-0a1b2c3d4e5f6000b"\]/);
  assertFails(() => synthesize(newApp(context), 'shared'), /\[test\/Own\] error: tenancy/);
});

void test('a provider serves only the stacks that can import from it', () => {
  const app = newApp();
  const home = new Stack(app, 'home', { env });
  const own = { ...node, provider: new Provider(home, 'Provider') };
  new Provider(home, 'Second');
  new NodeUserData(new Stack(app, 'region', { env: { ...env, region: 'us-east-1' } }), 'Data', own);
  new NodeUserData(new Stack(app, 'account', { env: { ...env, account: '444455556666' } }), 'Data', own);
  new NodeUserData(new Stack(app, 'anywhere'), 'Data', own);
  assertFails(
    () => app.synth(),
    /\[home\/Second\] error: the stack already has the provider home\/Provider/,
    /\[region\/Data\] error: provider: .* in the region eu-west-1/,
    /\[account\/Data\] error: provider: .* in the account 111122223333/,
    /^(?![\s\S]*anywhere)/,
  );
  const stage = new Stage(app, 'stage');
  new NodeUserData(new Stack(stage, 'test'), 'Data', own);
  assertFails(() => stage.synth(), /\[stage\/test\/Data\] error: provider: .* in another stage/);
});

void test("a provider's log retention can be a token", () => {
  const stack = newStack();
  new Provider(stack, 'Provider', { logRetentionDays: new CfnParameter(stack, 'Days', { type: 'Number' }).valueAsNumber });
  assert.deepEqual(only(stack, 'AWS::Logs::LogGroup').Properties.RetentionInDays, { Ref: 'Days' });
});

void test('a self-managed pool is a target of load balancers', () => {
  const stack = newStack();
  const vpc = new ec2.Vpc(stack, 'Vpc');
  const pool = new WorkerPool(stack, 'Pool', web);
  const listener = new elbv2.ApplicationLoadBalancer(stack, 'Balancer', { vpc }).addListener('Http', { port: 80 });
  const groups = [
    listener.addTargets('Web', { port: 8080, targets: [pool] }),
    new elbv2.NetworkTargetGroup(stack, 'Tcp', { vpc, port: 30443, targets: [pool] }),
  ];
  assert.deepEqual(
    only(stack, 'AWS::AutoScaling::AutoScalingGroup').Properties.TargetGroupARNs,
    stack.resolve(groups.map((group) => group.targetGroupArn)),
  );
  const template = Template.fromStack(stack);
  template.allResourcesProperties('AWS::ElasticLoadBalancingV2::TargetGroup', { TargetType: 'instance' });
  template.hasResourceProperties('AWS::EC2::SecurityGroupIngress', { GroupId: 'sg-0a1b2c3d4e5f60718', FromPort: 8080 });

  const other = newStack();
  const managed = new WorkerPool(other, 'Pool', { ...web, managed: true });
  new elbv2.NetworkTargetGroup(other, 'Tcp', { vpc: new ec2.Vpc(other, 'Vpc'), port: 30443, targets: [managed] });
  assertFails(() => Template.fromStack(other), /\[test\/Pool\] error: a managed node group cannot register/);
});

void test("an app's tags reach the group's instances, and leave the launch template alone", () => {
  const stack = newStack();
  Tags.of(new WorkerPool(stack, 'Pool', web)).add('team', 'payments');
  assert.match(JSON.stringify(only(stack, 'AWS::AutoScaling::AutoScalingGroup')), /"Key":"team","PropagateAtLaunch":true/);
  assert.doesNotMatch(JSON.stringify(only(stack, 'AWS::EC2::LaunchTemplate')), /payments/);
});

void test('a warning is an annotation, which ignore removes', () => {
  const stack = newStack();
  new NodeUserData(stack, 'Data', { ...node, ignore: ['no-such-rule'] });
  new NodeUserData(stack, 'Quiet', { ...node, ignore: ['no-such-rule', 'unknown-rule'] });
  Annotations.fromStack(stack).hasWarning('/test/Data', Match.stringLikeRegexp('no-such-rule.*\\[unknown-rule\\]'));
  Annotations.fromStack(stack).hasNoWarning('/test/Quiet', Match.anyValue());
});

void test('each kind of token reaches the template, and text stays text', () => {
  const stack = newStack();
  const condition = new CfnCondition(stack, 'IsProd', { expression: Fn.conditionEquals(stack.region, 'eu-west-1') });
  new NodeUserData(stack, 'Data', {
    ...node,
    parts: 1,
    strict: Fn.conditionIf(condition.logicalId, true, false),
    formatVersion: new CfnParameter(stack, 'Version', { type: 'Number' }).valueAsNumber,
    beforeJoin: new CfnParameter(stack, 'Scripts', { type: 'CommaDelimitedList' }).valueAsList,
    afterJoin: ['echo ${HOME}'],
    labels: { Ref: 'a', amiFamily: 'b' },
  });
  const properties = only(stack, 'Custom::NodeUserData').Properties;
  assert.deepEqual(properties.Strict, { 'Fn::If': ['IsProd', true, false] });
  assert.deepEqual(properties.FormatVersion, { Ref: 'Version' });
  assert.deepEqual(properties.BeforeJoin, { Ref: 'Scripts' });
  assert.deepEqual(properties.AfterJoin, ['echo ${HOME}']);
  assert.deepEqual(properties.Labels, { Ref: 'a', amiFamily: 'b' });
});

void test('a resource that holds base64 waits for the check of the parts', () => {
  const stack = newStack();
  const data = new NodeUserData(stack, 'Data', { ...node, parts: 2 });
  new ec2.CfnLaunchTemplate(stack, 'Template', { launchTemplateData: { userData: data.base64 } });
  assert.match(String(only(stack, 'AWS::EC2::LaunchTemplate').DependsOn), /^DataVerify/);
});

void test('user data cannot be attached in another stack', () => {
  const stack = newStack();
  new NodeUserData(stack, 'Data', node).attachTo(new ec2.LaunchTemplate(new Stack(App.of(stack), 'other'), 'Template'));
  assertFails(() => Template.fromStack(stack), /other\/Template is in another stack/);
});

void test('a grant reaches the role before the group is made', () => {
  const stack = newStack();
  const pool = new WorkerPool(stack, 'Pool', web);
  s3.Bucket.fromBucketName(stack, 'Bucket', 'assets').grantRead(pool);
  pool.role.addManagedPolicy(iam.ManagedPolicy.fromAwsManagedPolicyName('CloudWatchAgentServerPolicy'));
  pool.role.addManagedPolicy(iam.ManagedPolicy.fromAwsManagedPolicyName('AmazonEKSWorkerNodePolicy'));
  const template = Template.fromStack(stack);
  assert.equal(JSON.stringify(only(stack, 'AWS::IAM::Role').Properties).match(/AmazonEKSWorkerNodePolicy/g)?.length, 1);
  const [roleId] = Object.keys(template.findResources('AWS::IAM::Role'));
  const [policyId] = Object.keys(template.findResources('AWS::IAM::Policy', { Properties: { Roles: [{ Ref: roleId }] } }));
  assert.match(JSON.stringify(only(stack, 'AWS::IAM::Policy')), /s3:GetObject.*:s3:::assets/);
  assert.ok(only(stack, 'AWS::AutoScaling::AutoScalingGroup').DependsOn?.includes(policyId));
  assert.match(JSON.stringify(only(stack, 'AWS::IAM::Role').Properties), /policy\/CloudWatchAgentServerPolicy/);
  // The pool's own suppressions do not cover what an app adds.
  const findings = new AwsSolutionsChecks().validateScope(stack).violations.map((violation) => violation.ruleName);
  assert.deepEqual(findings.filter((id) => id.includes('IAM4')).map((id) => id.split('/')[1]), ['CloudWatchAgentServerPolicy]']);
});

void test("a pool takes the CDK's subnets, security groups and role", () => {
  const stack = newStack();
  const vpc = new ec2.Vpc(stack, 'Vpc');
  const group = new ec2.SecurityGroup(stack, 'Nodes', { vpc });
  const role = new iam.Role(stack, 'Role', { assumedBy: new iam.ServicePrincipal('ec2.amazonaws.com'), path: '/nodes/' });
  const pool = new WorkerPool(stack, 'Pool', { ...web, subnets: vpc.publicSubnets, securityGroups: [group], role });
  pool.connections.allowFrom(ec2.Peer.ipv4('10.0.0.0/8'), ec2.Port.tcp(8080));
  assert.equal(pool.role, role);
  assert.deepEqual(only(stack, 'AWS::IAM::InstanceProfile').Properties.Roles, [stack.resolve(role.roleName)]);
  assert.deepEqual(only(stack, 'AWS::EKS::AccessEntry').Properties.PrincipalArn, stack.resolve(role.roleArn));
  assert.deepEqual(
    only(stack, 'AWS::AutoScaling::AutoScalingGroup').Properties.VPCZoneIdentifier,
    stack.resolve(vpc.publicSubnets.map((subnet) => subnet.subnetId)),
  );
  assert.match(JSON.stringify(only(stack, 'AWS::EC2::LaunchTemplate')), /sg-0a1b2c3d4e5f60718",\{"Fn::GetAtt":\["Nodes/);
  assert.match(JSON.stringify(only(stack, 'AWS::EC2::SecurityGroup')), /"FromPort":8080/);
});

void test("a pool on an IPv6 cluster gets the CNI's IPv6 policy, and the private subnets", () => {
  const stack = newStack();
  const home = new Stack(App.of(stack), 'cluster');
  const cluster = new eksv2.Cluster(home, 'Cluster', { version: eksv2.KubernetesVersion.V1_34, ipFamily: eksv2.IpFamily.IP_V6 });
  new WorkerPool(stack, 'Pool', { ...web, cluster, subnets: undefined }).connections.allowFromAnyIpv4(ec2.Port.tcp(80));
  assert.match(JSON.stringify(only(stack, 'AWS::IAM::Role')), /cni-ipv6/);
  assert.deepEqual(
    JSON.stringify(only(stack, 'AWS::AutoScaling::AutoScalingGroup').Properties.VPCZoneIdentifier).match(/(Private|Public)Subnet\d/g),
    ['PrivateSubnet1', 'PrivateSubnet2'],
  );
  assert.match(JSON.stringify(only(stack, 'AWS::EC2::SecurityGroupIngress').Properties.GroupId), /ClusterSecurityGroupId/);
});

void test('a cluster that takes no access entry, or lacks a value, is an error', () => {
  const stack = newStack();
  const kubectlLayer = lambda.LayerVersion.fromLayerVersionArn(stack, 'Layer', 'arn:aws:lambda:eu-west-1:111122223333:layer:kubectl:1');
  const cluster = new eks.Cluster(stack, 'Cluster', { version: eks.KubernetesVersion.V1_34, kubectlLayer, defaultCapacity: 0 });
  new WorkerPool(stack, 'Pool', { ...web, cluster });
  new WorkerPool(stack, 'Mapped', { ...web, cluster, iam: { accessEntry: false } });
  new WorkerPool(stack, 'Bare', { ...web, subnets: undefined, cluster: eks.Cluster.fromClusterAttributes(stack, 'Old', { clusterName: 'old' }) });
  assertFails(
    () => Template.fromStack(stack),
    /\[test\/Pool\] error: cluster: its authentication mode is CONFIG_MAP/,
    /^(?![\s\S]*test\/Mapped)/,
    /\[test\/Bare\] error: cluster.securityGroupId/,
    /\[test\/Bare\] error: subnets/,
  );
});

void test("the nodes' signal follows an overridden logical ID", () => {
  const stack = newStack();
  new WorkerPool(stack, 'Pool', web).autoScalingGroup?.overrideLogicalId('Renamed');
  assert.match(JSON.stringify(Template.fromStack(stack).findResources('Custom::NodeUserData')), /"Resource":"Renamed"/);
});

void test('an aspect sees each resource as its own class', () => {
  const stack = newStack();
  new WorkerPool(stack, 'Pool', { ...web, provider: new Provider(stack, 'Provider') });
  new DrainQueue(stack, 'Drain', { clusterName: 'prod' });
  const untyped = new Set<string>();
  let seen = 0;
  Aspects.of(stack).add({
    visit: (construct) => {
      if (!CfnResource.isCfnResource(construct)) {
        return;
      }
      seen++;
      if (Object.getPrototypeOf(construct) === CfnResource.prototype) {
        untyped.add(construct.cfnResourceType);
      }
    },
  });
  const resources = Object.keys(Template.fromStack(stack).toJSON().Resources as object);
  assert.equal(seen, resources.length);
  assert.deepEqual([...untyped], ['Custom::NodeUserData']);
});

void test("a cluster.yaml's errors come with their file and line, and its warnings on the pool's stack", () => {
  writeFileSync('base.yaml', [
    'clusterName: prod',
    'region: eu-west-1',
    'cluster: {endpoint: "https://example.eks.amazonaws.com", serviceCidr: 172.20.0.0/16, securityGroupId: sg-0a1b2c3d4e5f60718}',
    'subnets: [{name: a, id: subnet-0a1b2c3d4e5f6000a, private: true}]',
    'x-pool: &pool {amiFamily: AL2023, amiId: ami-0a1b2c3d4e5f60001, autoScalingGroup: {minSize: 1, maxSize: 2}}',
    'worker: {nodePools: [{<<: *pool, name: a}, {<<: *pool, name: b, ignore: [no-such-rule]}]}',
  ].join('\n'));
  const over = `extends: [base.yaml]\ncluster: {certificateAuthority: ${String(process.env.TEST_CA)}}\n`;
  writeFileSync('good.yaml', over);
  writeFileSync('bad.yaml', `${over}regoin: a\naccount: b\n`);
  assertFails(() => ClusterStacks.fromFile(newApp(), 'bad.yaml'), /^bad.yaml:3: error: regoin/m, /^bad.yaml:4: error: account/m);
  assertFails(() => ClusterStacks.fromFile(newApp(), 'missing.yaml'), /missing.yaml.*[Nn]o such file/);
  mkdirSync('folder/cluster.lock.yaml', { recursive: true });
  writeFileSync('folder/cluster.yaml', 'clusterName: prod\n');
  assertFails(() => ClusterStacks.fromFile(newApp(), 'folder'), /^folder: error: read folder: is a directory; give the path of a cluster.yaml$/im);
  assertFails(() => ClusterStacks.fromFile(newApp(), 'folder/cluster.yaml'), /cluster.lock.yaml: is a directory; make the lock file readable$/im);

  const added = ClusterStacks.fromFile(newApp(), 'good.yaml');
  Annotations.fromStack(added.poolStack('a')).hasNoWarning('*', Match.anyValue());
  Annotations.fromStack(added.poolStack('b')).hasWarning('*', Match.stringLikeRegexp('no-such-rule'));
  assertFails(() => added.poolStack('c'), /no pool named c; it has a, b/);
});
