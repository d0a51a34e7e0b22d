// Package overlap finds where lanes collide with each other and with the base.
package overlap

import (
	"errors"

	"gitgm/gates/internal/gate"
)

// Gate compares a lane with every other.
var Gate = gate.Gate{
	Name:  "overlap",
	Rules: []*gate.Rule{Conflict, Claimed, Assumption, Sequence, File, Base},
	Run:   run,
}

// checks are the gate's parts, each in a file of its own.
var checks = []func(*gate.Subject) ([]gate.Finding, error){
	unjudgedLanes,
	collisions,
	neighbours,
	claimedFiles,
	behindBase,
	brokenAssumptions,
	sameNumbers,
	sameSlots,
}

func run(s *gate.Subject) ([]gate.Finding, error) {
	var findings []gate.Finding
	var failures []error
	for _, check := range checks {
		found, err := check(s)
		findings, failures = append(findings, found...), append(failures, err)
	}
	return findings, errors.Join(failures...)
}
