package overlap

import (
	"fmt"
	"slices"

	"gitgm/gates/internal/gate"
	"gitgm/gates/resolve"
	"gitgm/gates/step"
	"gitgm/gitops/merge"
)

// Base is the rule for a lane that the base has moved away from.
var Base = &gate.Rule{
	ID: "overlap/base", Standard: gate.Note, Strict: gate.Warning,
	Summary: "A lane no longer merges into the base.",
	Why:     "The longer a lane builds on lines that the base has since changed, the more there is to redo.",
	Example: "main renamed a function last week, and the lane still edits its old body.",
	WaysOut: []step.Step{
		step.Join(step.Say("Bring the base in with "), step.GM("update"), step.Say(". It keeps both sides of a resolvable conflict, and leaves any other to you.")),
		step.Say("Without git gm, merge the base into the lane, or rebase the lane on it."),
	},
}

// ConflictsWithBase reports whether the subject's lane, as it is now, has a conflict with its base that is not resolvable.
// No level or waiver bears on it. A merge that git cannot try is for the gate to report.
func ConflictsWithBase(s *gate.Subject) bool {
	trial, err := merge.BaseTrial(s.Repo, s.Lane)
	if err != nil || len(trial.Paths) == 0 {
		return false
	}
	trial.Resolvers = resolve.Additions
	return merge.Try(s.Repo, trial)[0].HasTrueConflict()
}

func behindBase(s *gate.Subject) ([]gate.Finding, error) {
	if !s.On(Base) || s.Resolving() {
		return nil, nil
	}
	judged := judgedPaths(s)
	trial, err := merge.BaseTrial(s.Repo, s.Lane)
	if err != nil || !slices.ContainsFunc(trial.Paths, judged) {
		return nil, err
	}
	trial.Resolvers = resolve.Additions
	result := merge.Try(s.Repo, trial)[0]
	if result.Err != nil {
		return nil, unmergeable(s, trial.Other, result.Err)
	}
	var findings []gate.Finding
	base := s.Lane.Base.Name
	for _, conflict := range result.Conflicts {
		if slices.ContainsFunc(conflict.Covers, judged) {
			findings = append(findings, gate.Finding{
				Rule: Base.ID, Path: conflict.Path, Line: conflict.Lines.Ours, Resolvable: conflict.Resolvable,
				Message: fmt.Sprintf("no longer merges: %s %s", base, whatTheyDid(conflict, s.Lane, trial.Other)),
				Next:    updateCommand(s),
				Related: []gate.Related{{Lane: base, Path: conflict.Covers[0], Line: conflict.Lines.Theirs}},
			})
		}
	}
	return findings, nil
}
