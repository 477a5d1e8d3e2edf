package spec

import (
	"slices"
	"strings"

	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
)

// Hybrid describes a node outside EC2.
type Hybrid struct {
	Ssm                   *Ssm              `json:"Ssm" doc:"Credentials from an SSM hybrid activation."`
	IamRolesAnywhere      *IamRolesAnywhere `json:"IamRolesAnywhere" doc:"Credentials from IAM Roles Anywhere."`
	EnableCredentialsFile bool              `json:"EnableCredentialsFile" doc:"Keeps a credentials file on the host, for the Pod Identity agent."`
	Nodeadm               Nodeadm           `json:"Nodeadm" doc:"The nodeadm release that joins the host, and its options."`
}

// Ssm is a hybrid activation.
type Ssm struct {
	ActivationID       string `json:"ActivationId" required:"true" doc:"The activation's ID."`
	ActivationCode     string `json:"ActivationCode" doc:"The activation's secret code. It becomes part of the user data."`
	ActivationCodeFile string `json:"ActivationCodeFile" doc:"A path on the host to read the code from, which keeps it out of the user data."`
}

// IamRolesAnywhere is one host's identity.
type IamRolesAnywhere struct {
	NodeName        string `json:"NodeName" required:"true" doc:"The node's name, which is its certificate's common name."`
	TrustAnchorArn  string `json:"TrustAnchorArn" required:"true" doc:"The trust anchor's ARN."`
	ProfileArn      string `json:"ProfileArn" required:"true" doc:"The profile's ARN."`
	RoleArn         string `json:"RoleArn" required:"true" doc:"The ARN of the role that the node assumes."`
	AwsConfigPath   string `json:"AwsConfigPath" doc:"Where the AWS config is written. The default is /etc/aws/hybrid/config."`
	CertificatePath string `json:"CertificatePath" doc:"The host's certificate. The default is /etc/iam/pki/server.pem."`
	PrivateKeyPath  string `json:"PrivateKeyPath" doc:"The host's private key. The default is /etc/iam/pki/server.key."`
}

func (n *Node) checkHybrid(f *report.Findings) {
	h := n.Hybrid
	if h == nil || n.PassesThrough() || !n.Known("Hybrid") {
		return
	}
	if n.AmiFamily == AL2 || n.AmiFamily == Windows {
		f.Error("Hybrid", "EKS has no hybrid nodes on "+string(n.AmiFamily), report.Marked("use {AmiFamily} AL2023, Ubuntu, RHEL or Bottlerocket"))
	}
	if n.Mode != SelfManaged {
		f.Error("Mode", "a hybrid node cannot be in a managed node group", report.Marked("use SelfManaged, or remove {Hybrid}"))
	}
	if n.Cluster.Region == "" {
		f.Error("Cluster.Region", "a hybrid node cannot find its region by itself", "give the cluster's region")
	}
	if n.Signal != nil {
		f.Error("Signal", "a hybrid node has no Auto Scaling group to signal", report.Marked("remove it, and report from {AfterJoin}"))
	}
	if n.MaxPods != nil {
		f.Error("MaxPods", "a hybrid node has no EC2 instance type", report.Marked("set maxPods in {Kubelet.Config}"))
	}
	if n.Cluster.Outpost {
		f.Error("Cluster.Outpost", "a local cluster on an Outpost does not support hybrid nodes", report.Marked("remove {Outpost} or {Hybrid}"))
	}
	if (h.Ssm == nil) == (h.IamRolesAnywhere == nil) && n.allKnown("Hybrid", "Ssm", "IamRolesAnywhere") {
		f.Error("Hybrid", "a hybrid node needs exactly one source of credentials", report.Marked("set either {Ssm} or {IamRolesAnywhere}"))
	}
	n.checkNodeadm(f)
	if h.Ssm != nil {
		n.checkSsm(h.Ssm, "Hybrid.Ssm", f)
	}
	if h.IamRolesAnywhere != nil {
		h.IamRolesAnywhere.check("Hybrid.IamRolesAnywhere", f)
	}
}

// checkSsm repeats neither value in a message: users swap the ID and the secret code.
func (n *Node) checkSsm(s *Ssm, at report.Path, f *report.Findings) {
	var lengths []int
	for group := range strings.SplitSeq(s.ActivationID, "-") {
		lengths = append(lengths, len(group))
	}
	if !madeOf(s.ActivationID, digits+"abcdef-") || !slices.Equal(lengths, []int{8, 4, 4, 4, 12}) {
		f.Error(at.Field("ActivationId"), "this is not a lower-case UUID", report.Marked("give the {ActivationId} that `aws ssm create-activation` printed"))
	}
	s.ActivationCode = strings.TrimSpace(s.ActivationCode)
	switch code := s.ActivationCode; {
	case (code == "") == (s.ActivationCodeFile == "") && n.allKnown(at, "ActivationCode", "ActivationCodeFile"):
		f.Error(at, "the activation code must be set in exactly one place", report.Marked("set either {ActivationCode} or {ActivationCodeFile}"))
	case code == "":
		checkSecretsPath(s.ActivationCodeFile, at.Field("ActivationCodeFile"), f)
	case len(code) < 20 || len(code) > 250 || hasControl(code):
		f.Error(at.Field("ActivationCode"), "an activation code is one line of 20 to 250 characters", report.Marked("give the {ActivationCode} that `aws ssm create-activation` printed"))
	}
}

// checkSecretsPath is checkAbsolute without the value in its message: users give the secret in place of its path.
func checkSecretsPath(name string, at report.Path, f *report.Findings) bool {
	if checkAbsolute(name, at, new(report.Findings)) {
		return true
	}
	f.Error(at, "this is not a clean absolute path",
		"give the file's path on the host, not its content; start with /, and use no doubled or trailing /")
	return false
}

func (r *IamRolesAnywhere) check(at report.Path, f *report.Findings) {
	if !madeOf(r.NodeName, lowerCase+digits+".-") || len(r.NodeName) > 64 || strings.Trim(r.NodeName, ".-") != r.NodeName {
		f.Error(at.Field("NodeName"), report.Quote(r.NodeName)+" is not a node's name", "use at most 64 lower-case letters, digits, . and -, as in the certificate's common name")
	}
	for _, arn := range []struct{ field, value, service, kind string }{
		{"TrustAnchorArn", r.TrustAnchorArn, "rolesanywhere", "trust-anchor"},
		{"ProfileArn", r.ProfileArn, "rolesanywhere", "profile"},
		{"RoleArn", r.RoleArn, "iam", "role"},
	} {
		fields := strings.SplitN(arn.value, ":", 6)
		if len(fields) < 6 || fields[0] != "arn" || fields[2] != arn.service || !strings.HasPrefix(fields[5], arn.kind+"/") || !madeOf(arn.value, alphanumeric+":/+=,.@_-") {
			f.Error(at.Field(arn.field), report.Quote(arn.value)+" is not the ARN of a "+arn.kind, "give one of the form arn:aws:"+arn.service+":...:"+arn.kind+"/...")
		}
	}
	for field, name := range map[string]string{"AwsConfigPath": r.AwsConfigPath, "CertificatePath": r.CertificatePath, "PrivateKeyPath": r.PrivateKeyPath} {
		// nodeadm writes these into a credential_process line, which is split at spaces.
		if name != "" && checkSecretsPath(name, at.Field(field), f) && !madeOf(name, alphanumeric+"/._-") {
			f.Error(at.Field(field),
				"this path contains characters that break nodeadm's commands", "use letters, digits and /._- only")
		}
	}
}
