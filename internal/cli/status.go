package cli

import (
	"io"

	"github.com/spf13/cobra"

	"github.com/nodeuserdata/nodeuserdata/internal/job/status"
)

func newStatusCommand() *cobra.Command {
	var format *string
	cmd := &cobra.Command{
		Use:   "status [CONFIG]",
		Short: "Show each pool's stack, size and image, and whether it matches the file",
		Long: `Show each deployed stack of a cluster.yaml: its status, the pool's size and image, and whether
its template and tags match the file. CONFIG defaults to cluster.yaml.

NODES shows the instances in service, which need not be Ready, and then the desired size.
The image is the deployed template's. The exit status is 0 in any state of the stacks.
To fail on a difference, use plan --deployed --fail-on change.`,
		Example: `  nodeuserdata status
  nodeuserdata status prod.yaml --format json`,
		Args: optionalConfig,
		RunE: func(cmd *cobra.Command, args []string) error {
			m, err := loadStacks(cmd, configPath(args))
			if err != nil {
				return err
			}
			result, findings := status.Read(cmd.Context(), m)
			err = printFindings(cmd, findings)
			if err != nil {
				return err
			}
			if *format == "json" {
				return printJSON(cmd, result)
			}
			_, err = io.WriteString(cmd.OutOrStdout(), result.Text())
			return err
		},
	}
	format = choiceFlag(cmd, "format", "the output format", "text", "json")
	return cmd
}
