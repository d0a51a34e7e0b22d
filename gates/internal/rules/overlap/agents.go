package overlap

import (
	"gitgm/gates/internal/gate"
	"gitgm/gates/step"
)

// otherAgentsFiles finds changes to files in which another agent of the same worktree has uncommitted work.
func otherAgentsFiles(s *gate.Subject) ([]gate.Finding, error) {
	var findings []gate.Finding
	for _, change := range s.Changes {
		other, isTheirs := s.Agent.Neighbours[change.Path]
		if !isTheirs {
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
