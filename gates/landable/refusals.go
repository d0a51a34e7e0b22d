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

// judge returns what the gates find in a lane's commits. They ask what a finish would ask, but for a push.
func judge(p *gates.Project, req Request) []gates.Finding {
	// Another lane that cannot be read is no fault of this one's.
	rivals := slices.DeleteFunc(slices.Clone(req.Lanes.List), func(other *gitops.Lane) bool { return other.Problem != nil })
	subject := p.LaneSubject(req.Lane.With(nil), rivals)
	subject.Stage = gate.Stopping
	subject.Finish = gate.Finish{ReadOnly: true}
	chosen := []gate.Gate{completion.BeforeLanding}
	for _, g := range gates.All {
		if !req.IsClean && g.Name != completion.Gate.Name && g.Name != verify.Gate.Name {
			chosen = append(chosen, g)
		}
	}
	findings := gates.Judge(subject, chosen).Findings
	subject.Stage = gate.Finishing
	findings = append(findings, gates.Judge(subject, []gate.Gate{verify.Gate}).Findings...)
	return gates.NewResult(findings).Findings
}

// Bars reports whether a finding keeps its lane from landing.
func Bars(finding gates.Finding) bool {
	isDecidedLater := slices.Contains(decidedByLanding, finding.Rule) && !overlap.IsCaseCollision(finding)
	return finding.Level == gates.Error && !isDecidedLater
}

// decidedByLanding are the rules that the merge and the test answer.
var decidedByLanding = []string{overlap.Conflict.ID, overlap.File.ID, overlap.Base.ID, overlap.Broken.ID}

// harmsBase picks the warnings that a lane takes back landed work, or fails with it. A test may show neither.
func harmsBase(finding gates.Finding, lane *gitops.Lane) bool {
	breaksWithBase := gates.IsBreak(finding.Rule) && finding.Related[0].Lane == lane.Base.Name
	return finding.Level == gates.Warning && (breaksWithBase || finding.Rule == overlap.Undone.ID)
}

// isUnsaved reports whether a finding is about work that is in no commit yet, and not about a fault in the work.
func isUnsaved(finding gates.Finding) bool {
	return finding.Rule == completion.Uncommitted.ID || finding.Rule == completion.InProgress.ID
}
