// Package landable tells whether a lane may land, by all that can be known without merging it or running anything.
package landable

import (
	"slices"

	"gitgm/gates"
	"gitgm/gates/internal/gate"
	"gitgm/gates/internal/rules/completion"
	"gitgm/gates/internal/rules/overlap"
	"gitgm/gates/internal/rules/verify"
	"gitgm/gitops"
)

// Errors returns what the gates refuse in a lane's commits. They ask what a finish would ask.
func Errors(p *gates.Project, lane *gitops.Lane, lanes []*gitops.Lane) []gates.Finding {
	// Another lane that cannot be read is no fault of this one's.
	rivals := slices.DeleteFunc(slices.Clone(lanes), func(other *gitops.Lane) bool { return other.Problem != nil })
	subject := p.LaneSubject(lane.With(nil), rivals)
	subject.Stage = gate.Stopping
	allButVerify := slices.DeleteFunc(slices.Clone(gates.All), func(g gate.Gate) bool { return g.Name == verify.Gate.Name })
	findings := gates.Judge(subject, allButVerify).Findings
	subject.Stage = gate.Finishing
	subject.Finish = gate.Finish{ReadOnly: true}
	findings = append(findings, gates.Judge(subject, []gate.Gate{verify.Gate}).Findings...)
	return gates.NewResult(slices.DeleteFunc(findings, func(f gates.Finding) bool { return !Bars(f) })).Findings
}

// Bars reports whether a finding keeps its lane from landing.
func Bars(finding gates.Finding) bool {
	switch finding.Rule {
	case overlap.Conflict.ID, overlap.File.ID, overlap.Base.ID, overlap.Broken.ID:
		// The merge and the test decide these.
		return false
	case completion.Unpushed.ID:
		// To land is to push. A submodule's commit, which has a path, would stay behind.
		return finding.Level == gates.Error && finding.Path != ""
	}
	return finding.Level == gates.Error
}

// IsUnsaved reports whether a finding is about work that is in no commit yet, and not about a fault in the work.
func IsUnsaved(finding gates.Finding) bool {
	return finding.Rule == completion.Uncommitted.ID || finding.Rule == completion.InProgress.ID
}
