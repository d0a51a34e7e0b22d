package overlap

import (
	"slices"

	"gitgm/gitops"
	"gitgm/gitops/merge"
)

// blame has the conflicts that a pair would have without some of the lane's changes. If such a trial fails, it has none.
type blame struct {
	// before are those without the judged changes, which must not be refused for them.
	before []merge.Conflict
	// inherited would stay if the lane undid its own changes: the other
	// lane conflicts with lines that this one got from the base, or from a branch below.
	inherited []merge.Conflict
}

// blameAll makes the further trials of all the pairs that conflict, as one batch.
func blameAll(pairs []pair, results []merge.TrialResult) []blame {
	blames := make([]blame, len(pairs))
	var trials []merge.Trial
	var answers []*[]merge.Conflict
	ask := func(trial merge.Trial, answer *[]merge.Conflict) {
		if len(trial.Paths) > 0 {
			trials = append(trials, trial)
			answers = append(answers, answer)
		}
	}
	for i, p := range pairs {
		if len(results[i].Conflicts) > 0 {
			ask(p.trialBefore(), &blames[i].before)
			ask(p.trialOfInherited(results[i].Conflicts), &blames[i].inherited)
		}
	}
	if len(trials) == 0 {
		return blames
	}
	for n, result := range merge.Try(pairs[0].Repo, trials...) {
		*answers[n] = result.Conflicts
	}
	return blames
}

func (p pair) trialBefore() merge.Trial {
	if p.Before == nil {
		return merge.Trial{}
	}
	trial, err := trialOf(p.Subject, p.Before, p.trial.Other)
	if err != nil {
		return merge.Trial{}
	}
	return trial
}

func (p pair) trialOfInherited(conflicts []merge.Conflict) merge.Trial {
	var own []gitops.Change
	for _, conflict := range conflicts {
		change, _ := p.Lane.Change(conflict.Path)
		theirs, _ := p.trial.Other.Change(conflict.Path)
		if len(conflict.Regions) > 0 && change.Old.Exists() && change.Old != theirs.Old {
			own = append(own, change)
		}
	}
	if len(own) == 0 {
		return merge.Trial{}
	}
	return merge.Trial{Lane: p.Lane.WithEdits(gitops.Reversed(own)), Other: p.trial.Other, Paths: gitops.Paths(own)}
}

func (b blame) isOld(r region) bool {
	return slices.ContainsFunc(b.before, func(old merge.Conflict) bool {
		hasHardened := old.Resolvable && !r.Resolvable
		if old.Path != r.Path || hasHardened {
			return false
		}
		return !r.hasLines() || slices.ContainsFunc(old.Regions, r.Touches)
	})
}

func (b blame) isInherited(r region) bool {
	isSame := func(lines merge.Region) bool { return lines.Digest == r.Digest }
	return slices.ContainsFunc(b.inherited, func(c merge.Conflict) bool { return slices.ContainsFunc(c.Regions, isSame) })
}
