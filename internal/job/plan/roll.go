package plan

import (
	"cmp"
	"fmt"

	"github.com/nodeuserdata/nodeuserdata/internal/pool/model"
	"github.com/nodeuserdata/nodeuserdata/internal/stack/parsed"
)

const (
	// managedDrain is the 15 minutes that EKS gives a node's pods, and the minute that it waits afterwards.
	managedDrain = 16 * minute
	// managedJoin is assumed: a template sets no limit on it.
	managedJoin = 15 * minute
	// managedBatchLimit caps a percentage too.
	managedBatchLimit = 100
)

// roll is how a pool of one size has its nodes replaced. In a pool with weights, it counts capacity units.
type roll struct {
	// fewest is the lowest number in service, and surge the most that are launched above the size.
	fewest, surge int
	// mayFail is how many new nodes may never join while the roll goes on. fewest leaves them out.
	mayFail int
	// checked is set when the roll waits for each new node to be Ready.
	checked bool
	// worstCase has every wait at its limit. leastTime has only the waits that never end early.
	worstCase, leastTime Seconds
	basis                string
}

// roll follows the policy under which the nodes are replaced.
func (p pair) roll(size int) roll {
	switch {
	case size == 0:
		return roll{checked: true}
	case p.next.Managed():
		return p.managedUpdate(size)
	case p.next.InstanceRefresh() != nil:
		return p.instanceRefresh(size)
	default:
		return p.rollingUpdate(size)
	}
}

// rollingUpdate follows what github.com/guardian/testing-asg-rolling-update measured. CloudFormation terminates
// a batch and then launches its replacements. It launches first only as many as keep MinInstancesInService.
func (p pair) rollingUpdate(size int) roll {
	policy := p.next.RollingUpdate()
	lightest, heaviest := p.old.Weights()
	nodes, keep := divideUp(size, lightest), policy.Int("MinInstancesInService")
	batch := max(1, min(policy.Int("MaxBatchSize"), nodes, p.next.MaxSize()-keep))
	r := roll{
		fewest:  min(size, max(size-batch*heaviest, keep)),
		surge:   max(0, keep+batch-size),
		checked: p.next.WaitsForSignals() && p.next.signalsJoin(),
	}
	if share := policy.Int("MinSuccessfulInstancesPercent"); share > 0 {
		r.mayFail = nodes - divideUp(nodes*share, 100)
		r.fewest = max(0, r.fewest-r.mayFail)
	}

	// The surge is one wait. Each batch that needs replacements is another.
	waits := min(r.surge, 1) + divideUp(max(0, nodes-r.surge), batch)
	pause := duration(policy.Text("PauseTime"))
	r.worstCase = Seconds(waits) * pause
	purpose := "to join"
	if !p.next.WaitsForSignals() {
		purpose = "of pause"
	}
	r.basis = fmt.Sprintf("size %d, %d at a time: %d x %s %s", size, batch, waits, pause, purpose)
	// CloudFormation does not wait for a terminating node's hook, so only the last drain adds to the time.
	if drain := p.drain(); drain > 0 {
		r.worstCase += drain
		r.basis += fmt.Sprintf(" + %s for the last drain", drain)
	}
	return r
}

// instanceRefresh follows the UpdatePolicy page. Where the two percentages leave no room, Auto Scaling launches one node first.
func (p pair) instanceRefresh(size int) roll {
	preferences := p.next.InstanceRefresh().Object("Preferences")
	highest := size * preferences.Int("MaxHealthyPercentage")
	join := p.next.hook(model.Launching)
	r := roll{
		fewest:  divideUp(size*preferences.Int("MinHealthyPercentage"), 100),
		surge:   divideUp(highest, 100) - size,
		checked: join > 0 && p.next.signalsJoin(),
	}
	if r.fewest == size {
		r.surge = max(r.surge, 1)
	}
	// How the upper percentage is rounded is not documented, so the time takes the smaller batch.
	batch := min(size, max(1, highest/100-r.fewest))
	percentages, _ := preferences["CheckpointPercentages"].([]any)
	batches, checkpoints := refreshBatches(size, batch, percentages)
	warmup, bake := Seconds(preferences.Int("InstanceWarmup")), Seconds(preferences.Int("BakeTime"))
	delay := Seconds(preferences.Int("CheckpointDelay"))

	r.leastTime = Seconds(batches)*warmup + Seconds(checkpoints)*delay + bake
	r.worstCase = r.leastTime + Seconds(batches)*(join+p.drain())
	r.basis = fmt.Sprintf("size %d, %d at a time: %d x (%s)", size, batch, batches,
		sum(term{join, "to join"}, term{warmup, "to warm up"}, term{p.drain(), "to drain"}))
	if checkpoints > 0 {
		r.basis += fmt.Sprintf(" + %d x %s at checkpoints", checkpoints, delay)
	}
	if bake > 0 {
		r.basis += fmt.Sprintf(" + %s to bake", bake)
	}
	return r
}

// refreshBatches ends a batch at each checkpoint. It counts the checkpoints after which nodes are left to replace.
func refreshBatches(size, batch int, percentages []any) (batches, checkpoints int) {
	done := 0
	for _, percentage := range percentages {
		reached := divideUp(size*parsed.Number(percentage), 100)
		if reached > done && reached < size {
			batches += divideUp(reached-done, batch)
			checkpoints++
			done = reached
		}
	}
	return batches + divideUp(size-done, batch), checkpoints
}

// managedUpdate follows EKS's page on the phases of an update.
func (p pair) managedUpdate(size int) roll {
	group := p.next.Properties(model.NodeGroupID)
	config := group.Object("UpdateConfig")
	smallest := config.Int("MaxUnavailable")
	largest := smallest
	// How a percentage is rounded is not documented, so the time takes the smaller batch, and the capacity the larger.
	if share := config.Int("MaxUnavailablePercentage"); share > 0 {
		smallest, largest = size*share/100, divideUp(size*share, 100)
	}
	batch, largest := min(max(smallest, 1), size, managedBatchLimit), min(max(largest, 1), managedBatchLimit)

	r := roll{fewest: max(0, size-largest), checked: true}
	if cmp.Or(config.Text("UpdateStrategy"), "DEFAULT") == "DEFAULT" {
		// EKS launches up to two nodes for each zone, and there are no more zones than subnets.
		subnets, _ := group["Subnets"].([]any)
		r.fewest, r.surge = size, max(largest, 2*len(subnets))
	}
	batches := divideUp(size, batch)
	r.worstCase = Seconds(batches) * (managedDrain + managedJoin)
	r.basis = fmt.Sprintf("size %d, %d at a time: %d x (%s)", size, batch, batches,
		sum(term{managedDrain, "to drain"}, term{managedJoin, "to join"}))
	return r
}

// drain is the longest that an old node may take. A hook that the update adds or removes may apply to some of them.
func (p pair) drain() Seconds {
	return max(p.old.drain(), p.next.drain())
}

func divideUp(a, b int) int {
	return (a + b - 1) / b
}
