package deploy

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/mod/module"
	"golang.org/x/mod/semver"
)

// Release is the version of a command, and so of the provider that it carries.
//
// A deployed provider's release is written in its code's S3 key. Nothing else in the template may hold it,
// because the CDK app must give the same template.
type Release struct {
	// Version is what `git describe` printed, or the module's version.
	Version string
	// CommitTime is the commit's Unix time in seconds, or 0 if it is not known.
	CommitTime int64
}

var (
	codeKey    = regexp.MustCompile(`^provider/([\w.-]+)/(\d+)/[0-9a-f]{64}\.zip$`)
	notInKey   = regexp.MustCompile(`[^\w.-]+`)
	afterATag  = regexp.MustCompile(`^(.+)-(\d+)-g[0-9a-f]+$`)
	dirtyMarks = strings.NewReplacer("-dirty", "", "+dirty", "")
)

// key returns where in the bucket this release's zip goes.
func (r Release) key(zip []byte) string {
	return fmt.Sprintf("provider/%s/%d/%x.zip", r.versionInKey(), r.CommitTime, sha256.Sum256(zip))
}

// versionInKey leaves out what a URL would have to escape.
func (r Release) versionInKey() string {
	version, _, _ := strings.Cut(r.Version, "+")
	return cmp.Or(strings.Trim(notInKey.ReplaceAllString(version, "_"), "_."), "unknown")
}

// ReleaseOfKey reads the S3 key of a provider's code. It reports false if another tool has uploaded the code.
func ReleaseOfKey(key string) (Release, bool) {
	match := codeKey.FindStringSubmatch(key)
	if match == nil {
		return Release{}, false
	}
	seconds, err := strconv.ParseInt(match[2], 10, 64)
	return Release{Version: match[1], CommitTime: seconds}, err == nil
}

// Compare is negative if r is older than other. It reports false if neither versions nor times give an order.
func (r Release) Compare(other Release) (order int, known bool) {
	tag, commits := r.tag()
	otherTag, otherCommits := other.tag()
	if tag != "" && otherTag != "" {
		return cmp.Or(semver.Compare(tag, otherTag), cmp.Compare(commits, otherCommits)), true
	}
	if r.time() != 0 && other.time() != 0 {
		return cmp.Compare(r.time(), other.time()), true
	}
	return 0, false
}

// tag returns the last semantic version, or "", and the number of commits since.
// As a semantic version, v1.2.0-3-gabc would come before v1.2.0, but git means three commits after it.
func (r Release) tag() (tag string, commits int) {
	tag = dirtyMarks.Replace(r.Version)
	if match := afterATag.FindStringSubmatch(tag); match != nil {
		tag = match[1]
		commits, _ = strconv.Atoi(match[2])
	}
	tag = "v" + strings.TrimPrefix(tag, "v")
	// A commit's hash can be all digits, which would pass for a major version.
	if !semver.IsValid(tag) || !strings.Contains(tag, ".") || module.IsPseudoVersion(tag) {
		return "", 0
	}
	return tag, commits
}

// time falls back on the time in the version that `go install` gives an untagged commit.
func (r Release) time() int64 {
	stamp, err := module.PseudoVersionTime(r.Version)
	if r.CommitTime == 0 && err == nil {
		return stamp.Unix()
	}
	return r.CommitTime
}
