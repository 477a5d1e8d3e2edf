package host

import "github.com/nodeuserdata/nodeuserdata/internal/node/spec"

func ssmAgentUnit(n *spec.Node) string {
	if n.AmiFamily == spec.Ubuntu {
		return "snap.amazon-ssm-agent.amazon-ssm-agent.service"
	}
	return "amazon-ssm-agent.service"
}

// UpdatePackageLists refreshes apt's lists on Ubuntu. dnf refreshes its own.
func (s *Script) UpdatePackageLists() {
	if s.n.AmiFamily == spec.Ubuntu {
		s.Add(snippet("apt-update.sh"))
	}
}
