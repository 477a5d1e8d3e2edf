package deploy_test

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/nodeuserdata/nodeuserdata/internal/job/deploy"
	"github.com/nodeuserdata/nodeuserdata/internal/pool/model"
	"github.com/nodeuserdata/nodeuserdata/test/deploy/scripted"
	"github.com/nodeuserdata/nodeuserdata/test/testenv"
)

const (
	versioned   = "clusterName: shop\nregion: us-west-2\nkubernetesVersion: '1.34'"
	selfManaged = ", amiId: ami-0a1b2c3d4e5f60001"
	managed     = ", managed: true"
	linux       = selfManaged + ", amiFamily: AL2023"
	windows     = selfManaged + ", amiFamily: Windows"
	refresh     = ", rolling: {strategy: InstanceRefresh}"
	keepSize    = ", keepSize: true"
	otherZone   = ", subnets: [{id: subnet-0a1b2c3e, availabilityZone: us-west-2b}]"
)

func sized(least, most int, more string) string {
	return fmt.Sprintf(", autoScalingGroup: {minSize: %d, maxSize: %d%s}", least, most, more)
}

func roleInProfile(name string) string {
	return strings.TrimSuffix(role(name), "}") + ", instanceProfile: {arn: 'arn:aws:iam::111122223333:instance-profile/profile-" + name + "'}}"
}

// pools is shop for pools that name their own OS and image.
func pools(t *testing.T, all ...string) *model.Model {
	t.Helper()
	m, findings := resolve(t, versioned, all...)
	testenv.NoError(t, findings.Err())
	return m
}

// Each change harms the cluster in one update, for the reason that its source gives, and does not in deploy's steps.
func TestChangesThatNeedSteps(t *testing.T) {
	for name, row := range map[string]struct {
		old, next string
		// harm is what one update does, and steps has a part of each step's purpose.
		harm  string
		steps []string
	}{
		// The shared stack deploys before the pools (internal/stack/stack.go).
		"another existing role": {linux + role("one"), linux + role("two"), `role "one"`, []string{
			"create AccessEntry", "create InterimNodeProfile", "roll the nodes to the instance profile InterimNodeProfile",
			"delete NodeProfile", "create NodeProfile", "roll the nodes to the instance profile NodeProfile",
			"delete InterimNodeProfile", "remove AccessEntry",
		}},
		"another role in its own profile": {linux + roleInProfile("one"), linux + roleInProfile("two"), `role "one"`, []string{
			"create AccessEntry", "roll the nodes", "remove AccessEntry",
		}},
		// The schema of AWS::EKS::AccessEntry has Type among its createOnlyProperties, and a role has one entry.
		"Linux to Windows": {linux, windows, "a second access entry", []string{
			"create InterimNodeRole, InterimNodeProfile, InterimAccessEntry", "roll", "delete AccessEntry, NodeProfile, NodeRole",
			"create NodeRole, NodeProfile, AccessEntry", "roll", "delete InterimAccessEntry",
		}},
		// aws/containers-roadmap#1258
		"a managed pool's version, template and settings": {
			managed, managed + newLabel + ", keyName: k, releaseVersion: 1.34.1-20261201", "combines a node group's version",
			[]string{"only the node group's settings", "new launch template", "new version"},
		},
		// CloudFormation's UpdatePolicy page: a rollback uses the old template's policy.
		"to an instance refresh":   {linux, linux + refresh, "during a roll", []string{"under the old update policy", "new update policy"}},
		"back to a rolling update": {linux + refresh, linux, "during a roll", []string{"new update policy", "roll the nodes"}},
		// EKS's CreateNodegroup takes all three sizes or none.
		"a replacement with keepSize": {
			managed + sized(1, 6, keepSize), managed + sized(1, 6, keepSize) + otherZone, "with no size",
			[]string{"replace the group, at the pool's running size (now 4)", "replaces no node"},
		},
		// aws/containers-roadmap#1637
		"a minimum above the running size": {
			managed + sized(1, 6, keepSize), managed + sized(5, 6, keepSize), "outside its minimum",
			[]string{"or the nearest size from minSize to maxSize", "replaces no node"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			old, next := pools(t, "web"+row.old), pools(t, "web"+row.next)
			direct := clusterOf(old)
			direct.Scale(web, 4)
			applyAtOnce(direct, next)
			if harm := strings.Join(append(direct.CutOff, direct.Faults...), "\n"); !strings.Contains(harm, row.harm) {
				t.Errorf("one update should give %q, got %q", row.harm, harm)
			}

			r := withNodes(t, old)
			r.Scale(web, 4)
			size := r.Size(web)
			got := r.deploy(next).succeeds("with the CDK: ")
			r.wantNoHarm(got)
			r.wantEnd(next)
			fits := func(step *deploy.Step, part string) bool { return strings.Contains(step.Does, part) }
			if !slices.EqualFunc(got.Steps.Changes(), row.steps, fits) || r.Size(web) < size {
				t.Errorf("want %d nodes after the steps %q, got %d:\n%s", size, row.steps, r.Size(web), got)
			}
		})
	}
}

