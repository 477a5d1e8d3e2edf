package host

import (
	"cmp"

	"github.com/nodeuserdata/nodeuserdata/internal/node/spec"
)

const (
	watcherUnit     = "nodeuserdata-joined.service"
	watcherScript   = StateDir + "/watch"
	joinedMarker    = StateDir + "/joined"
	signalledMarker = StateDir + "/signalled"
)

// WatchNodeadm leaves AfterJoin and the success signal to a unit. On AL2023 the kubelet starts only
// after cloud-init's scripts have ended, so a script that waited for it would wait for ever.
func (s *Script) WatchNodeadm() {
	switch {
	case s.n.Signal == nil && len(s.n.AfterJoin) == 0:
	case s.n.Uses(spec.IndependentWatcher):
		s.startWatcher(nodeadmWatcher(s.n))
	default:
		s.startWatcherV1()
	}
}

// JoinAndSignal adds a join that this script runs itself, then AfterJoin, then the success signal.
func (s *Script) JoinAndSignal(join func()) {
	watched := s.n.Signal != nil && s.n.Uses(spec.IndependentWatcher)
	if watched {
		s.startWatcher(scriptWatcher(s.n))
	}
	join()
	s.AfterJoin()
	if watched {
		s.markJoined()
		return
	}
	s.awaitSignalState()
	s.signalSuccess()
}

// watcherSettings start the unit before the join, so that its timeout holds when the join hangs.
// At a shutdown only the script itself gets SIGTERM, and the network stays up until it has ended.
// bash is named because SELinux may not let systemd execute a file under /var/lib.
const watcherSettings = `[Unit]
After=network.target
[Install]
WantedBy=multi-user.target
[Service]
ExecStart=/bin/bash ` + watcherScript + `
KillMode=mixed
RemainAfterExit=yes
StandardOutput=journal+console
`

// startWatcher starts a unit that also runs at every later boot. Marker files tell it what is left to do.
func (s *Script) startWatcher(w *Script) {
	s.watched = true
	s.Step("watcher", func() {
		s.WriteFile(watcherScript, "600", w.String())
		s.writeUnitFile(watcherUnit, watcherSettings+watcherEnvironment(s.n))
		s.Reload()
		s.Command("systemctl", "enable", watcherUnit)
		s.Command("systemctl", "--no-block", "start", watcherUnit)
	})
}

func watcherEnvironment(n *spec.Node) string {
	if n.Proxy == nil {
		return ""
	}
	return "EnvironmentFile=" + proxyFile + "\n"
}

// newWatcher starts a script that can wait for the node.
func newWatcher(n *spec.Node) *Script {
	w := New(n)
	w.Linef("kubelet=%s", n.KubeletUnit())
	w.defineNode()
	w.Add(snippet("errors.sh"))
	w.Add(snippet("watch.sh"))
	return w
}

// expectNode waits for the state that Signal names. With no Signal, the default timeout is only reported.
func (s *Script) expectNode() {
	signal := cmp.Or(s.n.Signal, &spec.Signal{})
	s.Linef("expect %s %d", cmp.Or(signal.When, "Ready"), signal.Seconds())
}

// nodeadmWatcher runs AfterJoin and signals. Only the first signal is sent, so one after a failure does nothing.
func nodeadmWatcher(n *spec.Node) *Script {
	w := newWatcher(n)
	if len(n.AfterJoin) == 0 {
		w.expectNode()
		w.Linef("signal 0")
		return w
	}
	w.Linef("if [ ! -e %s ]; then", joinedMarker)
	w.expectNode()
	if n.Signal != nil && n.Signal.When == spec.WhenRegistered {
		w.Linef("signal 0")
	}
	w.Add(snippet("after-join.sh"))
	w.AfterJoin()
	w.markJoined()
	w.Linef("fi")
	w.Linef("signal 0")
	return w
}

// scriptWatcher signals once the node is up and the main script has finished AfterJoin.
func scriptWatcher(n *spec.Node) *Script {
	w := newWatcher(n)
	w.expectNode()
	w.Linef("until [ -e %s ] || [ -e %s ]; do sleep 5; done", joinedMarker, signalledMarker)
	w.Linef("signal 0")
	return w
}

func (s *Script) markJoined() {
	s.Command("touch", joinedMarker)
	s.Command("sync", joinedMarker)
}
