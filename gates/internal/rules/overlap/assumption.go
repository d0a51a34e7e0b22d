package overlap

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"gitgm/gates/internal/gate"
	"gitgm/gates/step"
	"gitgm/gitops"
	"gitgm/gitops/merge"
)

// Assumption is the rule for changes that merge cleanly and then break each other.
var Assumption = &gate.Rule{
	ID: "overlap/assumption", Standard: gate.Warning, Strict: gate.Error,
	Summary: "A lane removes, renames or changes the signature of something that another lane's new code uses, " +
		"changes a file that another lane's item reads, or adds a name that another lane adds to the same scope.",
	Why:     "Git merges text. Two lanes that each build and pass can merge with no conflict into code that does not.",
	Example: "One lane renames ParseDate to ParseDay, while another adds a call to ParseDate in a new file.",
	WaysOut: []step.Step{
		step.Say("Keep the old name or signature working until the other lane has landed."),
		step.Say("Build on the other lane by merging its branch, and bring the uses up to date."),
		step.Join(step.Say("Waive it with "), step.GM("allow"), step.Say(", if the two do not mean the same thing.")),
	},
}

// brokenAssumptions compares the names that the subject changes and uses with those of each other lane.
func brokenAssumptions(s *gate.Subject) ([]gate.Finding, error) {
	if !s.On(Assumption) || len(s.Others) == 0 || s.Lane.Unrelated {
		return nil, nil
	}
	mine, unread := outlineOf(s.Inputs, s.Lane, s.Changes)
	if mine.isEmpty() {
		return nil, unread
	}
	var findings []gate.Finding
	var failure error
	for _, other := range s.Others {
		theirs, err := wholeOutline(s.Inputs, other)
		// What an idle branch holds is not worth a warning in a clone that never fetched it.
		if err != nil && !s.IsBare(other) {
			failure = cmp.Or(failure, unreadLane(other, err))
		}
		if other.Unrelated {
			continue
		}
		for _, broken := range brokenUses(s.Inputs, mine, theirs) {
			findings = append(findings, breaksTheirs(s, other, broken))
		}
		for _, broken := range brokenUses(s.Inputs, theirs, mine) {
			findings = append(findings, usesTheirs(s, other, broken))
		}
		findings = append(findings, sameNames(s, mine, theirs)...)
	}
	return findings, errors.Join(unread, failure)
}

// unreadLane says that another lane's code is not fully known. A file that only that lane can mend is a note here.
func unreadLane(other *gitops.Lane, err error) error {
	var file *gate.Unjudged
	if !errors.As(err, &file) {
		return fmt.Errorf("cannot read the code of %s: %w", other.Name, err)
	}
	return &gate.Obstacle{
		Cause: fmt.Errorf("cannot read %s in %s: %w", file.Path, other.Name, file.Cause),
		Next:  step.Say("go on: that lane is told how to mend it"),
		Level: gate.Note,
	}
}

func assumptionFinding(s *gate.Subject, other *gitops.Lane, here, there place, symbol string) gate.Finding {
	return gate.Finding{
		Rule: Assumption.ID, Level: s.Against(other, here.Path, there.Path).Limit(), Path: here.Path, Line: here.Line,
		Related: []gate.Related{{Lane: other.Name, Path: there.Path, Line: there.Line, Symbol: symbol}},
	}
}

func breaksTheirs(s *gate.Subject, other *gitops.Lane, broken brokenUse) gate.Finding {
	finding := assumptionFinding(s, other, broken.name.Place, broken.use, broken.name.symbol())
	finding.Message = fmt.Sprintf("this lane %s, and new code in %s uses it (%s)", broken.name.deed(), other.Name, broken.use)
	finding.Next = step.Say("keep the old form working until %s lands", other.Name).Or(gate.Allow(Assumption, finding.Path))
	return finding
}

func usesTheirs(s *gate.Subject, other *gitops.Lane, broken brokenUse) gate.Finding {
	finding := assumptionFinding(s, other, broken.use, broken.name.Place, broken.name.symbol())
	finding.Message = fmt.Sprintf("%s %s (%s), and this new code uses it", other.Name, broken.name.deed(), broken.name.Place)
	finding.Next = step.Say("build on it, and update this use").Run(mergeCommand(s.Lane, gate.Revision(other)))
	if isUncommitted(other, broken.name.Place.Path) {
		finding.Next = step.Say("agree on it with %s", other.Name).Or(gate.Allow(Assumption, finding.Path))
	}
	return finding
}

// sameNames finds the names that both lanes add to one scope.
func sameNames(s *gate.Subject, mine, theirs outline) []gate.Finding {
	var findings []gate.Finding
	for _, name := range mine.Added {
		i := slices.IndexFunc(theirs.Added, func(other changedName) bool { return other.Key == name.Key })
		if i < 0 {
			continue
		}
		twin := theirs.Added[i]
		if twin.Place.Path == name.Place.Path && !mergesTwice(s, theirs.lane, name.Place.Path) {
			continue
		}
		finding := assumptionFinding(s, theirs.lane, name.Place, twin.Place, twin.symbol())
		finding.Message = fmt.Sprintf("%s adds %s too (%s): once merged, the name is defined twice", theirs.lane.Name, name.symbol(), twin.Place)
		finding.Next = step.Say("rename one, or use the other lane's").Or(gate.Allow(Assumption, finding.Path))
		findings = append(findings, finding)
	}
	return findings
}

// mergesTwice reports whether git would quietly keep both lanes' additions to one file.
func mergesTwice(s *gate.Subject, other *gitops.Lane, path string) bool {
	mine, _ := s.Lane.Change(path)
	theirs, _ := other.Change(path)
	contested, _ := s.Contested(other)
	if mine.New == theirs.New || !slices.Contains(contested, path) {
		return false
	}
	result := merge.TrialMerges(s.Repo, []merge.Trial{{Lane: s.Lane, Other: other, Paths: contested}})[0]
	return !slices.ContainsFunc(result.Conflicts, func(c merge.Conflict) bool { return c.Path == path })
}
