package audit

import (
	"slices"

	"gitgm/gates/internal/rules/completion"
	"gitgm/gates/phrase"
	"gitgm/gates/status"
	"gitgm/gates/step"
)

// order finds the merge order of the branches that are pushed and need nothing else, and says why any of them is left out.
func (a *auditor) order(report *Report) error {
	byName := map[string]*Branch{}
	var pushed, unpushed []status.Candidate
	for i := range report.Branches {
		branch := &report.Branches[i]
		byName[branch.Name] = branch
		candidate := status.Candidate{Lane: branch.lane, Findings: branch.Findings}
		if branch.State == Ready {
			pushed = append(pushed, candidate)
		} else if branch.isOnlyUnpushed {
			unpushed = append(unpushed, candidate)
		}
	}
	prospects, err := status.Prospects(a.project, pushed)
	if err != nil {
		return err
	}
	for _, prospect := range prospects {
		branch := byName[prospect.Name]
		branch.ConflictsWithBase = branch.ConflictsWithBase || prospect.ConflictsWithBase
		if prospect.Standing != status.Ready {
			branch.follow(prospect)
			continue
		}
		report.MergeOrder = append(report.MergeOrder, branch.Name)
		for _, need := range prospect.After {
			if byName[need.With[0]].State == Blocked {
				branch.block(need.Needs())
			}
		}
		if len(branch.failsWith) > 0 {
			branch.block("to land without " + phrase.Some(branch.failsWith) + ", with which it fails the test")
		}
	}
	a.describeOrder(report)
	if len(unpushed) == 0 || a.repo.Root == "" {
		return nil
	}
	return a.offerLandings(slices.Concat(pushed, unpushed), byName)
}

// offerLandings advises a landing for each unpushed branch that one would take.
func (a *auditor) offerLandings(candidates []status.Candidate, byName map[string]*Branch) error {
	prospects, err := status.Prospects(a.project, candidates)
	// landsWith holds, for each branch that a landing would take, all that it must be given to take it.
	landsWith := map[string][]string{}
	for _, prospect := range prospects {
		if prospect.Standing != status.Ready {
			continue
		}
		names := []string{prospect.Name}
		for _, need := range prospect.After {
			names = slices.Concat(landsWith[need.With[0]], names)
		}
		landsWith[prospect.Name] = distinct(names)
		if branch := byName[prospect.Name]; branch.isOnlyUnpushed {
			branch.offerLanding(landsWith[prospect.Name])
		}
	}
	return err
}

// follow takes over why a landing would leave a branch that was ready.
func (b *Branch) follow(prospect status.Prospect) {
	b.block(prospect.Needs)
	if prospect.Standing == status.Working {
		b.State = Unfinished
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
