package spec

import (
	"encoding/base64"
	"net/netip"
	"net/url"
	"strconv"
	"strings"

	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/format/rule"
	"github.com/nodeuserdata/nodeuserdata/internal/node/kubelet"
)

// Cluster says which cluster a node joins.
type Cluster struct {
	Name                 string `json:"Name" doc:"The cluster's name. Required, except with AmiFamily Custom or OverrideBase64."`
	Endpoint             string `json:"Endpoint" doc:"The API server's https URL."`
	CertificateAuthority string `json:"CertificateAuthority" doc:"The cluster's CA certificate, as base64 or PEM."`
	ServiceCidr          string `json:"ServiceCidr" doc:"The cluster's service CIDR, IPv4 or IPv6. The cluster DNS address is calculated from it."`
	Region               string `json:"Region" doc:"The cluster's region. Required for a hybrid node. Otherwise it defaults to the provider's region."`
	Version              string `json:"Version" doc:"The Kubernetes version, such as \"1.34\". Settings are checked against it."`
	Outpost              bool   `json:"Outpost" doc:"Whether it is a local cluster on an Outpost."`
	ID                   string `json:"Id" doc:"The ID of a local cluster on an Outpost."`

	versionLookedUp bool
}

// IPv6 reports whether the cluster's services, and so its nodes, use IPv6.
func (c Cluster) IPv6() bool {
	return strings.Contains(c.ServiceCidr, ":")
}

// DNS returns the cluster's DNS address, which is address 10 of the service CIDR, or "" if the CIDR is not valid.
func (c Cluster) DNS() string {
	services, err := netip.ParsePrefix(c.ServiceCidr)
	if err != nil {
		return ""
	}
	address := services.Masked().Addr()
	for range 10 {
		address = address.Next()
	}
	return address.String()
}

// Host returns the API server's host name, or "" without a valid endpoint.
func (c Cluster) Host() string {
	endpoint, err := url.Parse(c.Endpoint)
	if err != nil {
		return ""
	}
	return endpoint.Hostname()
}

// KubeletVersion returns the version that settings are checked against.
func (c Cluster) KubeletVersion() kubelet.Version {
	numbers := strings.Split(c.Version+".", ".")
	minor, _ := strconv.Atoi(numbers[1])
	return kubelet.Version{Minor: minor, LookedUp: c.versionLookedUp}
}

// checkCluster also brings each fact to one spelling, so that equal clusters give equal bytes.
func (n *Node) checkCluster(f *report.Findings) {
	c := &n.Cluster
	for _, fact := range []*string{&c.Name, &c.Endpoint, &c.ServiceCidr, &c.Region, &c.Version, &c.ID} {
		*fact = strings.TrimSpace(*fact)
	}
	switch {
	case c.Name == "" && !n.PassesThrough():
		f.Error("Cluster.Name", "this is required", "give the name of the EKS cluster")
	case c.Name != "" && (!madeOf(c.Name, alphanumeric+"-_") || !madeOf(c.Name[:1], alphanumeric) || len(c.Name) > 100):
		f.Error("Cluster.Name", report.Quote(c.Name)+" is not a cluster's name", "give the name, not the ARN: at most 100 letters, digits, - and _, starting with a letter or digit")
	}
	c.checkEndpoint(f)
	c.checkAuthority(f)
	c.checkServiceCidr(f)
	c.checkVersion(f)
	checkRegion(c.Region, "Cluster.Region", f)

	if c.ID != "" && !madeOf(c.ID, alphanumeric+"-") {
		f.Error("Cluster.Id", report.Quote(c.ID)+" is not a cluster's ID", "give the id that `aws eks describe-cluster` prints, or leave it out")
	} else if c.ID != "" && !c.Outpost && n.Known("Cluster.Outpost") {
		f.Report(rule.ClusterIDUnused, "Cluster.Id",
			"the ID is used only for a local cluster on an Outpost", report.Marked("set {Cluster.Outpost} to true, or remove the ID"))
	}
	if c.Outpost && n.Mode != SelfManaged {
		f.Report(rule.ManagedOnOutpost, "Cluster.Outpost",
			"EKS has no managed node groups on Outposts", report.Marked("use {Mode} SelfManaged"))
	}
}

func (c *Cluster) checkEndpoint(f *report.Findings) {
	c.Endpoint = strings.TrimSuffix(c.Endpoint, "/")
	address, secure := strings.CutPrefix(c.Endpoint, "https://")
	if c.Endpoint != "" && (!secure || !madeOf(address, alphanumeric+".-:[]") || c.Host() == "") {
		f.Error("Cluster.Endpoint",
			"this must be an https URL with only a host", "give the endpoint that `aws eks describe-cluster` prints, or leave it out to have it looked up")
	}
}

func (c *Cluster) checkAuthority(f *report.Findings) {
	if c.CertificateAuthority == "" {
		return
	}
	text := c.CertificateAuthority
	if decoded, err := decodeBase64(text); err == nil {
		text = string(decoded)
	}
	certificates, problem := parseCertificates(text)
	if problem != "" {
		f.Error("Cluster.CertificateAuthority", problem, "give certificateAuthority.data from `aws eks describe-cluster`, or its PEM, or leave it out to have it looked up")
		return
	}
	c.CertificateAuthority = base64.StdEncoding.EncodeToString([]byte(strings.Join(certificates, "")))
}

func (c *Cluster) checkServiceCidr(f *report.Findings) {
	if c.ServiceCidr == "" {
		return
	}
	const at = "Cluster.ServiceCidr"
	services, err := netip.ParsePrefix(c.ServiceCidr)
	switch {
	case err != nil:
		f.Error(at, report.Quote(c.ServiceCidr)+" is not a CIDR range", "give the cluster's service range, such as 172.20.0.0/16, or leave it out to have it looked up")
	case services != services.Masked():
		f.Error(at, c.ServiceCidr+" does not start at its network's first address", "did you mean "+services.Masked().String()+"?")
	case services.Addr().BitLen()-services.Bits() < 4:
		f.Error(at, c.ServiceCidr+" is too small to contain the DNS address", "give the cluster's whole service range")
	default:
		c.ServiceCidr = services.String()
	}
}

func (c *Cluster) checkVersion(f *report.Findings) {
	if c.Version == "" {
		return
	}
	c.Version = strings.TrimPrefix(c.Version, "v")
	switch minor := c.KubeletVersion().Minor; {
	case !strings.HasPrefix(c.Version, "1.") || !madeOf(c.Version, digits+".") || strings.Count(c.Version, ".") > 2 || strings.HasSuffix(c.Version, ".") || minor == 0:
		f.Error("Cluster.Version", report.Quote(c.Version)+" is not a Kubernetes version", `write it as "1.34", in quotes`)
		c.Version = ""
	case minor < 10:
		f.Error("Cluster.Version", "EKS has no version "+c.Version, `YAML drops the last 0 of a number, so write it in quotes: "`+c.Version+`0"`)
		c.Version = ""
	}
}

func checkRegion(region string, at report.Path, f *report.Findings) {
	if region != "" && (!madeOf(region, lowerCase+digits+"-") || strings.Count(region, "-") < 2 || !madeOf(region[len(region)-1:], digits)) {
		f.Error(at, report.Quote(region)+" is not a region", "give its code, such as eu-west-1, with no zone letter")
	}
}
