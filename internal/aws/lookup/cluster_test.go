package lookup_test

import (
	"context"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/nodeuserdata/nodeuserdata/internal/aws/lookup"
	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/node/spec"
	"github.com/nodeuserdata/nodeuserdata/test/testenv"
)

const joinable = `"endpoint": "https://api.example", "certificateAuthority": {"data": "Q0E="}, "version": "1.34"`

var prod = spec.Needs{Cluster: "prod"}

func TestClusterFacts(t *testing.T) {
	tests := []struct {
		name, members string
		want          spec.ClusterFacts
	}{
		{"IPv4", `"status": "ACTIVE", "kubernetesNetworkConfig": {"ipFamily": "ipv4", "serviceIpv4Cidr": "10.100.0.0/16"}`, spec.ClusterFacts{ServiceCidr: "10.100.0.0/16"}},
		{
			"IPv6 wins over a stray IPv4 range",
			`"kubernetesNetworkConfig": {"ipFamily": "ipv6", "serviceIpv4Cidr": "10.100.0.0/16", "serviceIpv6Cidr": "fd12::/108"}`,
			spec.ClusterFacts{ServiceCidr: "fd12::/108"},
		},
		{"updating", `"status": "UPDATING"`, spec.ClusterFacts{}},
		{"on an outpost", `"id": "abc", "outpostConfig": {"outpostArns": ["arn"]}`, spec.ClusterFacts{Outpost: true, ID: "abc"}},
		{"an ID alone makes no outpost", `"id": "abc"`, spec.ClusterFacts{}},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			serve(t, eksCluster(joinable+", "+test.members))
			facts, findings := lookup.New().Facts(t.Context(), prod)
			test.want.Endpoint, test.want.CertificateAuthority, test.want.Version = "https://api.example", "Q0E=", "1.34"
			if diff := cmp.Diff(test.want, facts.Cluster); diff != "" || len(findings) > 0 {
				t.Errorf("%s%s", diff, findings)
			}
		})
	}
}

func TestClusterGivesWhatPoolsNeed(t *testing.T) {
	serve(t, eksCluster(joinable+`, "arn": "arn:prod", "accessConfig": {"authenticationMode": "API"},
		"resourcesVpcConfig": {"clusterSecurityGroupId": "sg-1", "securityGroupIds": ["sg-2"]}`))
	var findings report.Findings
	got := lookup.New().Cluster(t.Context(), "", "prod", "", &findings)
	if got.Arn != "arn:prod" || got.AuthenticationMode != "API" || got.SecurityGroupID != "sg-1" {
		t.Errorf("got %+v %s", got, findings)
	}
}

func TestClusterFailures(t *testing.T) {
	tests := []struct {
		name   string
		answer http.HandlerFunc
		unset  []string
		want   string
	}{
		{name: "not found", answer: eksError(404, "ResourceNotFoundException"), want: `"prod" was not found in us-west-2`},
		{name: "denied", answer: eksError(403, "AccessDeniedException"), want: "access to eks:DescribeCluster is denied"},
		{name: "bad credentials", answer: eksError(403, "UnrecognizedClientException"), want: "refused the AWS credentials"},
		{name: "throttled", answer: eksError(429, "TooManyRequestsException"), want: "throttled"},
		{name: "server fault", answer: eksError(500, "ServerException"), want: `ServerException: "because"`},
		{name: "creating", answer: eksCluster(`"status": "CREATING"`), want: "still being created"},
		{name: "failed", answer: eksCluster(`"status": "FAILED"`), want: `its status is "FAILED"`},
		{name: "connected", answer: eksCluster(`"status": "ACTIVE", "connectorConfig": {}`), want: "EKS Connector"},
		{name: "hangs up", answer: func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }, want: "could not reach AWS"},
		{name: "no credentials", unset: []string{"AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY"}, want: "needs AWS credentials"},
		{name: "no region", unset: []string{"AWS_REGION", "AWS_DEFAULT_REGION"}, want: "needs a region"},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			serve(t, test.answer)
			t.Setenv("AWS_MAX_ATTEMPTS", "1")
			for _, name := range test.unset {
				t.Setenv(name, "")
			}
			_, findings := lookup.New().Facts(t.Context(), prod)
			wantOneError(t, findings, "Cluster", test.want)
		})
	}
}

