// Package ledgercheck says when claims and waivers are missing from a verdict, because the ledger cannot be read.
package ledgercheck

import (
	"gitgm/gates/internal/gate"
	"gitgm/gates/step"
)

// Gate has no rule but ledger/incomplete. Since it always runs, no other gate need report the ledger's failures.
var Gate = gate.Gate{Name: "ledger", Topic: gate.AboutPlan, Run: run}

func run(s *gate.Subject) ([]gate.Finding, error) {
	if err := s.Ledger.Err(); err != nil {
		return nil, &gate.Obstacle{Cause: err, Next: step.GM("sync", "--repair")}
	}
	return nil, nil
}
