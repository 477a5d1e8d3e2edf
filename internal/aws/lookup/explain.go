package lookup

import (
	"context"
	"errors"
	"fmt"
	"net/url"

	"github.com/aws/aws-sdk-go-v2/aws/retry"
	"github.com/aws/smithy-go"

	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
)

// CredentialsError is a failure to read or to renew the credentials.
type CredentialsError struct{ Err error }

func (e CredentialsError) Error() string { return e.Err.Error() }

// BadCredentials reports whether a call failed because the credentials are missing, expired or refused.
func BadCredentials(err error) bool {
	if errors.As(err, &CredentialsError{}) {
		return true
	}
	refusal, ok := errors.AsType[smithy.APIError](err)
	if !ok {
		return false
	}
	switch refusal.ErrorCode() {
	case "AuthFailure", "ExpiredToken", "ExpiredTokenException", "InvalidClientTokenId", "InvalidSignatureException",
		"RequestExpired", "UnrecognizedClientException":
		return true
	}
	return false
}

// Explain adds the finding for a failed call. action is the IAM action that the call needs.
func Explain(err error, action string, at report.Path, f *report.Findings) {
	// A config always has a region, and the commands that take no config have this flag.
	message, fix := explain(err, action, "the caller", "pass --region")
	f.Error(at, message, fix)
}

// explainFact is Explain for a fact that the function may be asking for, and that the user could give instead.
func (c *Client) explainFact(err error, action string, at report.Path, f *report.Findings) {
	message, fix := explain(err, action, "the caller"+c.templateAdvice(", which in a stack is the provider's role"), "set Cluster.Region")
	f.Error(at, message, fix+c.templateAdvice(", or give the values so that no look-up is needed"))
}

// templateAdvice returns a part of a fix that only the author of a template can follow, or "" for other readers.
func (c *Client) templateAdvice(advice string) string {
	if c.ForConfig {
		return ""
	}
	return advice
}

func explain(err error, action, caller, giveRegion string) (message, fix string) {
	var (
		noCredentials CredentialsError
		refusal       smithy.APIError
		transport     *url.Error
	)
	switch {
	case errors.Is(err, errNoRegion):
		return action + " needs a region, and none is set", giveRegion + " or set AWS_REGION"
	case errors.As(err, &noCredentials):
		return fmt.Sprintf("%s needs AWS credentials, and none could be read (%v)", action, innermost(noCredentials.Err)),
			"sign in or set AWS_PROFILE"
	case errors.As(err, &refusal):
		return explainRefusal(refusal, action, caller)
	case errors.Is(err, context.DeadlineExceeded):
		return action + " did not succeed in time: AWS is throttling it or does not answer", "try again and check the network path to AWS"
	case errors.As(err, &transport):
		return fmt.Sprintf("%s could not reach AWS (%v)", action, innermost(transport)), "check the region and the network path to AWS"
	default:
		return fmt.Sprintf("%s failed (%v)", action, innermost(err)), "try again"
	}
}

func explainRefusal(refusal smithy.APIError, action, caller string) (message, fix string) {
	code := refusal.ErrorCode()
	if _, throttled := retry.DefaultThrottleErrorCodes[code]; throttled {
		return fmt.Sprintf("%s was throttled on every attempt (%s)", action, code), "try again"
	}
	if BadCredentials(refusal) {
		return fmt.Sprintf("%s refused the AWS credentials (%s)", action, code), "sign in again, and check that the region is enabled"
	}
	switch code {
	case "AccessDenied", "AccessDeniedException", "UnauthorizedOperation":
		return fmt.Sprintf("access to %s is denied (%s)", action, code), "allow that action to " + caller
	default:
		return fmt.Sprintf("%s failed (%s: %s)", action, code, report.Quote(refusal.ErrorMessage())), "try again"
	}
}

// innermost drops the SDK's wrappers, with their request IDs: equal requests get equal findings.
func innermost(err error) error {
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	return err
}