func TestEachCallerIsToldHowToGiveARegion(t *testing.T) {
	serve(t, nil)
	t.Setenv("AWS_REGION", "")
	t.Setenv("AWS_DEFAULT_REGION", "")
	_, err := lookup.New().Config(t.Context(), "")
	_, findings := lookup.New().Facts(t.Context(), prod)
	lookup.Explain(err, lookup.DescribeClusterAction, "", &findings)
	if len(findings) != 2 || !strings.HasPrefix(findings[0].Fix, "set Cluster.Region or") || findings[1].Fix != "pass --region or set AWS_REGION" {
		t.Errorf("want the property for a node and the flag for a command, got:\n%s", findings)
	}
}

func TestOnlyTemplatesGetAdviceAboutTemplates(t *testing.T) {
	tests := []struct {
		name                   string
		answer                 http.HandlerFunc
		forConfig, forTemplate string
	}{
		{
			"not found", eksError(404, "ResourceNotFoundException"),
			"check the name, the region and the account", "; for a cluster made by the same stack, name it with !Ref",
		},
		{"creating", eksCluster(`"status": "CREATING"`), "wait until it is ACTIVE", "; for a cluster made by the same stack, name it with !Ref"},
		{
			"denied", eksError(403, "AccessDeniedException"),
			"allow that action to the caller", ", which in a stack is the provider's role, or give the values so that no look-up is needed",
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			serve(t, test.answer)
			for forConfig, want := range map[bool]string{true: test.forConfig, false: test.forConfig + test.forTemplate} {
				client := lookup.Client{ForConfig: forConfig}
				if _, findings := client.Facts(t.Context(), prod); len(findings) != 1 || findings[0].Fix != want {
					t.Errorf("got %s, want the fix %q", findings, want)
				}
			}
		})
	}
}

func TestHangingCallEndsWithItsContext(t *testing.T) {
	serve(t, func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
	ctx, cancel := context.WithTimeout(t.Context(), 200*time.Millisecond)
	defer cancel()
	_, findings := lookup.New().Facts(ctx, prod)
	wantOneError(t, findings, "Cluster", "did not succeed in time")
}

func TestRetriesGoPastTheSDKsThreeAttempts(t *testing.T) {
	unavailable := eksError(503, "ServiceUnavailableException")
	calls := serve(t, eksError(429, "TooManyRequestsException"), unavailable, unavailable, eksCluster(joinable))
	if _, findings := lookup.New().Facts(t.Context(), prod); len(findings) > 0 || calls.Load() != 4 {
		t.Errorf("after %d calls: %s", calls.Load(), findings)
	}
}

func TestRegionIsPerCall(t *testing.T) {
	serve(t, func(w http.ResponseWriter, r *http.Request) {
		scope := strings.Split(r.Header.Get("Authorization"), "/")
		eksCluster(joinable+`, "arn": "`+scope[2]+`"`)(w, r)
	})
	client := lookup.New()
	for _, test := range [][2]string{{"eu-north-1", "eu-north-1"}, {"", "us-west-2"}} {
		var findings report.Findings
		if got := client.Cluster(t.Context(), test[0], "prod", "", &findings).Arn; got != test[1] {
			t.Errorf("region %q was signed for %q %s", test[0], got, findings)
		}
	}
}

func TestNothingIsReadWhenNothingIsNeeded(t *testing.T) {
	testenv.Offline(t)
	t.Setenv("AWS_PROFILE", "no-such-profile")
	client := lookup.New()
	if _, findings := client.Facts(t.Context(), spec.Needs{Region: "eu-west-1"}); len(findings) > 0 {
		t.Error(findings)
	}
	_, findings := client.Facts(t.Context(), prod)
	wantOneError(t, findings, "Cluster", "no-such-profile")
}

func TestCallsShareAConnectionButNoAnswer(t *testing.T) {
	serve(t, func(w http.ResponseWriter, r *http.Request) {
		eksCluster(joinable+`, "arn": "`+r.RemoteAddr+`"`)(w, r)
	}, func(w http.ResponseWriter, r *http.Request) {
		eksCluster(joinable+`, "arn": "`+r.RemoteAddr+` again"`)(w, r)
	})
	var findings report.Findings
	client := lookup.New()
	first, second := client.Cluster(t.Context(), "", "prod", "", &findings), client.Cluster(t.Context(), "", "prod", "", &findings)
	if second.Arn != first.Arn+" again" {
		t.Errorf("the calls came from %q and %q %s", first.Arn, second.Arn, findings)
	}
}