func TestChangesWithNoSafeWayAreRefused(t *testing.T) {
	inProfileOne := strings.Replace(roleInProfile("one"), "role/one", "role/two", 1)
	for name, row := range map[string]struct{ old, next, rule, way string }{
		"another OS on an existing role":  {linux + role("one"), windows + role("one"), "[unsafe-role-change]", "another iam.roleArn"},
		"an entry that EKS has made":      {managed + role("one"), linux + role("one"), "[unsafe-role-change]", "another iam.roleArn"},
		"a new role in the same profile":  {linux + roleInProfile("one"), linux + inProfileOne, "[unsafe-role-change]", "a new instance profile"},
		"two roles of one name":           {linux + ", iam: {role: {name: x}}", managed + ", iam: {role: {name: x}}", "[unsafe-role-change]", "iam.role.name"},
		"a role's name in another case":   {managed + ", iam: {role: {name: x}}", managed + ", iam: {role: {name: X}}", "[unsafe-role-change]", "iam.role.name"},
		"a new maximum without keepSize":  {managed + sized(1, 6, ""), managed + sized(1, 8, ""), "[pool-would-shrink]", "keepSize to true"},
		"a replacement without keepSize":  {managed + sized(1, 6, ""), managed + sized(1, 6, "") + otherZone, "[pool-would-shrink]", "keepSize to true"},
		"a managed pool's other template": {managed, managed + ", launchTemplate: {name: own}", "[impossible-update]", "a new name"},
	} {
		t.Run(name, func(t *testing.T) {
			r := withNodes(t, pools(t, "web"+row.old))
			r.Scale(web, 4)
			r.deploy(pools(t, "web"+row.next)).fails("error: web: ", row.way, row.rule)
			r.wantNoChange()
			r.deploy(pools(t, "web"+row.next+", ignore: "+row.rule)).succeeds()
		})
	}
}

func TestKeepSizeCanStayOnFromTheStart(t *testing.T) {
	r, next := withNodes(t, pools(t)), pools(t, "web"+managed+sized(2, 6, keepSize))
	r.wantNoHarm(r.deploy(next).succeeds("create 1 stack. Go ahead?", "Done. Stacks: 1 created, 1 unchanged."))
	r.wantEnd(next)
	if r.Size(web) != 2 {
		t.Errorf("the pool has %d nodes", r.Size(web))
	}
}

func TestAPoolThatGrowsAfterThePlan(t *testing.T) {
	grow := func(t *testing.T, more string, keys ...string) (*running, *outcome) {
		t.Helper()
		common := "web" + managed + sized(1, 20, more) + strings.Join(keys, "")
		r := withNodes(t, pools(t, common))
		job := r.prepare(deploy.Prepare, pools(t, common+otherZone)).succeeds()
		r.Scale(web, 12)
		return r, job.run(r.ctx)
	}
	t.Run("is replaced at its new size", func(t *testing.T) {
		r, got := grow(t, keepSize)
		r.wantNoHarm(got.succeeds("(now 1)"))
		if r.Size(web) != 12 {
			t.Errorf("the pool has %d nodes", r.Size(web))
		}
	})
	t.Run("gets that size in a template that goes through the bucket", func(t *testing.T) {
		r, got := grow(t, keepSize, ", userData: {parts: 7, beforeJoin: 'echo "+strings.Repeat("a", 9000)+"'}")
		got.succeeds("Uploading the template of web")
		address := r.Calls("CreateChangeSet")[0].Form.Get("TemplateURL")
		_, key, _ := strings.Cut(address, ".com/")
		if !strings.Contains(string(r.Bucket(ownBucket).Objects[key]), `"DesiredSize": 12`) {
			t.Errorf("%s lacks the size", address)
		}
	})
	t.Run("is not shrunk", func(t *testing.T) {
		r, got := grow(t, "")
		got.fails("has grown since the plan was made", "runs 12 nodes", "keepSize")
		r.wantNoChange()
	})
}

