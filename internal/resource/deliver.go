package resource

import (
	"bytes"
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/url"
	"strings"
	"time"
)

const (
	firstPause   = 100 * time.Millisecond
	longestPause = 2 * time.Second
	// attemptShare is the share of the remaining time that one PUT gets, so that there is time to retry one that
	// hangs.
	attemptShare = 0.3
)

// A followed redirect would turn the PUT into a GET, whose 200 would pass for a delivery.
var replyClient = &http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}

// deliver PUTs the reply until it is accepted, refused for good or out of time.
// No error holds the URL: whoever has it can forge the reply, and Lambda logs errors.
func deliver(ctx context.Context, signedURL string, body []byte, log *slog.Logger) error {
	if len(body) > maxReply {
		return fmt.Errorf("the reply was not delivered: the request's IDs alone are over the limit of %d bytes", maxReply)
	}
	for attempt, pause := 1, firstPause; ; attempt, pause = attempt+1, min(2*pause, longestPause) {
		again, err := put(ctx, signedURL, body)
		if err == nil {
			log.Info("delivered", "attempt", attempt)
			return nil
		}
		log.Warn("not delivered", "attempt", attempt, "error", err.Error())
		if !again || !wait(ctx, pause) {
			return fmt.Errorf("the reply was not delivered: %w", err)
		}
	}
}

// put sends no Content-Type, because the URL's signature covers none.
func put(ctx context.Context, signedURL string, body []byte) (again bool, err error) {
	ctx, cancel := withShare(ctx, attemptShare)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodPut, signedURL, bytes.NewReader(body))
	if err != nil || request.URL.Host == "" || request.URL.Scheme != "https" && request.URL.Scheme != "http" {
		return false, errors.New("ResponseURL is not an HTTP URL")
	}
	response, err := replyClient.Do(request)
	var withURL *url.Error
	if errors.As(err, &withURL) {
		return true, withURL.Err
	}
	defer func() { _ = response.Body.Close() }()
	return checkResponse(response)
}

func checkResponse(response *http.Response) (again bool, err error) {
	status := response.StatusCode
	if status/100 == 2 {
		return false, nil
	}
	// Only the code is read: the rest of an S3 error can repeat the signature.
	var s3Error struct{ Code string }
	_ = xml.NewDecoder(io.LimitReader(response.Body, maxReply)).Decode(&s3Error)
	again = status >= 500 || status == http.StatusRequestTimeout || status == http.StatusTooManyRequests ||
		s3Error.Code == "RequestTimeout" // S3 sends this one with status 400
	return again, errors.New(strings.TrimSpace(fmt.Sprintf("HTTP %d %s", status, s3Error.Code)))
}

// wait pauses, and reports whether there is time left afterwards.
func wait(ctx context.Context, pause time.Duration) bool {
	select {
	case <-time.After(pause):
		return true
	case <-ctx.Done():
		return false
	}
}
