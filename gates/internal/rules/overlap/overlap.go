// Package overlap finds where lanes get in the way of each other or of the base: conflicts, which git cannot merge,
// and what merges but may not work.
package overlap

import "gitgm/gates/internal/gate"

// Gate compares a lane with every other.
var Gate = gate.Gate{
	Name:  "overlap",
	Topic: gate.AboutOverlap,
	Rules: []*gate.Rule{Conflict, Claimed, Assumption, Sequence, File, Base, Undone, Broken},
	Run:   run,
}

// checks are the gate's parts, each in a file of its own.
var checks = []gate.Check{
	unjudgedLanes,
	untriedBranches,
	mergeWithOthers,
	sameButForCase,
	otherAgentsFiles,
	claimedFiles,
	behindBase,
	brokenMerges,
	sameNumbers,
	undoneWork,
	failedTests,
}

func run(s *gate.Subject) ([]gate.Finding, error) {
	findings, err := s.RunAll(checks...)
	findings = withoutMerged(s, findings)
	adviseHotfix(s, findings)
	return findings, err
}
