package overlap

import (
	"fmt"
	"slices"

	"gitgm/gates/internal/code/breaks"
	"gitgm/gates/internal/gate"
	"gitgm/gates/resolve"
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
	return findBreaks(s, breaks.Names, func(other *gitops.Lane, found breaks.Break) gate.Finding {
		return assumptionFinding(s, other, found)
	})
}

func assumptionFinding(s *gate.Subject, other *gitops.Lane, found breaks.Break) gate.Finding {
	finding := gate.Finding{
		Rule: Assumption.ID, Level: s.Against(other, found.Ours.Path, found.Theirs.Path).Limit(), Path: found.Ours.Path, Line: found.Ours.Line,
		Related: []gate.Related{{Lane: other.Name, Path: found.Theirs.Path, Line: found.Theirs.Line, Symbol: found.Symbol}},
	}
	allow := gate.Allow(Assumption, finding.Path)
	switch found.Kind {
	case breaks.TheyUseOldForm:
		finding.Message = fmt.Sprintf("this lane %s, and new code in %s uses it (%s)", describeChange(found), other.Name, found.Theirs)
		finding.Next = step.Say("keep the old form working until %s lands", other.Name).Or(allow)
	case breaks.WeUseOldForm:
		finding.Message = fmt.Sprintf("%s %s (%s), and this new code uses it", other.Name, describeChange(found), found.Theirs)
		finding.Next = step.Say("build on it, and update this use").Run(mergeCommand(s.Lane, gate.Revision(other)))
		if isUncommitted(other, found.Theirs.Path) {
			finding.Next = step.Say("agree on it with %s", other.Name).Or(allow)
		}
	case breaks.SameName:
		finding.Message = fmt.Sprintf("%s adds %s too (%s): once merged, the name is defined twice", other.Name, found.Symbol, found.Theirs)
		finding.Next = step.Say("rename one, or use the other lane's").Or(allow)
	}
	return finding
}

func describeChange(found breaks.Break) string {
	switch found.Change.Action {
	case breaks.SignatureChanged:
		return "changes the signature of " + found.Symbol
	case breaks.Unexported:
		return "stops exporting " + found.Symbol
	case breaks.Moved:
		return "moves " + found.Symbol + " to " + found.Change.To
	case breaks.Renamed:
		return "renames " + found.Symbol + " to " + found.Change.To
	}
	return "removes " + found.Symbol
}

// mergesTwice reports whether a merge would quietly keep both lanes' additions to one file.
func mergesTwice(s *gate.Subject, other *gitops.Lane, path string) bool {
	mine, _ := s.Lane.Change(path)
	theirs, _ := other.Change(path)
	overlapping, _ := s.Overlap(other) // mergeWithOthers reports a failure of this, or of the trial
	if mine.New == theirs.New || !slices.Contains(overlapping, path) {
		return false
	}
	result := merge.Try(s.Repo, merge.Trial{Lane: s.Lane, Other: other, Paths: overlapping, Resolvers: resolve.Additions})[0]
	return !slices.ContainsFunc(result.Conflicts, func(c merge.Conflict) bool { return c.Path == path && !c.Resolvable })
}
