package bottlerocket

import (
	"fmt"
	"slices"
	"strings"

	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/format/rule"
	"github.com/nodeuserdata/nodeuserdata/internal/node/spec"
)

// htmlEscaped lists the characters that Bottlerocket's templates turn into HTML entities, unless told not to.
const htmlEscaped = "&=<>\"'`"

// addProxy adds to the user's own exemptions, since dropping one would cut the node off from a host.
func (d *document) addProxy(n *spec.Node) {
	p := n.Proxy
	if p.HTTPProxy != "" && p.HTTPProxy != p.HTTPSProxy && n.Known("Proxy.HttpsProxy") {
		d.f.Error("Proxy.HttpProxy", "Bottlerocket has one proxy setting, which is for https",
			report.Marked("set {HttpsProxy} alone, or both to the same URL"))
	}
	d.set("Proxy.HttpsProxy", "network", table{"https-proxy": p.HTTPSProxy})
	own, listed := asList(d.get("network.no-proxy")), map[string]bool{}
	for _, host := range own {
		listed[fmt.Sprint(host)] = true
	}
	missing := slices.DeleteFunc(n.NoProxy(), func(host string) bool { return listed[host] })
	d.table("network")["no-proxy"] = slices.Concat(own, list(missing...))
}

// protectProxyPassword percent-encodes what Bottlerocket would damage as it writes the proxy for its services.
// An EC2 node that reaches AWS without the proxy can be healthy with a damaged password, so version 1 only warns.
func (d *document) protectProxyPassword(n *spec.Node) {
	proxy := d.entry("network.https-proxy")
	address := proxy.text()
	end := strings.LastIndex(address, "@")
	if end < 0 || !strings.ContainsAny(address[:end], htmlEscaped) {
		return
	}
	switch {
	case n.Hybrid != nil || n.Uses(spec.EncodedProxyPassword):
		d.table("network")["https-proxy"] = percentEncode(address[:end]) + address[end:]
	case n.Lacks(spec.EncodedProxyPassword):
		d.f.Report(rule.BottlerocketEscapedText, proxy.at,
			"Bottlerocket HTML-escapes the proxy's URL, so containerd and the kubelet get a wrong user name or password",
			"write & as %26 and = as %3D, or "+spec.UseFormat2())
	}
}

func percentEncode(text string) string {
	for _, character := range htmlEscaped {
		text = strings.ReplaceAll(text, string(character), fmt.Sprintf("%%%02X", character))
	}
	return text
}
