package plan_test

import "testing"

func refresh(keys string) string {
	return ami + sized(2, 200) + "rolling: {strategy: InstanceRefresh, " + keys + "}, "
}

// The percentages and waits are those of CloudFormation's UpdatePolicy page, and of EKS's page on the phases of an update.
func TestRollStrategies(t *testing.T) {
	managed := "managed: true, " + sized(2, 200)
	for name, row := range map[string]struct {
		old, next string
		live      int
		says      []string
	}{
		"a refresh launches first": {old: refresh(""), live: 40, says: []string{
			"40 of 40 nodes at its live size (up to 4 extra)\n",
			"3 h 30 min (size 40, 4 at a time: 10 x (15 min to join + 1 min to warm up + 5 min to drain))", "!warning",
		}},
		"a refresh of one node":         {old: refresh(""), live: 1, says: []string{"1 of 1 node at its live size (up to 1 extra)\n"}},
		"a refresh with no room at all": {old: refresh("maxHealthyPercentage: 100"), live: 9, says: []string{"9 of 9 nodes", "up to 1 extra", "1 at a time"}},
		"a refresh that terminates first": {old: refresh("minHealthyPercentage: 75, maxHealthyPercentage: 100"), live: 40, says: []string{
			"30 of 40 nodes at its live size\n", "10 at a time: 4 x",
		}},
		"checkpoints and bake time": {old: refresh("checkpointPercentages: [5, 50, 100], checkpointDelay: PT10M, bakeTime: PT1H"), live: 40, says: []string{
			"5 h 11 min (size 40, 4 at a time: 11 x", "+ 2 x 10 min at checkpoints + 1 h to bake)",
		}},
		"a refresh that outlasts CloudFormation": {old: refresh("maxHealthyPercentage: 100, instanceWarmup: PT1H"), live: 40, says: []string{
			"alone take 40 h", "[refresh-too-long]",
		}},
		"a refresh of Bottlerocket": {old: refresh("") + "amiFamily: Bottlerocket, ", live: 10, says: []string{
			"readiness is not checked", "10 x (5 min to warm up + 5 min to drain)", "![signal-before-join]",
		}},
		"a refresh follows the mixed instances policy": {
			old: refresh("") + "spotPrice: '0.1'", next: refresh("") + "spotPrice: '0.2'", live: 10, says: []string{": rolled", "10 of 10 nodes"},
		},
		"a new refresh comes before a change that only a refresh rolls for": {
			old:  ami + sized(2, 200) + "amiFamily: Bottlerocket, spotPrice: '0.1'",
			next: refresh("") + "amiFamily: Bottlerocket, spotPrice: '0.2'", live: 10,
			says: []string{"step 1 of deploy: change to the new update policy", "step 2 of deploy: roll the nodes", "10 of 10 nodes"},
		},
		"other percentages roll nothing": {old: refresh(""), next: refresh("maxHealthyPercentage: 150"), live: 10, says: []string{"changed in place", "!fewest"}},
		"a change to a refresh rolls under the old policy": {old: ami + sized(2, 200), next: refresh(""), live: 40, says: []string{
			"39 of 40 nodes", "1 at a time: 40 x",
		}},
		"a change from a refresh rolls under the new policy": {old: refresh(""), next: ami + sized(2, 200), live: 40, says: []string{"39 of 40 nodes"}},
		"signals that may be missed": {old: ami + sized(2, 200) + "rolling: {minSuccessfulInstancesPercent: 90}", live: 40, says: []string{
			"35 of 40 nodes at its live size (4 may never join)",
		}},
		"a managed share": {old: managed + "rolling: {maxUnavailablePercentage: 25}", live: 40, says: []string{
			"40 of 40 nodes at its live size (up to 10 extra)", "10 at a time: 4 x",
		}},
		"a managed pool that terminates first": {old: managed + "rolling: {maxUnavailablePercentage: 25, updateStrategy: Minimal}", live: 10, says: []string{
			"7 of 10 nodes at its live size\n", "2 at a time: 5 x",
		}},
	} {
		t.Run(name, func(t *testing.T) {
			if row.next == "" {
				row.next = roll + row.old
			}
			wantText(t, editLive(t, row.live, row.old, row.next), row.says...)
		})
	}
}
