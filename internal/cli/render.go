package cli

import (
	"encoding/base64"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/nodeuserdata/nodeuserdata/internal/aws/lookup"
	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/format/tree"
	"github.com/nodeuserdata/nodeuserdata/internal/job/cfntemplate"
	"github.com/nodeuserdata/nodeuserdata/internal/node/render"
	"github.com/nodeuserdata/nodeuserdata/internal/node/spec"
)

type renderOptions struct {
	resource, pool string
	parameters     *parameters
	base64         bool
}

func newRenderCommand() *cobra.Command {
	var options renderOptions
	cmd := &cobra.Command{
		Use:   "render FILE",
		Short: "Print a node's user data",
		Long: `Print the user data that a node would get, before compression.

FILE contains the properties of one Custom::NodeUserData, a CloudFormation template or a cluster.yaml.
AWS is called only to look up facts about the cluster or instance types that are needed and not set in FILE.
For a cluster.yaml, those facts come from the lock file instead.`,
		Example: `  nodeuserdata render node.yaml
  nodeuserdata render node.yaml --base64
  nodeuserdata render template.yaml --resource UserData --parameter ClusterName=prod
  nodeuserdata render cluster.yaml --pool web`,
		Args: operands("FILE"),
		RunE: func(cmd *cobra.Command, args []string) error { return options.run(cmd, args[0]) },
	}
	cmd.Flags().StringVar(&options.resource, "resource", "",
		"the logical `ID` of the resource; needed if the template has several")
	cmd.Flags().StringVar(&options.pool, "pool", "", "the `NAME` of the pool; needed if the cluster.yaml has several")
	cmd.Flags().BoolVar(&options.base64, "base64", false, "print the launch template's value: base64, after any compression")
	options.parameters = parameterFlag(cmd)
	return cmd
}

func (o *renderOptions) run(cmd *cobra.Command, path string) error {
	in, findings := load(cmd, path, kindProperties, kindTemplate, kindCluster)
	if in == nil {
		return printFindings(cmd, findings)
	}
	for _, flag := range []struct {
		name string
		kind kind
	}{{"resource", kindTemplate}, {"parameter", kindTemplate}, {"pool", kindCluster}} {
		if cmd.Flags().Changed(flag.name) && in.kind != flag.kind {
			return usagef("--%s is for %s, and %s is %s", flag.name, flag.kind.name, in.name, in.kind.name)
		}
	}
	document, err := o.document(cmd, in)
	if err != nil {
		return err
	}
	if o.base64 {
		_, err = fmt.Fprintln(cmd.OutOrStdout(), base64.StdEncoding.EncodeToString(document.Data))
	} else {
		_, err = cmd.OutOrStdout().Write(document.Plain)
	}
	return err
}

func (o *renderOptions) document(cmd *cobra.Command, in *input) (*render.Document, error) {
	switch in.kind {
	case kindTemplate:
		return o.fromTemplate(cmd, in)
	case kindCluster:
		return o.fromCluster(cmd, in)
	default:
		document, findings := renderProperties(cmd, in.root)
		return document, printFindings(cmd, findings)
	}
}

func (o *renderOptions) fromTemplate(cmd *cobra.Command, in *input) (*render.Document, error) {
	template := cfntemplate.Read(in.root, o.parameters.values)
	if err := printFindings(cmd, template.Findings()); err != nil {
		return nil, err
	}
	if err := o.parameters.checkUsed(template); err != nil {
		return nil, err
	}
	all, firstParts := template.Documents()
	if len(all) == 0 {
		return nil, printFindings(cmd, in.refuse("the template has no Custom::NodeUserData resource to render", "add one, or make its condition true with --parameter"))
	}
	if o.resource == "" && len(firstParts) > 0 {
		all = firstParts
	}
	name, err := choose("resource", o.resource, all)
	if err != nil {
		return nil, err
	}
	properties, at, findings := template.Properties(name)
	if properties == nil {
		return nil, printFindings(cmd, findings)
	}
	document, more := renderProperties(cmd, properties)
	return document, printFindings(cmd, append(findings, more.Under(at)...))
}

func (o *renderOptions) fromCluster(cmd *cobra.Command, in *input) (*render.Document, error) {
	model, findings := resolveCluster(in)
	if err := printFindings(cmd, findings); err != nil {
		return nil, err
	}
	var names []string
	for _, p := range model.Pools {
		names = append(names, p.Name)
	}
	if len(names) == 0 {
		return nil, printFindings(cmd, in.refuse("there is no pool to render", "add one under worker.nodePools"))
	}
	name, err := choose("pool", o.pool, names)
	if err != nil {
		return nil, err
	}
	userData := model.Pools[slices.Index(names, name)].UserData
	return &render.Document{Plain: userData.Plain, Data: userData.Data}, nil
}

func renderProperties(cmd *cobra.Command, properties *tree.Node) (*render.Document, report.Findings) {
	node, document, findings := render.Run(properties, func(needs spec.Needs) (spec.Facts, report.Findings) {
		return lookup.New().Facts(cmd.Context(), needs)
	})
	if node.Verify != nil {
		findings.Add(report.Finding{
			File: properties.File, Line: properties.Line, Severity: report.Error, Path: "Verify",
			Message: "a resource with Verify produces no user data", Fix: "render one of the parts that it verifies",
		})
	}
	return document, findings
}
