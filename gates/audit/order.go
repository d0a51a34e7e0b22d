package audit

import (
	"slices"

	"gitgm/gates/internal/rules/completion"
	"gitgm/gates/phrase"
	"gitgm/gates/status"
	"gitgm/gates/step"
)

// order gives each branch that may land the standing that it has in a status, and finds the merge order.
func (a *auditor) order(report *Report) error {
	byName := map[string]*Branch{}
	var candidates []status.Candidate
	for i := range report.Branches {
		branch := &report.Branches[i]
		byName[branch.Name] = branch
		if branch.State == Ready || branch.isOnlyUnpushed {
			candidates = append(candidates, status.Candidate{Lane: branch.lane, Findings: branch.Findings})
		}
	}
	prospects, err := status.Prospects(a.project, candidates)
	if err != nil {
		return err
	}
	// landsWith holds, for each branch that a landing would take, all that it must be given to take it.
	landsWith := map[string][]string{}
	for _, prospect := range prospects {
		branch := byName[prospect.Name]
		branch.ConflictsWithBase = branch.ConflictsWithBase || prospect.ConflictsWithBase
		if prospect.Standing != status.Ready {
			branch.follow(prospect)
			continue
		}
		isInOrder := !branch.isOnlyUnpushed
		names := []string{branch.Name}
		for _, need := range prospect.After {
			below := byName[need.With[0]]
			names = slices.Concat(landsWith[below.Name], names)
			isInOrder = isInOrder && slices.Contains(report.MergeOrder, below.Name)
			if below.State == Unfinished || below.State == Blocked {
				branch.holdInTurn(need.Needs())
			}
		}
		names = distinct(names)
		landsWith[branch.Name] = names
		if len(branch.failsWith) > 0 {
			branch.holdInTurn("to land without " + phrase.Some(branch.failsWith) + ", with which it fails the test")
		}
		if isInOrder {
			report.MergeOrder = append(report.MergeOrder, branch.Name)
		}
		if branch.isOnlyUnpushed && a.repo.Root != "" {
			branch.offerLanding(names)
		}
	}
	a.describeOrder(report)
	return nil
}

// follow takes over why a landing would leave the branch.
func (b *Branch) follow(prospect status.Prospect) {
	isAtWork := b.State == Ready && prospect.Standing == status.Working
	b.block(prospect.Needs)
	if isAtWork {
		b.State = Unfinished
	}
}

// holdInTurn takes "ready" from a branch that can land, but only in its turn.
func (b *Branch) holdInTurn(needs string) {
	if b.State == Ready {
		b.block(needs)
	}
}

// offerLanding adds the landing of some branches, which publishes this one's commits as a push would, to the advice to push.
func (b *Branch) offerLanding(names []string) {
	land := step.GM("land").With(names...)
	for i, finding := range b.Findings {
		if finding.Rule == completion.Unpushed.ID {
			b.Findings[i].Next = land.Or(finding.Next)
		}
	}
}

// distinct keeps the first of each name.
func distinct(names []string) []string {
	var kept []string
	for _, name := range names {
		if !slices.Contains(kept, name) {
			kept = append(kept, name)
		}
	}
	return kept
}
