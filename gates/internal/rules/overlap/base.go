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
	unresolved, err := unresolvedWithBase(s)
	if err == nil && (merge.TrialResult{Conflicts: unresolved}).HasTrueConflict() {
		return true
	}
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
	unresolved, err := unresolvedWithBase(s)
	if err != nil {
		return nil, err
	}
	var findings []gate.Finding
	for _, conflict := range unresolved {
		findings = append(findings, halfDoneWithBase(s, conflict))
	}
	judged := judgedInMerge(s)
	trial, err := baseTrialOf(s)
	if err != nil || !isWorthTrying(s, trial, judged) {
		return findings, err
	}
	result := merge.Try(s.Repo, trial)[0]
	if result.Err != nil {
		return findings, unmergeable(s, trial.Other, result.Err)
	}
	word := func(r region) gate.Finding {
		message := fmt.Sprintf("no longer merges: %s %s", trial.Other.Name, whatTheyDid(r.Conflict, s.Lane, trial.Other))
		return gate.Finding{Rule: Base.ID, Message: message, Next: updateCommand(s)}
	}
	for _, conflict := range result.Conflicts {
		isTold := slices.ContainsFunc(unresolved, func(c merge.Conflict) bool { return c.Path == conflict.Path })
		if !isTold && isJudged(conflict, judged) {
			findings = append(findings, byRegion(s, trial.Other, conflict, word)...)
		}
	}
	return findings, nil
}
