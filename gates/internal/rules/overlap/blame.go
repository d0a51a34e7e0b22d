package overlap

import (
	"slices"

	"gitgm/gitops"
	"gitgm/gitops/merge"
)

// oldConflicts tells the regions that were in conflict before the judged changes, which must not be refused for them.
func (p pair) oldConflicts(now []merge.Conflict) func(region) bool {
	var before []merge.Conflict
	if p.Before != nil && len(now) > 0 {
		// If this trial fails, no conflict counts as old.
		trial, err := trialOf(p.Subject, p.Before, p.trial.Other)
		if err == nil && len(trial.Paths) > 0 {
			before = merge.Try(p.Repo, trial)[0].Conflicts
		}
	}
	return func(r region) bool {
		return slices.ContainsFunc(before, func(old merge.Conflict) bool {
			hasHardened := old.Resolvable && !r.Resolvable
			if old.Path != r.Path || hasHardened {
				return false
			}
			return !r.hasLines() || slices.ContainsFunc(old.Regions, r.Touches)
		})
	}
}

// inheritedConflicts names the regions that would stay if the lane undid its own changes:
// the other lane conflicts with lines that this one got from the base, or from a branch below.
func (p pair) inheritedConflicts(conflicts []merge.Conflict) map[gitops.OID]bool {
	var own []gitops.Change
	for _, conflict := range conflicts {
		change, _ := p.Lane.Change(conflict.Path)
		theirs, _ := p.trial.Other.Change(conflict.Path)
		if len(conflict.Regions) > 0 && change.Old.Exists() && change.Old != theirs.Old {
			own = append(own, change)
		}
	}
	if len(own) == 0 {
		return nil
	}
	trial := merge.Trial{Lane: p.Lane.WithEdits(gitops.Reversed(own)), Other: p.trial.Other, Paths: gitops.Paths(own)}
	inherited := map[gitops.OID]bool{}
	for _, conflict := range merge.Try(p.Repo, trial)[0].Conflicts {
		for _, lines := range conflict.Regions {
			inherited[lines.Digest] = true
		}
	}
	return inherited
}
