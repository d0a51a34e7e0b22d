// Package overlap finds where lanes collide with each other and with the base.
package overlap

import (
	"gitgm/gates/internal/gate"
)

// Gate compares a lane with every other.
var Gate = gate.Gate{
	Name:  "overlap",
	Rules: []*gate.Rule{Conflict, Claimed, Assumption, Sequence, File, Base},
	Run:   run,
}

// checks are the gate's parts, each in a file of its own.
var checks = []gate.Check{
	unjudgedLanes,
	collisions,
	neighbours,
	claimedFiles,
	behindBase,
	brokenAssumptions,
	sameNumbers,
	sameSlots,
}

func run(s *gate.Subject) ([]gate.Finding, error) { return s.RunAll(checks...) }
