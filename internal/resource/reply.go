package resource

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"

	"github.com/aws/aws-lambda-go/cfn"

	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/node/parts"
)

const (
	// maxReply is CloudFormation's limit on the whole body. With a larger one, the user does not even see Reason.
	maxReply = 4096
	// idDigits is how much of a digest goes into a physical ID.
	idDigits = 32
)

// Reply is what CloudFormation gets. It depends only on the event and the looked-up facts,
// so a duplicate event gets the same one.
type Reply struct {
	Status cfn.StatusType `json:"Status"`
	Reason string         `json:"Reason,omitempty"`
	address
	NoEcho bool              `json:"NoEcho,omitempty"`
	Data   map[string]string `json:"Data,omitempty"`

	// Findings holds every finding, including warnings and those that did not fit in Reason.
	Findings report.Findings `json:"-"`
}

// Failed reports whether the reply fails the resource.
func (r *Reply) Failed() bool {
	return r.Status == cfn.StatusFailed
}

// JSON is the body to send.
func (r *Reply) JSON() []byte {
	return encode(r)
}

func newReply(e *event, result outcome) *Reply {
	// A line would count from the start of the properties, in JSON that no user wrote.
	for i := range result.findings {
		result.findings[i].Line = 0
	}
	reply := &Reply{Status: cfn.StatusSuccess, address: e.address, Findings: result.findings.Sorted()}
	// A failed Update with a new ID would have CloudFormation delete the resource it rolls back to.
	reply.PhysicalResourceID = cmp.Or(e.PhysicalResourceID, parts.Digest([]byte(e.RequestID))[:idDigits]+"-failed")

	if !reply.Findings.HasErrors() {
		success := *reply
		success.PhysicalResourceID = cmp.Or(result.id, reply.PhysicalResourceID)
		success.Data, success.NoEcho = result.attributes, result.noEcho
		size := len(success.JSON())
		if size <= maxReply {
			return &success
		}
		reply.Findings.Error("Parts", fmt.Sprintf("the reply is %d bytes because the request's IDs are long, and the limit is %d",
			size, maxReply),
			"raise Parts by 1, and add a resource for the new part")
	}
	reply.Status = cfn.StatusFailed
	reply.Reason = reason(reply.Findings, maxReply-len(reply.JSON())-len(`"Reason":"",`))
	return reply
}

// encode leaves <, > and & as they are: escaped, each would take six bytes of the reply.
func encode(value any) []byte {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // text and booleans always encode
	return bytes.TrimSuffix(out.Bytes(), []byte("\n"))
}
