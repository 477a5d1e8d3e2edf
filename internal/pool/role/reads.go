package role

import (
	"cmp"
	"slices"
	"strings"

	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/format/tree"
	"github.com/nodeuserdata/nodeuserdata/internal/pool/model"
)

// reads returns the rights that userData.files[].from needs. Package userdata checks the values.
// It reads the tree, because a decoded node no longer has the text of a token.
func (b *builder) reads() []model.Read {
	files := b.Pool.UserData.Get("files")
	if files == nil {
		return nil
	}
	var reads []model.Read
	for i, file := range files.Items {
		at := b.Path("userData.files").Index(i).Field("from")
		if read, found := b.read(file.Get("from"), at); found {
			reads = append(reads, read)
		}
	}
	return withoutRepeats(reads)
}

func (b *builder) read(from *tree.Node, at report.Path) (model.Read, bool) {
	object, parameter, secret := textOf(from.Get("s3")), textOf(from.Get("ssm")), textOf(from.Get("secret"))
	if b.startsWithToken(cmp.Or(object, parameter)) {
		b.Error(at, "this starts with a CDK token, so the IAM permission to read it cannot be generated",
			"start it with s3://, / or arn:, and put the token after that")
	}
	regional := func(service, resource string) string {
		return "arn:" + b.Partition + ":" + service + ":" + b.File.Region + ":" + cmp.Or(b.File.Account, model.OwnAccount) + ":" + resource
	}
	switch {
	case object != "":
		return model.Read{Action: "s3:GetObject", ARN: "arn:" + b.Partition + ":s3:::" + strings.TrimPrefix(object, "s3://")}, true
	case strings.HasPrefix(parameter, "arn:"):
		return model.Read{Action: "ssm:GetParameter", ARN: b.withoutVersion(parameter)}, true
	case parameter != "":
		resource := "parameter/" + strings.TrimPrefix(parameter, "/")
		return model.Read{Action: "ssm:GetParameter", ARN: regional("ssm", b.withoutVersion(resource))}, true
	case strings.HasPrefix(secret, "arn:") || b.startsWithToken(secret):
		return model.Read{Action: "secretsmanager:GetSecretValue", ARN: secret}, true
	case secret != "":
		// Secrets Manager ends each ARN with six random characters.
		return model.Read{Action: "secretsmanager:GetSecretValue", ARN: regional("secretsmanager", "secret:"+secret+"-??????")}, true
	}
	return model.Read{}, false
}

// withoutVersion cuts a version or label from a parameter's ARN or resource. A colon inside a token starts neither.
func (b *builder) withoutVersion(text string) string {
	blanked := text
	for _, token := range b.Tokens(text) {
		blanked = strings.ReplaceAll(blanked, token, strings.Repeat("x", len(token)))
	}
	if colon := strings.LastIndex(blanked, ":"); colon > strings.LastIndex(blanked, "/") {
		return text[:colon]
	}
	return text
}

func (b *builder) startsWithToken(text string) bool {
	tokens := b.Tokens(text)
	return len(tokens) > 0 && strings.HasPrefix(text, tokens[0])
}

// noteReads lists the rights that an existing role needs.
func (b *builder) noteReads(reads []model.Read) {
	if len(reads) > 0 {
		b.Note(b.Path("iam.roleArn"), "the nodes fetch files with this role", "allow it "+model.DescribeReads(reads))
	}
}

// readsPolicy lets the nodes fetch their files, and nothing else.
func readsPolicy(reads []model.Read) model.Policy {
	var statements []model.Statement
	for _, read := range reads {
		statements = append(statements, model.Statement{Effect: "Allow", Actions: []string{read.Action}, Resources: []string{read.ARN}})
	}
	return model.Policy{Name: model.ReadsPolicy, Document: document(statements...)}
}

func textOf(n *tree.Node) string {
	if n.Absent() {
		return ""
	}
	return n.Text
}

func withoutRepeats(reads []model.Read) []model.Read {
	seen := map[model.Read]bool{}
	return slices.DeleteFunc(reads, func(read model.Read) bool {
		repeated := seen[read]
		seen[read] = true
		return repeated
	})
}
