package completion

import (
	"fmt"
	"slices"

	"gitgm/gates/internal/gate"
	"gitgm/gates/phrase"
	"gitgm/gates/step"
	"gitgm/gitops/reflog"
)

// Stash is the rule for work that was put aside and forgotten.
var Stash = &gate.Rule{
	ID: "completion/stash", Standard: gate.Warning, Strict: gate.Error,
	Summary: "A stash that was made in this lane is still there when the lane is called done.",
	Why:     "A stash makes a worktree look clean, and is never pushed.",
	Example: "An agent stashes its edits to run the old tests, and never takes them back.",
	WaysOut: []step.Step{
		step.Say("Pop the stash and commit it."),
		step.Say("Drop it, if it is not needed."),
	},
}

func stashes(s *gate.Subject) ([]gate.Finding, error) {
	if s.Lane.Branch == "" && s.View == gate.Commits || hasNoStash(s) {
		return nil, nil
	}
	made, err := reflog.StashesOf(s.Repo, s.Lane)
	var findings []gate.Finding
	// Taking one back renumbers the older ones, so those go first.
	for _, stash := range slices.Backward(made) {
		if s.Owns == nil || slices.ContainsFunc(stash.Paths(), s.Owns) {
			findings = append(findings, gate.Finding{
				Rule: Stash.ID, Message: fmt.Sprintf("%s holds changes to %s", stash.Name, phrase.Some(stash.Paths())),
				Next: step.Say("drop it if it is not needed, or take it back").Run(step.Git("stash", "pop", stash.Name)),
			})
		}
	}
	return findings, err
}
