// Package lookup asks AWS for the facts that a node's description leaves out.
// It links only the EKS and EC2 clients, because the function imports it.
package lookup

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	awshttp "github.com/aws/aws-sdk-go-v2/aws/transport/http"
	"github.com/aws/aws-sdk-go-v2/config"

	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/node/spec"
)

const (
	// attempts is twice the SDK's default, since every part of every pool asks at once.
	attempts = 6
	// attemptTimeout leaves time to try again after a connection that hangs.
	attemptTimeout = 6 * time.Second
)

var errNoRegion = errors.New("no region")

// Client makes the calls. It keeps connections and credentials between them, but never
// an answer: a new Revision promises fresh look-ups.
type Client struct {
	// ForConfig is set when the facts are for a cluster.yaml. Findings then give no advice about templates.
	ForConfig bool

	mutex  sync.Mutex
	loaded *aws.Config
}

// New returns a client that reads no settings and no credentials until its first call.
func New() *Client {
	return &Client{}
}

// Facts looks up what one node needs.
func (c *Client) Facts(ctx context.Context, needs spec.Needs) (spec.Facts, report.Findings) {
	var facts spec.Facts
	var findings report.Findings
	if needs.Cluster != "" {
		facts.Cluster = c.Cluster(ctx, needs.Region, needs.Cluster, "Cluster", &findings).ClusterFacts
	}
	if len(needs.InstanceTypes) > 0 {
		facts.InstanceTypes = map[string]spec.InstanceType{}
		for name, found := range c.InstanceTypes(ctx, needs.Region, needs.InstanceTypes, "MaxPods.InstanceTypes", &findings) {
			facts.InstanceTypes[name] = found.InstanceType
		}
	}
	return facts, findings
}

// Config gives the settings for a service client in region, or in the default region if that is "".
// Its errors are for Explain.
func (c *Client) Config(ctx context.Context, region string) (aws.Config, error) {
	cfg, err := c.load(ctx)
	if err != nil {
		return aws.Config{}, err
	}
	if cfg.Region = cmp.Or(region, cfg.Region); cfg.Region == "" {
		return aws.Config{}, errNoRegion
	}
	// Inside a call, the SDK reports missing credentials only as text.
	if _, err := cfg.Credentials.Retrieve(ctx); err != nil {
		return aws.Config{}, CredentialsError{err}
	}
	return cfg, nil
}

func (c *Client) load(ctx context.Context) (aws.Config, error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.loaded == nil {
		cfg, err := config.LoadDefaultConfig(ctx, config.WithHTTPClient(awshttp.NewBuildableClient().WithTimeout(attemptTimeout)))
		if err != nil {
			return aws.Config{}, CredentialsError{err}
		}
		cfg.RetryMaxAttempts = cmp.Or(cfg.RetryMaxAttempts, attempts)
		c.loaded = &cfg
	}
	return *c.loaded, nil
}
