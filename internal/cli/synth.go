package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/nodeuserdata/nodeuserdata/internal/job/synth"
)

func newSynthCommand() *cobra.Command {
	var out string
	cmd := &cobra.Command{
		Use:   "synth [CONFIG]",
		Short: "Write the stacks' templates as a cloud assembly",
		Long: `Write the stacks of a cluster.yaml as a cloud assembly: manifest.json, each <stack>.template.json,
the asset manifests and the function's zip. CONFIG defaults to cluster.yaml.

The templates are the same as the CDK app's, and the CDK CLI can deploy the assembly.
Files from an earlier run are removed if their stack no longer exists. After an error, nothing is written.
The command does not call AWS.`,
		Example: `  nodeuserdata synth
  nodeuserdata synth prod.yaml --out build/prod && npx cdk deploy --app build/prod --all`,
		Args: optionalConfig,
		RunE: func(cmd *cobra.Command, args []string) error {
			if out == "" {
				return usagef("--out needs a directory, such as cdk.out")
			}
			m, err := loadStacks(cmd, configPath(args))
			if err != nil {
				return err
			}
			if err := synth.Write(cmd.Context(), m, out); err != nil {
				return err
			}
			_, err = fmt.Fprintln(cmd.OutOrStdout(), "wrote", out)
			return err
		},
	}
	cmd.Flags().StringVar(&out, "out", "cdk.out", "the `DIR` to write to")
	return cmd
}