func TestAStepThatNeedsAnUnreadableSizeStopsTheJobAtOnce(t *testing.T) {
	w := deployed(t, pools(t, "web"+managed+sized(1, 6, "")))
	w.on("DescribeNodegroup", web, func() *scripted.Refusal { return scripted.Denied("eks:DescribeNodegroup") })
	w.deploy(pools(t, "web"+managed+sized(1, 8, ""), "new"+managed)).
		fails("needs the pool's running size", "eks:DescribeNodegroup").lacks("[live-size-unread]")
	w.wantNoChange()
}

// A rolling update ends while its last nodes are still in their terminate hook (awslabs/amazon-eks-ami#66).
func TestAWaveEndsWhenItsNodesHaveDrained(t *testing.T) {
	const a, b, after = "shop-workers-a", "shop-workers-b", ", nodePoolRollingStrategy: Sequential"
	old, next := shop(t, "a", "idle"+after, "b"+after), shop(t, "a"+newLabel, "idle"+after, "b"+after+newLabel)
	start := func(t *testing.T, atDrain func()) *running {
		t.Helper()
		r := withNodes(t, old)
		r.before = func(call scripted.Call) bool {
			draining := len(r.Draining(a)) > 0
			if draining && call.Action == "CreateChangeSet" {
				t.Errorf("%s starts while a is draining", call.Stack)
			}
			if draining && call.Action == "DescribeAutoScalingGroups" {
				atDrain()
			}
			return false
		}
		return r
	}
	t.Run("in one run", func(t *testing.T) {
		r := start(t, func() {})
		r.deploy(next).succeeds("a: waiting for old nodes to drain: i-").results("a update succeeded", "b update succeeded")
		if len(r.Draining(b)) > 0 {
			t.Error("the command ended before the last drain")
		}
	})
	t.Run("after an interrupt", func(t *testing.T) {
		ctx, cancel := context.WithCancel(t.Context())
		r := start(t, cancel)
		r.prepare(deploy.Prepare, next).run(ctx).fails("interrupted", "old nodes may still be draining in a").
			results("a update draining", "b update not-started")
		r.deploy(next).succeeds("a: drained").results("b update succeeded")
	})
	t.Run("not when the group cannot be read", func(t *testing.T) {
		w := deployed(t, old)
		w.on("DescribeAutoScalingGroups", a, func() *scripted.Refusal { return scripted.Denied("autoscaling:DescribeAutoScalingGroups") })
		w.deploy(next).fails("cannot tell whether the old nodes of "+a).results("a update failed", "b update not-started")
		w.wantNoChange()
	})
	t.Run("although others have begun to drain since", func(t *testing.T) {
		w, count := deployed(t, old), 0
		w.on("DescribeAutoScalingGroups", a, func() *scripted.Refusal {
			count++
			w.Edit(a, func(s *scripted.Stack) { s.Draining = []string{fmt.Sprint("i-", count), fmt.Sprint("i-", count+1)} })
			return nil
		})
		w.deploy(next).succeeds("waiting for old nodes")
	})
}

// A policy takes effect only if CloudFormation sees a change (aws-cloudformation/cloudformation-coverage-roadmap#1543).
func TestAnEntryIsLeftToAUserWhoTakesItOver(t *testing.T) {
	for name, row := range map[string]struct{ old, next string }{
		"of a generated role": {"", ", iam: {accessEntry: false}"},
		"of an existing role": {role("one"), withoutEntry},
	} {
		t.Run(name, func(t *testing.T) {
			r, next := withNodes(t, shop(t, "web"+row.old)), shop(t, "web"+row.next)
			r.wantNoHarm(r.deploy(next).succeeds("keep their access entry"))
			r.wantEnd(next)
			marked := r.Calls("CreateChangeSet")
			if !slices.ContainsFunc(marked, func(call scripted.Call) bool {
				body := call.Form.Get("TemplateBody")
				return strings.Contains(body, `"DeletionPolicy": "Retain"`) && strings.Contains(body, "a step of a deployment")
			}) {
				t.Error("no step changes the entry's metadata along with its policy")
			}
		})
	}
}

// Package preflight tests the checks themselves.
func TestAFailedCheckOfTheAccountStopsTheJobBeforeItsFirstChange(t *testing.T) {
	w := newWorld(t)
	w.on("DescribeCluster", "", func() *scripted.Refusal {
		return &scripted.Refusal{Status: http.StatusNotFound, Code: "ResourceNotFoundException", Message: "No cluster found"}
	})
	w.deploy(shop(t, "web")).fails("the cluster shop was not found", "[not-in-account]")
	w.wantNoChange()
}
