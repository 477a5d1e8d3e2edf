package cli

import (
	"encoding/json"
	"slices"

	"github.com/spf13/cobra"

	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/job/cfntemplate"
	"github.com/nodeuserdata/nodeuserdata/internal/node/pinpoint"
	"github.com/nodeuserdata/nodeuserdata/internal/node/render"
	"github.com/nodeuserdata/nodeuserdata/internal/node/spec"
	"github.com/nodeuserdata/nodeuserdata/internal/pool/layer"
)

type validateOptions struct {
	strict     bool
	format     *string
	parameters *parameters
}

func newValidateCommand() *cobra.Command {
	var options validateOptions
	cmd := &cobra.Command{
		Use:   "validate FILE...",
		Short: "Check properties, templates and cluster.yaml offline",
		Long: `Check files of properties, CloudFormation templates and cluster.yaml files, and print every finding at once.

The command does not call AWS. Template parameters use their defaults. A value that is known only during
deployment is not checked, and gets a note. Notes never fail the check.`,
		Example: `  nodeuserdata validate cluster.yaml
  nodeuserdata validate --strict templates/*.yaml
  nodeuserdata validate template.yaml --parameter Environment=prod --format json`,
		Args: operands("FILE..."),
		RunE: options.run,
	}
	cmd.Flags().BoolVar(&options.strict, "strict", false, "treat warnings as errors")
	options.format = choiceFlag(cmd, "format", "the output format; text goes to stderr, json and sarif go to stdout",
		"text", "json", "sarif")
	options.parameters = parameterFlag(cmd)
	return cmd
}

func (o *validateOptions) run(cmd *cobra.Command, paths []string) error {
	var findings report.Findings
	var templates []*cfntemplate.Template
	for _, path := range paths {
		in, unreadable := loadLeniently(cmd, path, kindProperties, kindTemplate, kindCluster)
		var more report.Findings
		switch {
		case in == nil:
		case in.kind == kindTemplate:
			template := cfntemplate.Read(in.root, o.parameters.values)
			templates, more = append(templates, template), template.Check()
		case in.kind == kindCluster:
			more = checkCluster(in)
		default:
			_, more = render.Prepare(in.root)
		}
		if in != nil {
			more = pinpointed(in.document, more)
		}
		findings = slices.Concat(findings, unreadable, more)
	}
	// A file with errors may have the parameter in a place that was not reached.
	if err := o.parameters.checkUsed(templates...); err != nil && !findings.HasErrors() {
		return err
	}
	if o.strict {
		findings = findings.Strict()
	}
	switch *o.format {
	case "json":
		return printVerdict(cmd, findings)
	case "sarif":
		return printSARIF(cmd, findings, paths)
	default:
		return printFindings(cmd, findings)
	}
}

// pinpointed moves each finding about a block of text to its line inside that text, in whichever file that is.
func pinpointed(document *layer.Document, findings report.Findings) report.Findings {
	for _, file := range document.Layers {
		findings = pinpoint.Findings(file.Data, file.Root, findings)
	}
	return pinpoint.Included(document.Root, document.Included, findings)
}

// checkCluster adds what synthesis would say of the templates.
func checkCluster(in *input) report.Findings {
	model, findings := resolveCluster(in)
	if model != nil {
		findings.Add(model.CheckProperties(spec.CheckTransport)...)
	}
	return findings
}

// verdict is the output of --format json.
type verdict struct {
	Valid    bool            `json:"valid" doc:"Whether there is no error."`
	Findings report.Findings `json:"findings" doc:"The errors, warnings and notes."`
}

func printVerdict(cmd *cobra.Command, findings report.Findings) error {
	result := verdict{Valid: !findings.HasErrors(), Findings: append(report.Findings{}, findings.Shown()...)}
	if err := printJSON(cmd, result); err != nil || result.Valid {
		return err
	}
	return errReported
}

func printJSON(cmd *cobra.Command, value any) error {
	encoder := json.NewEncoder(cmd.OutOrStdout())
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}
