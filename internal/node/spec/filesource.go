package spec

import (
	"slices"
	"strings"

	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
)

// FileSource says where the node fetches a file's content. Exactly one of S3, Ssm and Secret is set.
type FileSource struct {
	S3     string `json:"S3" doc:"An S3 object, as s3://bucket/key. Requires Sha256."`
	Sha256 string `json:"Sha256" doc:"The object's SHA-256, in hex."`
	Ssm    string `json:"Ssm" ref:"true" doc:"An SSM parameter's name or ARN. Add :N to select version N."`
	Secret string `json:"Secret" ref:"true" doc:"A Secrets Manager secret's name or complete ARN."`
}

// Object returns the bucket and the key of S3.
func (s FileSource) Object() (bucket, key string) {
	bucket, key, _ = strings.Cut(strings.TrimPrefix(s.S3, "s3://"), "/")
	return bucket, key
}

// Region returns the region that an ARN names, or "" for the node's own.
func (s FileSource) Region() string {
	return splitARN(s.Ssm + s.Secret).region
}

// Fetches reports whether any file has From.
func (n *Node) Fetches() bool {
	return slices.ContainsFunc(n.Files, func(file File) bool { return file.From != nil })
}

type arn struct {
	service, region, resource string
}

// splitARN returns the zero value unless the text is the ARN of something in one region and account.
func splitARN(text string) arn {
	fields := strings.SplitN(text, ":", 6)
	if len(fields) < 6 || fields[0] != "arn" {
		return arn{}
	}
	partition, region, account := fields[1], fields[3], fields[4]
	if !madeOf(partition, lowerCase+"-") || !madeOf(region, lowerCase+digits+"-") || !madeOf(account, digits) {
		return arn{}
	}
	return arn{service: fields[2], region: region, resource: fields[5]}
}

// checkSource repeats no value in a message, since a mistaken one may be a signed URL or the secret itself.
func (n *Node) checkSource(file File, fileAt report.Path, f *report.Findings) {
	s, at := *file.From, fileAt.Field("From")
	if n.Hybrid != nil {
		f.Error(at,
			"a hybrid host cannot download this, because it has no IAM role until it joins", report.Marked("give {Content}, or put the file on the host's image"))
	}
	if (file.Content != nil || file.ContentBase64 != nil) && n.allKnown(fileAt, "Content", "ContentBase64") {
		f.Error(at, report.Marked("the file has both {From} and its own content"), report.Marked("keep one of {Content}, {ContentBase64} and {From}"))
	}
	given := slices.DeleteFunc([]string{s.S3, s.Ssm, s.Secret}, func(name string) bool { return name == "" })
	if len(given) != 1 && n.allKnown(at, "S3", "Ssm", "Secret") {
		f.Error(at, "this must name exactly one source", report.Marked("set {S3} with {Sha256}, or {Ssm}, or {Secret}"))
	}
	if s.S3 != "" {
		s.checkObject(at, f)
	} else if s.Sha256 != "" && len(given) > 0 {
		f.Error(at.Field("Sha256"),
			report.Marked("{Sha256} is only for S3 objects, because a digest of a secret would help someone guess it"), "remove it")
	}
	if s.Ssm != "" {
		checkParameter(s.Ssm, at.Field("Ssm"), f)
	}
	if s.Secret != "" {
		checkSecret(s.Secret, at.Field("Secret"), f)
	}
}

func (s FileSource) checkObject(at report.Path, f *report.Findings) {
	bucket, key := s.Object()
	switch {
	case !strings.HasPrefix(s.S3, "s3://") || !madeOf(bucket, lowerCase+digits+".-") || key == "" || strings.HasSuffix(key, "/"):
		f.Error(at.Field("S3"), "this is not the URL of one S3 object", "write it as s3://bucket/key")
	case strings.ContainsAny(key, "*?$") || hasControl(key):
		f.Error(at.Field("S3"), "the key contains a control character, or *, ? or $, which are special in an IAM policy",
			"give the object another key, with no query after it")
	}
	if len(s.Sha256) != 64 || !madeOf(s.Sha256, digits+"abcdefABCDEF") {
		f.Error(at.Field("Sha256"), "an S3 object needs its SHA-256, as 64 hex digits", "give what `sha256sum` prints for the file, in quotes")
	}
}

func checkParameter(text string, at report.Path, f *report.Findings) {
	const nameCharacters = alphanumeric + "_.-"
	if a := splitARN(text); a.service == "ssm" && strings.HasPrefix(a.resource, "parameter/") {
		text = strings.TrimPrefix(a.resource, "parameter")
	}
	name, version, versioned := strings.Cut(text, ":")
	switch {
	case !madeOf(name, nameCharacters+"/") || strings.HasSuffix(name, "/") || versioned && !madeOf(version, nameCharacters):
		f.Error(at, "this is not a parameter's name or ARN", "write it as /path/name, or as /path/name:3 for one version")
	case strings.Contains(name, "/") && name[0] != '/':
		f.Error(at, "a parameter's path must start with /", "add it")
	case strings.HasPrefix(name, "/aws/"):
		f.Error(at, "parameters under /aws belong to AWS, and need different permissions",
			report.Marked("use {Secret} for a secret, or read the parameter in {BeforeJoin}"))
	}
}

func checkSecret(text string, at report.Path, f *report.Findings) {
	const suffixLength = len("-AbC123")
	a := splitARN(text)
	name, isARN := strings.CutPrefix(a.resource, "secret:")
	if !isARN || a.service != "secretsmanager" {
		name = text
	}
	switch {
	case !madeOf(name, alphanumeric+"/_+=.@-"):
		f.Error(at, "this is not a secret's name or ARN", "give the name alone, with no JSON key or version after it")
	case isARN && (len(name) <= suffixLength || name[len(name)-suffixLength] != '-'):
		f.Error(at,
			"this ARN is incomplete: a secret's ARN ends in a dash and six characters", "give the complete ARN, or the name")
	}
}
