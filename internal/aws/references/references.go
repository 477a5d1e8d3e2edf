// Package references reads the values behind fromExport, fromStackOutput and fromSsm.
package references

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/cloudformation"
	"github.com/aws/aws-sdk-go-v2/service/ssm"
	"github.com/aws/aws-sdk-go-v2/service/ssm/types"

	"github.com/nodeuserdata/nodeuserdata/internal/aws/account"
	"github.com/nodeuserdata/nodeuserdata/internal/aws/images"
	"github.com/nodeuserdata/nodeuserdata/internal/aws/stacks"
	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/pool/reference"
)

const exportsAction = "cloudformation:ListExports"

// Action returns the IAM action that reading a reference needs.
func Action(kind reference.Kind) string {
	return map[reference.Kind]string{
		reference.Export: exportsAction, reference.StackOutput: stacks.ListAction, reference.Parameter: images.ParametersAction,
	}[kind]
}

// Answer is what AWS says of one reference.
type Answer struct {
	Use reference.Use
	// Value is the value to pin. If it is empty, either Problem or Err is set.
	Value string
	// Problem says why AWS's answer has no usable value, and Fix says what to do.
	Problem, Fix string
	// Err is the error of a failed call.
	Err error
}

// Read answers each reference once. After a call fails for a cause that the next would share, such as a
// lost network, the remaining references get no answer.
func Read(ctx context.Context, cfg aws.Config, uses []reference.Use) []Answer {
	r := &reader{cfg: cfg, ssm: ssm.NewFromConfig(cfg), stacks: map[string]stacks.Stack{}}
	var answers []Answer
	for _, use := range reference.Distinct(uses) {
		var answer Answer
		switch {
		case use.Kind == reference.Parameter:
			answer = r.parameter(ctx, use.Name)
		case use.Kind == reference.StackOutput:
			answer = r.output(ctx, use.Reference)
		case r.exportsDenied:
			continue
		default:
			answer = r.export(ctx, use.Name)
		}
		answer.Use = use
		answers = append(answers, answer)
		if answer.Err != nil && !account.Denied(answer.Err) {
			break
		}
	}
	return answers
}

// reader keeps the replies that serve several references.
type reader struct {
	cfg    aws.Config
	ssm    *ssm.Client
	stacks map[string]stacks.Stack
	// exports is nil until they are listed.
	exports       map[string]string
	exportsDenied bool
}

const checkPlace = "check the name, and that you are signed in to the right account"

func (r *reader) export(ctx context.Context, name string) Answer {
	if r.exports == nil {
		exports, err := listExports(ctx, r.cfg)
		if err != nil {
			r.exportsDenied = account.Denied(err)
			return Answer{Err: err}
		}
		r.exports = exports
	}
	value, found := r.exports[name]
	if !found {
		return Answer{
			Problem: fmt.Sprintf("there is no CloudFormation export named %s in %s", name, r.cfg.Region),
			Fix:     suggest(name, r.exports, checkPlace),
		}
	}
	return unlessEmpty(value, "the export "+name)
}

func listExports(ctx context.Context, cfg aws.Config) (map[string]string, error) {
	exports := map[string]string{}
	pages := cloudformation.NewListExportsPaginator(cloudformation.NewFromConfig(cfg), &cloudformation.ListExportsInput{})
	for pages.HasMorePages() {
		page, err := pages.NextPage(ctx)
		if err != nil {
			return nil, account.Failed(exportsAction, err)
		}
		for _, export := range page.Exports {
			exports[aws.ToString(export.Name)] = aws.ToString(export.Value)
		}
	}
	return exports, nil
}

func (r *reader) output(ctx context.Context, ref reference.Reference) Answer {
	name, output := ref.Output()
	stack, described := r.stacks[name]
	if !described {
		var err error
		stack, err = stacks.New(r.cfg).Describe(ctx, name)
		if err != nil {
			return Answer{Err: err}
		}
		r.stacks[name] = stack
	}
	value, found := stack.Outputs[output]
	switch {
	case stack.Status == stacks.Deleted:
		return Answer{Problem: fmt.Sprintf("there is no stack named %s in %s", name, r.cfg.Region), Fix: checkPlace}
	case found:
		return unlessEmpty(value, "the output "+ref.Name)
	default:
		return Answer{
			Problem: fmt.Sprintf("the stack %s, which is %s, has no output named %s", name, stack.Status, output),
			Fix:     suggest(output, stack.Outputs, "add the output to that stack, and wait until it is deployed"),
		}
	}
}

// parameter asks for one name at a time, since a reply need not spell an ARN, a version or a label as the request did.
// It never asks for decryption.
func (r *reader) parameter(ctx context.Context, name string) Answer {
	reply, err := r.ssm.GetParameters(ctx, &ssm.GetParametersInput{Names: []string{name}})
	if err != nil {
		return Answer{Err: account.Failed(images.ParametersAction, err)}
	}
	if len(reply.Parameters) == 0 {
		return Answer{Problem: fmt.Sprintf("there is no SSM parameter named %s in %s", name, r.cfg.Region), Fix: checkPlace}
	}
	what, value := "the SSM parameter "+name, aws.ToString(reply.Parameters[0].Value)
	switch kind := reply.Parameters[0].Type; {
	case kind == types.ParameterTypeSecureString:
		return Answer{
			Problem: what + " is a SecureString, and the lock file must not hold secrets",
			Fix:     "keep the ID or ARN in a parameter of type String",
		}
	case kind == types.ParameterTypeStringList && strings.Contains(value, ","):
		return Answer{Problem: what + " is a list, and a reference gives one value", Fix: "use one parameter for each ID or ARN"}
	default:
		return unlessEmpty(value, what)
	}
}

func unlessEmpty(value, what string) Answer {
	if strings.TrimSpace(value) == "" {
		return Answer{Problem: what + " is empty", Fix: "give it a value, or remove the reference"}
	}
	return Answer{Value: value}
}

func suggest(name string, known map[string]string, otherwise string) string {
	if nearest := report.Nearest(name, slices.Sorted(maps.Keys(known))); nearest != "" {
		return "did you mean " + nearest + "?"
	}
	return otherwise
}
