// Package cli is the nodeuserdata command, with one file for each subcommand. A subcommand prints findings on stderr
// and prints its result last, so that stdout is empty when there is an error.
package cli

import (
	"runtime/debug"

	"github.com/spf13/cobra"
)

// Main runs the command on the process's arguments and returns its exit status.
func Main(version string) int {
	return execute(newRootCommand(version))
}

func subcommands() []*cobra.Command {
	return []*cobra.Command{
		newRenderCommand(),
		newValidateCommand(),
		newResolveCommand(),
		newInvokeCommand(),
		newDecodeCommand(),
		newLockCommand(),
		newPlanCommand(),
		newInitCommand(),
		newDeployCommand(),
		newStatusCommand(),
		newDiagnoseCommand(),
		newDestroyCommand(),
		newSynthCommand(),
		newMigrateCommand(),
		newExportCommand(),
		newSchemaCommand(),
	}
}

func newRootCommand(version string) *cobra.Command {
	root := &cobra.Command{
		Use:   "nodeuserdata",
		Short: "Render and check user data for EKS nodes, and deploy node pools",
		Long: `Render and check user data for EKS nodes, and deploy node pools.

Results go to stdout. Errors, warnings and notes go to stderr. Use - as a file name to read standard input.
The exit status is 0 on success, 1 if the input has errors or the command fails, and 2 for wrong usage.`,
		Example: `  nodeuserdata init --cluster prod
  nodeuserdata deploy
  nodeuserdata validate cluster.yaml template.yaml
  nodeuserdata render cluster.yaml --pool web
  nodeuserdata render node.yaml --base64 | nodeuserdata decode -`,
		Version:       versionOrBuildInfo(version),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetFlagErrorFunc(suggestFlag)
	root.AddCommand(subcommands()...)
	return root
}

func versionOrBuildInfo(version string) string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
