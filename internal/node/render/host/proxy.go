package host

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/nodeuserdata/nodeuserdata/internal/format/shell"
	"github.com/nodeuserdata/nodeuserdata/internal/node/spec"
)

// proxyFile is root's alone, since a proxy's URL may hold a password.
const proxyFile = StateDir + "/proxy.env"

// ProxyEnvironment returns the node's proxy as environment variables, or nil.
func ProxyEnvironment(n *spec.Node) map[string]string {
	if n.Proxy == nil {
		return nil
	}
	variables := map[string]string{
		"HTTP_PROXY":  n.Proxy.HTTPProxy,
		"HTTPS_PROXY": n.Proxy.HTTPSProxy,
		"NO_PROXY":    strings.Join(n.NoProxy(), ","),
	}
	maps.DeleteFunc(variables, func(_, value string) bool { return value == "" })
	return variables
}

func (s *Script) proxy() {
	variables := ProxyEnvironment(s.n)
	if variables == nil {
		return
	}
	probe := probesAPIHost(s.n)
	apiHost := strings.ToLower(s.n.Cluster.Host())
	if probe {
		direct := slices.DeleteFunc(s.n.NoProxy(), func(host string) bool { return host == apiHost })
		variables["NO_PROXY"] = strings.Join(direct, ",")
	}
	// Tools differ in the letter case that they read.
	var upper, lower []string
	for _, name := range slices.Sorted(maps.Keys(variables)) {
		upper = append(upper, name+"="+shell.Quote(variables[name]))
		lower = append(lower, strings.ToLower(name)+"=$"+name)
	}
	s.Linef("export %s", strings.Join(upper, " "))
	if probe {
		s.Add(snippet("reach-api.sh"))
		s.Command("reach_api", strings.TrimSuffix(s.n.Cluster.Endpoint, "/"), apiHost)
	}
	s.Linef("export %s", strings.Join(lower, " "))
	s.Linef("env | grep -i _proxy= | install -Dm600 /dev/stdin %s", proxyFile)

	units := []string{"containerd.service", s.n.KubeletUnit(), ssmAgentUnit(s.n)}
	if s.n.AmiFamily == spec.AL2 {
		units = append(units, "sandbox-image.service") // which pulls the pause image from ECR
	}
	if s.n.Hybrid != nil && s.n.Hybrid.IamRolesAnywhere != nil {
		units = append(units, "aws_signing_helper_update.service") // which renews the credentials file
	}
	s.Linef("for unit in %s; do", strings.Join(units, " "))
	s.Feed("install -Dm644 /dev/stdin "+unitDir+`"$unit".d/http-proxy.conf`, "[Service]\nEnvironmentFile="+proxyFile+"\n")
	s.Linef("done")
	s.stale = true
	s.packageProxy()
}

// probesAPIHost reports whether the host finds out at boot if it needs the proxy for the API server.
func probesAPIHost(n *spec.Node) bool {
	listed := func(host string) bool { return strings.EqualFold(host, n.Cluster.Host()) }
	return n.Hybrid != nil && !slices.ContainsFunc(n.Proxy.NoProxy, listed)
}

func (s *Script) packageProxy() {
	p := s.n.Proxy
	switch line := shell.Quote("proxy=" + cmp.Or(p.HTTPSProxy, p.HTTPProxy)); s.n.AmiFamily {
	case spec.Ubuntu:
		s.ubuntuProxy()
	case spec.AL2:
		s.Linef("echo %s >>/etc/yum.conf", line)
	default:
		s.Linef("echo %s >>/etc/dnf/dnf.conf", line)
	}
}

func (s *Script) ubuntuProxy() {
	http, https := s.n.Proxy.HTTPProxy, s.n.Proxy.HTTPSProxy
	if s.n.Hybrid != nil || s.n.Uses(spec.AptProxy) {
		http = cmp.Or(http, https) // Ubuntu's own archives are http
	}
	var settings strings.Builder
	for _, setting := range [][2]string{{"http", http}, {"https", https}} {
		if setting[1] != "" {
			settings.WriteString("Acquire::" + setting[0] + `::Proxy "` + setting[1] + "\";\n")
		}
	}
	s.WriteFile("/etc/apt/apt.conf.d/proxy.conf", "644", settings.String())
	if s.n.Hybrid != nil && s.n.Hybrid.Ssm != nil { // whose agent is a snap
		set := shell.Command("snap", "set", "system", "proxy.http="+http, "proxy.https="+cmp.Or(https, http))
		s.Linef("if type snap &>/dev/null; then %s; fi", set)
	}
}
