package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
)

// operands requires exactly the named arguments. A last name that ends in "..." may repeat.
func operands(names ...string) cobra.PositionalArgs {
	return func(_ *cobra.Command, args []string) error {
		if len(args) < len(names) {
			return fmt.Errorf("%s is missing", strings.TrimSuffix(names[len(args)], "..."))
		}
		if len(args) > len(names) && !strings.HasSuffix(names[len(names)-1], "...") {
			return fmt.Errorf("unexpected argument %q", args[len(names)])
		}
		if first := slices.Index(args, stdinPath); first >= 0 && slices.Contains(args[first+1:], stdinPath) {
			return errors.New("standard input (-) can be read only once")
		}
		return nil
	}
}

// choiceFlag adds a flag that takes one of choices, and completes them. The first is the default.
func choiceFlag(cmd *cobra.Command, name, usage string, choices ...string) *string {
	flag := &choice{value: choices[0], choices: choices}
	cmd.Flags().Var(flag, name, usage)
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp)))
	return &flag.value
}

type choice struct {
	value   string
	choices []string
}

func (c *choice) String() string { return c.value }

func (c *choice) Type() string { return strings.Join(c.choices, "|") }

func (c *choice) Set(value string) error {
	if c.value = strings.ToLower(value); !slices.Contains(c.choices, c.value) {
		return errors.New(suggest(value, c.choices))
	}
	return nil
}

// choose gives the name that a flag picks from a file. The flag may be left out when there is only one.
func choose(flag, given string, names []string) (string, error) {
	switch {
	case slices.Contains(names, given):
		return given, nil
	case given != "":
		return "", usagef("there is no %s %q to render; %s", flag, given, suggest(given, names))
	case len(names) == 1:
		return names[0], nil
	default:
		return "", usagef("say which %s with --%[1]s: %s", flag, report.OneOf(names))
	}
}

// suggestFlag adds the nearest of the command's flags to the error about an unknown one.
func suggestFlag(cmd *cobra.Command, err error) error {
	unknown, isUnknown := errors.AsType[*pflag.NotExistError](err)
	if !isUnknown {
		return err
	}
	var names []string
	cmd.Flags().VisitAll(func(flag *pflag.Flag) { names = append(names, flag.Name) })
	// One dash in place of two makes the name a row of short flags.
	typed, _, _ := strings.Cut(cmp.Or(unknown.GetSpecifiedShortnames(), unknown.GetSpecifiedName()), "=")
	nearest := report.Nearest(typed, names)
	switch {
	case nearest == "":
		return err
	case strings.HasPrefix(typed, "no-"), typed == "no"+nearest:
		// The user wants the opposite: --no-prune must not lead to --prune.
		return err
	default:
		return fmt.Errorf("%w; did you mean --%s?", err, nearest)
	}
}

// suggest is the fix for a word on the command line that is none of the known ones.
func suggest(word string, known []string) string {
	if nearest := report.Nearest(word, known); nearest != "" {
		return "did you mean " + nearest + "?"
	}
	return "use " + report.OneOf(known)
}
