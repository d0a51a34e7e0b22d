package completion

import (
	"fmt"
	"path"
	"slices"

	"gitgm/gates/internal/code/language"
	"gitgm/gates/internal/gate"
	"gitgm/gates/internal/onlycopy"
	"gitgm/gates/saving"
	"gitgm/gates/step"
	"gitgm/gitops"
	"gitgm/gitops/uncommitted"
	"gitgm/prd"
	"gitgm/prd/formats"
)

// Ignored is the rule for work that git does not show.
var Ignored = &gate.Rule{
	ID: saving.IgnoredRule, Standard: gate.Error, Strict: gate.Error,
	Summary: "A file that the item names, or that the lane's committed code imports, exists and is hidden by an ignore rule. Build output does not count.",
	Why:     "Git calls the worktree clean and the tests pass there, while every other clone lacks the file.",
	Example: "The .gitignore has lib/, and an agent commits web/main.js, which imports its new web/lib/money.js.",
	WaysOut: []step.Step{
		step.Join(step.Say("Commit it by its path: "), step.GM("checkpoint", "PATH"), step.Say(".")),
		step.Say("If it holds a secret, or each clone makes its own, leave it ignored and waive the finding."),
	},
}

func ignored(s *gate.Subject) ([]gate.Finding, error) {
	if s.View == gate.Commits || s.Lane.Worktree.Path == "" {
		return nil, nil
	}
	items := itemsOf(s)
	changes, err := committedWork(s)
	if err != nil || len(items) == 0 && len(changes) == 0 {
		return nil, err
	}
	files := onlycopy.In(s.Repo, s.Lane.Worktree, s.Lane.Head)
	var focus []string
	// A caller that runs nothing has read the worktree a moment ago.
	isStopOfAgent := s.Stage == gate.Stopping && s.Owns != nil
	if s.Finish.ReadOnly || isStopOfAgent {
		focus = []string{}
	}
	hidden, err := files.Ignored(focus)
	hidden = slices.DeleteFunc(hidden, func(file uncommitted.Entry) bool { return s.Config.Ignores(file.Path) || formats.IsPlanning(file.Path) })
	if err != nil || len(hidden) == 0 {
		return nil, err
	}
	named := namingItems(items, hidden)
	importers, err := importersOf(s, changes, hidden)
	var findings []gate.Finding
	for _, file := range hidden {
		finding := gate.Finding{Rule: Ignored.ID, Path: file.Path}
		item, isNamed := named[file.Path]
		importer, isImported := importers[file.Path]
		if !isImported && !isNamed || files.IsMade(file) {
			continue
		}
		if isImported {
			finding.Message = fmt.Sprintf("%s:%d imports it, but an ignore rule keeps it out of every commit", importer.Path, importer.Line)
			finding.Related = []gate.Related{importer}
		} else {
			finding.Message = item + " names it, but an ignore rule keeps it out of every commit"
		}
		finding.Next = gate.In(s.Repo, s.Lane.Worktree.Path, saving.CheckpointCommand(s, file.Path))
		holdsSecret := files.HoldsSecret(file.Path)
		if holdsSecret {
			finding.Message += "; it holds a likely secret, and must stay out"
		}
		if holdsSecret || onlycopy.IsPrivate(file) {
			finding.Next = step.Say("make the work stand without it, or if each clone is to have its own").Run(gate.Allow(Ignored, file.Path))
		}
		findings = append(findings, finding)
	}
	return findings, err
}

// itemsOf returns the item that is being finished, or else those that the lane has started.
func itemsOf(s *gate.Subject) []prd.Item {
	ids := []string{s.Finish.Item}
	if s.Finish.Item == "" {
		ids = s.Claims.ItemsOf(s.Lane)
	}
	// Which of several items is one agent's is not known before its finish.
	if s.Owns != nil && len(ids) > 1 {
		return nil
	}
	return saving.ItemsByID(s, ids)
}

// namingItems maps each hidden file that an item names to that item's id.
func namingItems(items []prd.Item, hidden []uncommitted.Entry) map[string]string {
	named := map[string]string{}
	for _, item := range items {
		exact := slices.Clone(item.Declared())
		for _, artifact := range item.MustHaves().Artifacts {
			exact = append(exact, path.Clean(artifact.Path))
		}
		for _, file := range hidden {
			if slices.Contains(exact, file.Path) || covers(item, file) {
				named[file.Path] = item.ID
			}
		}
	}
	return named
}

// covers reports whether an item's folder or glob means an ignored file. One that merely surrounds it means only its code.
func covers(item prd.Item, file uncommitted.Entry) bool {
	if !item.Declares(file.Path) || onlycopy.IsLocal(file.Path) {
		return false
	}
	surrounds := item.Declares(path.Join(path.Dir(file.IgnoredAs), "any other name"))
	return language.IsSource(file.Path) || !surrounds
}

// committedWork lists what the subject's commits change. On the base branch a push hides that, so there it counts from the claim.
func committedWork(s *gate.Subject) ([]gitops.Change, error) {
	changes := s.Lane.With(nil).Changes
	if start := claimedAt(s); start != "" {
		var err error
		changes, err = s.Repo.Diff(start, s.Lane.Head)
		if err != nil {
			return nil, err
		}
	}
	return slices.DeleteFunc(slices.Clone(changes), func(c gitops.Change) bool { return !isJudged(s, c.Path) }), nil
}

// claimedAt returns where a lane on the base branch stood at its earliest claim, or "".
func claimedAt(s *gate.Subject) gitops.OID {
	if !s.Lane.OnBase() || s.Lane.ID == "" {
		return ""
	}
	claims, _ := s.Ledger.Claims() // the ledger gate reports a failure
	for _, claim := range claims {
		if claim.LaneID == s.Lane.ID && s.Repo.Objects.HasCommit(claim.Commit) {
			return claim.Commit
		}
	}
	return ""
}
