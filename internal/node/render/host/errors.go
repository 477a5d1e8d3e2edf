package host

import (
	"github.com/nodeuserdata/nodeuserdata/internal/format/shell"
	"github.com/nodeuserdata/nodeuserdata/internal/node/spec"
)

const errorReportScript = StateDir + "/report-errors"

// ReportErrors makes a node that has no watcher print the errors of containerd and the kubelet on its console. It
// adds nothing to an empty script, or on a hybrid host, which has no EC2 console.
func (s *Script) ReportErrors() {
	if s.watched || s.Empty() || s.n.Hybrid != nil || !s.n.Uses(spec.ConsoleErrors) {
		return
	}
	s.Step("error report", func() {
		kubelet := "kubelet=" + s.n.KubeletUnit() + "\n"
		s.WriteFile(errorReportScript, "600", kubelet+snippet("errors.sh")+snippet("report-errors.sh"))
		// The node joins without the report too.
		s.Linef("%s || :", shell.Command("systemd-run", "/bin/bash", errorReportScript))
	})
}
