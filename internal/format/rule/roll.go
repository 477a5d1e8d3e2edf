package rule

import "github.com/nodeuserdata/nodeuserdata/internal/format/report"

// Rules about how a pool's nodes are added, replaced and removed.
var (
	RefreshWithoutReadiness = warning("refresh-without-readiness",
		"An instance refresh has no launch lifecycle hook, so it continues even if the new nodes do not join.")
	WarmPoolInstanceStore = warning("warm-pool-instance-store",
		"A stopped instance in a warm pool loses the data that its first boot wrote to the instance store.")
	CapacityBlockSize = warning("capacity-block-size",
		"A self-managed pool launches nodes immediately, but its capacity block may not have started.")
)

func rollRules() []report.Rule {
	return []report.Rule{RefreshWithoutReadiness, WarmPoolInstanceStore, CapacityBlockSize}
}
