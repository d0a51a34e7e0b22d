// Package scope is the gate that holds a lane's diff to its item's files.
package scope

import (
	"fmt"
	"slices"
	"strings"

	"gitgm/gates/internal/config"
	"gitgm/gates/internal/gate"
	"gitgm/gates/phrase"
	"gitgm/gates/plansource"
	"gitgm/gates/step"
	"gitgm/gitops"
	"gitgm/gitops/binding"
	"gitgm/prd"
	"gitgm/prd/formats"
)

// Gate compares what a lane changes with what its item declares.
var Gate = gate.Gate{Name: "scope", Topic: gate.AboutPlan, Rules: []*gate.Rule{Undeclared, Withdrawn}, Run: run}

// Undeclared is a change that the schedule knew nothing of.
var Undeclared = &gate.Rule{
	ID: "scope/undeclared", Standard: gate.Warning, Strict: gate.Error,
	Summary: "A lane changes a file outside its item's files.",
	Why:     "Other items were let run beside this one because of the files that it declared.",
	Example: "The item login declares web/login/**, and its lane also edits api/server.go.",
	WaysOut: []step.Step{
		step.Join(step.Say("Declare the file: "), step.GM("plan", "edit", "ID", "--add-files", "PATH"), step.Say(".")),
		step.Say("Undo the change, and leave it to an item of its own."),
		step.Join(step.Say("Waive it with "), step.GM("allow"), step.Say(".")),
	},
}

// Withdrawn is work on an item that the plan has given up. It never keeps work from being saved.
var Withdrawn = &gate.Rule{
	ID: "scope/withdrawn", Standard: gate.Warning, Strict: gate.Warning,
	Summary: "A lane has started an item that is now cancelled, superseded, deferred, in a backlog or not in the plan.",
	Why:     "The item cannot be finished, and more work on it may be wasted.",
	Example: "The item login is cancelled on main while its lane is at work.",
	WaysOut: []step.Step{
		step.Join(step.Say("Give the item up: "), step.GM("release", "ID"), step.Say(".")),
		step.Say("If it is wanted after all, put it back in the base's plan."),
	},
}

func run(s *gate.Subject) ([]gate.Finding, error) {
	claim, claimed := s.Claims.Current(s.Lane)
	if !claimed {
		return displaced(s), nil
	}
	plan, err := s.Plan()
	if err != nil {
		return nil, &gate.Obstacle{Cause: err, Next: step.GM("plan", "check")}
	}
	var findings []gate.Finding
	var items []prd.Item
	for _, id := range s.Claims.ItemsOf(s.Lane) {
		if item, inPlan := plan.Item(id); inPlan {
			items = append(items, item)
		}
		// A clone with no plan has only heard of the claim.
		if withdrawn := plansource.Withdrawn(plan, id); withdrawn != nil && len(plan.Sources) > 0 && s.View != gate.Commits {
			findings = append(findings, gate.Finding{Rule: Withdrawn.ID, Message: withdrawn.Cause(), Next: withdrawn.Next(), Related: []gate.Related{{Item: id}}})
		}
	}
	anyItem := func(test func(prd.Item) bool) bool { return slices.ContainsFunc(items, test) }
	if len(items) == 0 || anyItem(func(own prd.Item) bool { return len(own.Declared()) == 0 }) {
		return findings, nil
	}
	item := items[max(0, slices.IndexFunc(items, func(own prd.Item) bool { return own.ID == claim.Item }))]
	for _, change := range s.Claims.SinceFinish(s.Lane, s.Changes) {
		if anyItem(func(own prd.Item) bool { return own.Declares(change.Path) || needsNoDeclaring(s, own, change.Path) }) || s.OriginOf(s.Lane, change) != gate.Handwritten {
			continue
		}
		if addsToChangelog(s, change) {
			continue
		}
		findings = append(findings, gate.Finding{
			Rule: Undeclared.ID, Path: change.Path,
			Message: fmt.Sprintf("%s does not declare this file; it has %s", item.ID, phrase.Some(item.Files)),
			Next:    declare(s, plan, item, change.Path).Or(gate.Allow(Undeclared, change.Path)),
			Related: []gate.Related{{Item: item.ID, Path: item.Source, Line: item.Line}},
		})
	}
	return findings, nil
}

// needsNoDeclaring reports whether any lane that works from the plan may change a path.
func needsNoDeclaring(s *gate.Subject, item prd.Item, path string) bool {
	isPlanning := formats.IsPlanFile(path) || formats.BelongsToToolOf(item.Source, path)
	// An item that adds a way to inspect the project lists that in the settings.
	isItsSetting := path == config.File && strings.EqualFold(item.Category, prd.Observability)
	return isPlanning || isItsSetting || s.Config.IsShared(path)
}

// addsToChangelog reports whether a change only adds lines to a changelog. Those of two lanes are both kept, so they bear on no schedule.
func addsToChangelog(s *gate.Subject, change gitops.Change) bool {
	if !prd.IsChangelog(change.Path) || !change.Old.IsFile() || !change.New.IsFile() {
		return false
	}
	before, errBefore := s.Repo.Objects.ReadBlob(change.Old.ID)
	after, errAfter := s.Repo.Objects.ReadBlob(change.New.ID)
	return errBefore == nil && errAfter == nil && gitops.OnlyAdds(before, after)
}

func declare(s *gate.Subject, plan *prd.Plan, item prd.Item, path string) step.Step {
	if s.Policy.Untrusted {
		return step.Say("declare it in %s on the base branch, whose plan is the one that counts here", step.QuotePath(item.Source))
	}
	if _, inRun := binding.OfWorktree(s.Lane.Worktree.GitDir); inRun {
		return step.Say("undo the change, since a run's agent does not edit the plan")
	}
	if !plan.CanEdit(item) {
		return step.Say("add it to the files of %s in %s", item.ID, step.QuotePath(item.Source))
	}
	edit := step.GM("plan", "edit", item.ID, "--add-files", step.Path(path))
	if s.Lane.Worktree.Path == "" {
		return edit
	}
	return s.Plans.Chosen().BeforeEdit(s.Lane.Worktree.Path, item.ID, prd.Change{AddFiles: []string{path}}).Then(edit)
}
