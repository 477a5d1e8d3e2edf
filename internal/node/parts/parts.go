// Package parts gets up to 16 KB of user data through CloudFormation's 4 KB replies:
// it compresses a document, names it by its digest and cuts its base64 into slices.
package parts

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"fmt"

	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
)

const (
	// MaxUserData is EC2's limit on user data, in bytes before base64.
	MaxUserData = 16384
	// SliceLimit is the maximum number of base64 characters in one reply. The rest of the 4,096 bytes is enough for
	// the other fields, even with the longest stack name and logical ID.
	SliceLimit = 3200
	// MaxParts is the number of slices that MaxUserData bytes need.
	MaxParts = 7
)

// Digest is the SHA-256 of data, in hex.
func Digest(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}

// Needed returns the smallest number of parts that can carry size bytes.
func Needed(size int) int {
	return max(1, (base64.StdEncoding.EncodedLen(size)+SliceLimit-1)/SliceLimit)
}

// CheckCount returns an error, with the number needed, if count parts cannot carry size bytes.
func CheckCount(size, count int) report.Findings {
	var findings report.Findings
	if needed := Needed(size); count < needed {
		findings.Error("Parts", fmt.Sprintf("the user data is %d bytes, which needs %d parts, not %d", size, needed, count),
			fmt.Sprintf(report.Marked("set {Parts} to %d; if you write the template yourself, declare one resource for each part, and join their attributes"), needed))
	}
	return findings
}

// Slice returns the share of the text that part carries, counting from 1.
// The shares differ in length by one character at most.
func Slice(base64Text string, part, parts int) string {
	return base64Text[len(base64Text)*(part-1)/parts : len(base64Text)*part/parts]
}

// Attribute returns the name of the attribute that holds a slice. The name includes the count, so that an outdated
// Fn::Join fails instead of truncating the user data.
func Attribute(part, parts int) string {
	if parts == 1 {
		return "UserData"
	}
	return fmt.Sprintf("Part%dOf%d", part, parts)
}
