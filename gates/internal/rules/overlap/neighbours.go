package overlap

import (
	"gitgm/gates/internal/gate"
	"gitgm/gates/step"
)

// neighbours finds changes to files in which another agent of the same worktree has unsaved work.
func neighbours(s *gate.Subject) ([]gate.Finding, error) {
	var findings []gate.Finding
	for _, change := range s.Changes {
		other, held := s.Agent.Neighbours[change.Path]
		if !held {
			continue
		}
		finding := gate.Finding{
			Rule: File.ID, Path: change.Path, Related: []gate.Related{{Lane: s.Lane.Name, Path: change.Path}},
			Message: "another agent in this worktree (" + other + ") has an uncommitted change in this file",
			Next:    step.Say("leave the file to it until it has committed").Or(gate.Allow(File, change.Path)),
		}
		if s.Config.IsShared(change.Path) {
			finding.Level = gate.Note
		}
		findings = append(findings, finding)
	}
	return findings, nil
}
