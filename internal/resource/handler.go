// Package resource implements CloudFormation's custom resource protocol. It turns an event into a reply of at most
// 4,096 bytes, and delivers a reply even after a failure.
//
// The physical ID derives from the digest and the part. A failed Create gets a made-up ID, which CloudFormation then
// deletes. A failed Update keeps the incoming ID, so that the rollback finds the resource unchanged. A Delete succeeds
// without reading the properties. A repeated event gets the same reply while the looked-up facts are the same.
//
// A PUT that breaks, hangs, or gets a 5xx, 408, 429 or S3's RequestTimeout is repeated with growing pauses. Any other
// status fails the invocation, and so does an event that is not JSON or has no usable ResponseURL.
package resource

import (
	"context"
	"log/slog"
	"time"

	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/node/spec"
)

const (
	// deliveryShare is the share of an invocation's time in which to deliver the reply. The rest is for returning
	// before Lambda's timeout.
	deliveryShare = 0.90
	// lookUpShare and answerShare are the shares of that time for the look-ups, and for the whole answer.
	lookUpShare = 0.65
	answerShare = 0.80

	// defaultTimeout stands in for Lambda's deadline outside Lambda.
	defaultTimeout = 30 * time.Second
)

// Handler answers the events of Custom::NodeUserData.
type Handler struct {
	// LookUp fetches the facts that the properties leave out. It is called only if there are any.
	LookUp func(context.Context, spec.Needs) (spec.Facts, report.Findings)
	// Log may be nil. It never gets the signed URL, the properties or the user data.
	Log *slog.Logger
}

// Invoke implements lambda.Handler. It fails only when no reply could be delivered, so that
// Lambda runs it again. With an empty ResponseURL the reply is the result.
func (h *Handler) Invoke(ctx context.Context, payload []byte) ([]byte, error) {
	e, err := readEvent(payload)
	if err != nil {
		return nil, err
	}
	ctx, cancel := withShare(ctx, deliveryShare)
	defer cancel()
	body := h.reply(ctx, e).JSON()
	if e.ResponseURL == "" {
		return body, nil
	}
	if err := deliver(ctx, e.ResponseURL, body, h.logFor(e)); err != nil {
		return nil, err
	}
	return []byte("null"), nil
}

// Preview returns the reply to an event without sending it. It fails only if the payload is not an event.
func (h *Handler) Preview(ctx context.Context, payload []byte) (*Reply, error) {
	e, err := readEvent(payload)
	if err != nil {
		return nil, err
	}
	return h.reply(ctx, e), nil
}

func (h *Handler) reply(ctx context.Context, e *event) *Reply {
	log := h.logFor(e)
	reply := newReply(e, h.guardedAnswer(ctx, e, log))
	logReply(log, reply)
	return reply
}

// withShare gives a context that ends after a share of the time that ctx has left.
func withShare(ctx context.Context, share float64) (context.Context, context.CancelFunc) {
	left := defaultTimeout
	if deadline, ok := ctx.Deadline(); ok {
		left = time.Until(deadline)
	}
	return context.WithTimeout(ctx, time.Duration(float64(left)*share))
}
