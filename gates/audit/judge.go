package audit

import (
	"runtime"
	"slices"
	"strings"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"gitgm/gates"
	"gitgm/gates/internal/gate"
	"gitgm/gates/internal/rules/completion"
	"gitgm/gates/internal/rules/overlap"
	"gitgm/gates/internal/rules/verify"
	"gitgm/gates/landable"
	"gitgm/gitops"
)

// judgeAll runs the gates on each open branch. An abandoned branch is no rival of a live one.
func (a *auditor) judgeAll(branches []Branch) {
	withStale := slices.Clone(a.lanes.List)
	// Only those in the report: old branches lie far apart, so their trial merges are the slowest of all.
	for _, branch := range branches {
		if branch.lane.State == gitops.Stale {
			withStale = append(withStale, branch.lane)
		}
	}
	var work errgroup.Group
	work.SetLimit(2 * runtime.NumCPU())
	var done atomic.Int64
	for i := range branches {
		work.Go(func() error {
			if branch := &branches[i]; branch.lane.State == gitops.Stale {
				a.judgeBranch(branch, withStale)
			} else if branch.State != Merged && branch.State != Empty && !branch.lane.Unrelated {
				a.judgeBranch(branch, a.lanes.List)
			}
			if progress := a.project.Inputs().Progress; progress != nil {
				progress("auditing branches", int(done.Add(1)), len(branches))
			}
			return nil
		})
	}
	_ = work.Wait() // a failure is a finding
}

func (a *auditor) judgeBranch(branch *Branch, rivals []*gitops.Lane) {
	// Another branch that cannot be read has a finding of its own.
	rivals = slices.DeleteFunc(slices.Clone(rivals), func(lane *gitops.Lane) bool { return lane.Problem != nil })
	subject := a.project.LaneSubject(branch.lane, rivals)
	result := a.findingsOf(branch, subject)
	branch.Findings = result.Findings
	branch.Waived = result.Waived
	branch.ConflictsWithBase = overlap.ConflictsWithBase(subject)
	for _, failure := range overlap.Failures(subject) {
		switch {
		// Once a lane has changed, the failure is no evidence against it.
		case len(failure.Changed) > 0:
		case overlap.MayGoOn(subject, failure):
			branch.failsWith = append(branch.failsWith, overlap.LaterIn(subject, failure)...)
		default:
			branch.block(overlap.NeedsOf(subject, failure))
		}
	}
	for _, finding := range branch.Findings {
		// A landing pushes.
		if landable.Bars(finding) && finding.Rule != completion.Unpushed.ID {
			branch.block("to clear " + strings.TrimSpace(finding.Rule+" "+finding.Path))
		}
	}
}

// block takes a branch out of those that may land. One that is unfinished or stale stays so.
func (b *Branch) block(needs string) {
	b.isOnlyUnpushed = false
	if b.State == Ready {
		b.State = Blocked
		b.Needs = needs
	}
}

// findingsOf asks of a branch what a finish would ask, since that is what a merge takes it for.
func (a *auditor) findingsOf(branch *Branch, subject *gate.Subject) *gates.Result {
	if branch.lane.Problem != nil {
		return gates.Judge(subject, []gate.Gate{overlap.Gate})
	}
	// For any other branch, its state has shown that the work is saved.
	if branch.State == Unfinished || branch.Worktree != "" {
		subject.Stage = gate.Stopping
	}
	allButVerify := slices.DeleteFunc(slices.Clone(gates.All), func(g gate.Gate) bool { return g.Name == verify.Gate.Name })
	working := gates.Judge(subject, allButVerify)
	subject.Stage = gate.Finishing
	subject.Finish = gate.Finish{ReadOnly: true}
	finishing := gates.Judge(subject, []gate.Gate{verify.Gate})
	result := gates.NewResult(slices.Concat(working.Findings, finishing.Findings))
	result.Waived = slices.Concat(working.Waived, finishing.Waived)
	return result
}
