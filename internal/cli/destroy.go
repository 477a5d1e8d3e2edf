package cli

import (
	"github.com/spf13/cobra"

	"github.com/nodeuserdata/nodeuserdata/internal/job/deploy"
)

func newDestroyCommand() *cobra.Command {
	var o changeOptions
	cmd := &cobra.Command{
		Use:   "destroy [CONFIG]",
		Short: "Delete pools, or all of a cluster.yaml's stacks",
		Long: `List the stacks of a cluster.yaml, ask for approval, and delete them. This terminates their nodes.
CONFIG defaults to cluster.yaml.

The pools go first, in the reverse order of deploy, then the shared stack, then the provider.
Pools that were removed from the file are deleted too. Another file's stacks are never deleted.
The provider stays while another stack imports it or another file's pool needs it. The cluster itself is not touched.`,
		Example: `  nodeuserdata destroy --pool batch
  nodeuserdata destroy staging.yaml --yes`,
		Args: optionalConfig,
		RunE: func(cmd *cobra.Command, args []string) error {
			err := o.checkFlags(cmd)
			if err != nil {
				return err
			}
			m, err := loadStacks(cmd, configPath(args))
			if err != nil {
				return err
			}
			return o.change(cmd, m, deploy.PrepareDestroy)
		},
	}
	o.addFlags(cmd, "delete only the pool `NAME`; may be repeated")
	return cmd
}
