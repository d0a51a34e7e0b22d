package overlap

import (
	"fmt"
	"slices"

	"gitgm/gates/internal/gate"
	"gitgm/gates/phrase"
	"gitgm/gates/step"
	"gitgm/gitops"
	"gitgm/gitops/merge"
)

// maxIdleTries is with how many idle branches an agent's edit is merged. None of them can refuse it, and the agent waits.
const maxIdleTries = 10

// tries says with which of the other lanes a subject is merged.
type tries struct {
	lanes []*gitops.Lane
	// untried may have a conflict or a break with it. The newest comes first.
	untried []*gitops.Lane
}

type triesKey struct{ subject *gate.Subject }

// rivalsToTry takes all the other lanes, but for an edit among many idle branches.
// Of those it takes only the newest that may have a conflict or a break with the edit.
func rivalsToTry(s *gate.Subject) tries {
	if s.View != gate.Edit {
		return tries{lanes: s.Others}
	}
	chosen, _ := gate.Shared(s.Inputs, triesKey{s}, func() (tries, error) { // it cannot fail
		isIdle := func(other *gitops.Lane) bool { return s.IsBare(other) && !other.InLocalBase && !other.OnBase() }
		idle := slices.DeleteFunc(slices.Clone(s.Others), func(other *gitops.Lane) bool { return !isIdle(other) })
		if len(idle) <= maxIdleTries {
			return tries{lanes: s.Others}, nil
		}
		near := nearTo(s, idle)
		slices.SortStableFunc(near, func(a, b *gitops.Lane) int { return b.Updated.Compare(a.Updated) })
		newest := near[:min(len(near), maxIdleTries)]
		isLeftOut := func(other *gitops.Lane) bool { return isIdle(other) && !slices.Contains(newest, other) }
		return tries{lanes: slices.DeleteFunc(slices.Clone(s.Others), isLeftOut), untried: near[len(newest):]}, nil
	})
	return chosen
}

// nearTo picks the idle branches with which only a merge can rule out a warning of a conflict or a break.
func nearTo(s *gate.Subject, lanes []*gitops.Lane) []*gitops.Lane {
	mayConflict := mayConflictWith(s, lanes)
	judged := judgedChanges(s)
	canBreak := canWarn(s, Assumption) || canWarn(s, Sequence)
	var near []*gitops.Lane
	for _, other := range lanes {
		if mayConflict[other] || canBreak && !other.Unrelated && finderOf(s.Inputs).MayBreak(requestOf(s.Inputs, s.Lane, judged, rival{lane: other})) {
			near = append(near, other)
		}
	}
	return near
}

// canWarn reports whether an agent would hear of a rule's finding. Notes are for people.
func canWarn(s *gate.Subject, rule *gate.Rule) bool {
	return s.On(rule) && s.Level(rule) != gate.Note
}

func mayConflictWith(s *gate.Subject, lanes []*gitops.Lane) map[*gitops.Lane]bool {
	if !canWarn(s, Conflict) {
		return nil
	}
	mayConflict := map[*gitops.Lane]bool{}
	judged := judgedInMerge(s)
	quiet := quietPaths(s)
	var trials []merge.Trial
	for _, other := range lanes {
		trial, err := trialOf(s, s.Lane, other)
		if err != nil || mayHoldOldName(s, trial) {
			mayConflict[other] = true
			continue
		}
		inPair := pair{Subject: s, trial: trial}
		trial.Paths = slices.DeleteFunc(trial.Paths, func(path string) bool {
			return !judged(path) || quiet[path] || inPair.inBoth(path, gate.Generated)
		})
		if len(trial.Paths) > 0 {
			trials = append(trials, trial)
		}
	}
	for i, isApart := range merge.AreApart(s.Repo, trials...) {
		mayConflict[trials[i].Other] = !isApart
	}
	return mayConflict
}

// quietPaths are the edited files in which a conflict with an idle branch is a note, or is waived.
func quietPaths(s *gate.Subject) map[string]bool {
	waivers, _ := s.Ledger.Waivers(s.Lane) // the ledger gate reports the failure
	quiet := map[string]bool{}
	for _, change := range s.Changes {
		isWaived := gate.Finding{Rule: Conflict.ID, Path: change.Path}.WaiverAmong(waivers) >= 0
		quiet[change.Path] = isWaived || s.Config.IsShared(change.Path)
	}
	return quiet
}

// untriedBranches names the branches that rivalsToTry has left out, so that silence about them is not taken for a clean merge.
func untriedBranches(s *gate.Subject) ([]gate.Finding, error) {
	var names []string
	for _, lane := range rivalsToTry(s).untried {
		names = append(names, lane.Name)
	}
	if len(names) == 0 || len(s.Changes) == 0 {
		return nil, nil
	}
	return nil, &gate.Obstacle{
		Cause: fmt.Errorf("this edit was not merged with %s that nobody works on, which may overlap with it: %s",
			phrase.Count(len(names), "older branch"), phrase.Some(names)),
		Path: s.Changes[0].Path, Level: gate.Warning,
		Next: step.Say("go on; to try them all, after the edit").Run(step.GM("check")),
	}
}
