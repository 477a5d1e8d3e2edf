package spec

import (
	"net"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/format/rule"
	"github.com/nodeuserdata/nodeuserdata/internal/node/damage"
)

// Proxy is the HTTP proxy that the node's own services go through.
type Proxy struct {
	HTTPProxy  string   `json:"HttpProxy" doc:"The proxy's URL for http requests."`
	HTTPSProxy string   `json:"HttpsProxy" doc:"The proxy's URL for https requests."`
	NoProxy    []string `json:"NoProxy" doc:"More hosts, domains and CIDR ranges to reach without the proxy. Instance metadata, the service CIDR and, on EC2, the API server are always included."`
}

// urlCharacters pass unchanged through single quotes in bash, systemd and PowerShell.
const urlCharacters = alphanumeric + "-._~:/@!&()*+,;=%[]"

// NoProxy lists what the node must reach directly, then the user's own entries.
func (n *Node) NoProxy() []string {
	hosts := []string{"localhost", "127.0.0.1", "169.254.169.254"}
	if n.Cluster.IPv6() {
		hosts = append(hosts, "::1", "fd00:ec2::254")
	}
	hosts = append(hosts, n.Cluster.ServiceCidr, strings.ToLower(n.Cluster.Host()))
	seen := map[string]bool{"": true}
	return slices.DeleteFunc(append(hosts, n.Proxy.NoProxy...), func(host string) bool {
		repeated := seen[host]
		seen[host] = true
		return repeated
	})
}

func (n *Node) checkProxy(f *report.Findings) {
	p := n.Proxy
	if p == nil {
		return
	}
	if p.HTTPProxy == "" && p.HTTPSProxy == "" {
		f.Error("Proxy", "no proxy URL is set", report.Marked("set {HttpsProxy}, {HttpProxy} or both"))
	}
	for at, address := range map[report.Path]string{"Proxy.HttpProxy": p.HTTPProxy, "Proxy.HttpsProxy": p.HTTPSProxy} {
		// The URL may hold a password, so the message does not repeat it.
		if _, ok := parseWebURL(address); !ok && address != "" {
			f.Error(at, "this is not an http or https URL, or it has characters that are unsafe in a shell or systemd",
				"write it as http://host:port, and percent-encode quotes, spaces, $ and # in a password")
		}
	}
	for i, host := range p.NoProxy {
		if !madeOf(host, alphanumeric+"-._:/*[]") || strings.Contains(host, "://") {
			f.Error(report.Path("Proxy.NoProxy").Index(i), "this is not one host, domain or CIDR range",
				"write each one as its own list item, such as .example.org or 10.0.0.0/8")
		} else if isDamagedExemption(host) {
			f.Report(rule.NoProxyEntry, report.Path("Proxy.NoProxy").Index(i),
				"this CIDR range or port is invalid, so nothing matches it", "write it as 10.0.0.0/8 or example.org:8443")
		}
	}
}

func parseWebURL(address string) (*url.URL, bool) {
	parsed, err := url.Parse(address)
	return parsed, err == nil && (parsed.Scheme == "http" || parsed.Scheme == "https") && parsed.Hostname() != "" && madeOf(address, urlCharacters)
}

func isDamagedExemption(entry string) bool {
	if strings.Contains(entry, "/") && madeOf(entry, digits+"./") {
		_, err := netip.ParsePrefix(entry)
		return err != nil
	}
	_, port, _ := net.SplitHostPort(entry)
	return !damage.IsPort(port, true)
}
