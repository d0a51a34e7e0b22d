// Package verify finds items that are called finished without the evidence.
package verify

import (
	"errors"
	"fmt"
	"slices"

	"gitgm/gates/internal/gate"
	"gitgm/gates/ledger"
	"gitgm/gates/step"
	"gitgm/gitops"
	"gitgm/prd"
)

// Gate holds a finished item to what it promised. It runs no command.
var Gate = gate.Gate{
	Name:  "verify",
	Rules: []*gate.Rule{Stub, MustHave, Unwitnessed, NoChange},
	Run:   run,
}

// NoChange is the rule for an item that ends where it began.
var NoChange = &gate.Rule{
	ID: "verify/no-change", Standard: gate.Error, Strict: gate.Error,
	Summary: "At finish, the lane has made no commit since the item was started, and gives no reason.",
	Why:     "A lane that did nothing is clean and pushed too.",
	Example: "An agent works in the wrong folder, and finishes its item in a worktree that it never touched.",
	WaysOut: []step.Step{
		step.Say("Commit the work in this lane."),
		step.Join(step.Say("If the item needed none, say why: "), step.GM("finish", "--no-change", step.Blank)),
	},
}

func run(s *gate.Subject) ([]gate.Finding, error) {
	if s.Stage < gate.Finishing {
		return nil, nil
	}
	if s.View == gate.Commits {
		sources, err := s.Sources()
		return stubs(s, sources), err
	}
	item, errItem := itemOf(s)
	commits, errCommits := workOn(s, item)
	sources, errSources := sourcesOf(s, commits)
	findings, _ := OpenUnknowns(s.Ledger, s.Lane)
	findings = append(findings, stubs(s, sources)...)
	if item.ID == "" {
		return findings, errors.Join(errItem, errCommits, errSources)
	}
	missing, errMissing := mustHaves(s, item)
	failed, errFailed := failedCommand(s, item)
	findings = slices.Concat(findings, missing, failed)
	if errCommits == nil {
		var idle []gate.Finding
		idle, errCommits = noChange(s, item, commits)
		findings = append(findings, idle...)
	}
	return findings, errors.Join(errCommits, errSources, errMissing, errFailed)
}

// itemOf returns the item that is being finished, or the zero Item.
func itemOf(s *gate.Subject) (prd.Item, error) {
	id := s.Finish.Item
	if claim, ok := s.ClaimOf(s.Lane); ok && id == "" {
		id = claim.Item
	}
	if id == "" {
		return prd.Item{}, nil
	}
	plan, err := s.Plan()
	if err != nil {
		return prd.Item{}, err
	}
	item, _ := plan.Item(id)
	return item, nil
}

// startOf returns where the lane stood when it claimed the item, if this clone still has that commit.
func startOf(s *gate.Subject, item prd.Item) (gitops.OID, bool) {
	claims, _ := s.Ledger.Claims()
	for _, claim := range claims {
		if !claim.IsOf(ledger.TaskOf(item)) || claim.LaneID != s.Lane.ID {
			continue
		}
		if claim.Commit == "" {
			return "", true
		}
		start, err := s.Repo.ResolveCommit(string(claim.Commit))
		return start, err == nil
	}
	return "", false
}

// workOn lists the lane's commits since it claimed the item, or all of them if it never did.
func workOn(s *gate.Subject, item prd.Item) ([]gitops.Commit, error) {
	if start, ok := startOf(s, item); ok {
		return s.Repo.OwnCommitsSince(s.Lane, start)
	}
	return s.Lane.Commits, nil
}

// sourcesOf returns the lane's changed code. Once that has reached the base, only the item's commits show it.
func sourcesOf(s *gate.Subject, commits []gitops.Commit) ([]gate.SourceChange, error) {
	if len(commits) == 0 || !s.Lane.OnBase() && len(s.Lane.Changes) > 0 {
		return s.Sources()
	}
	byCommit, err := s.Repo.CommitChanges(commits)
	if err != nil {
		return nil, err
	}
	var changes []gitops.Change
	seen := map[string]bool{}
	for _, commit := range slices.Backward(commits) {
		changes = append(changes, byCommit[commit.ID]...)
	}
	changes = slices.DeleteFunc(append(changes, s.Changes...), func(c gitops.Change) bool {
		repeated := seen[c.Path]
		seen[c.Path] = true
		return repeated || !s.IsOwn(c.Path)
	})
	for i := range changes {
		if changes[i].New, err = s.Repo.BlobIn(s.Lane, changes[i].Path); err != nil {
			return nil, err
		}
	}
	return s.SourcesOf(s.Lane, changes)
}

func noChange(s *gate.Subject, item prd.Item, commits []gitops.Commit) ([]gate.Finding, error) {
	if s.Finish.NoChange != "" || s.Finish.Onlooker {
		return nil, nil
	}
	isWork := func(c gitops.Change) bool { return item.Declares(c.Path) || !prd.IsPlanFile(c.Path) && s.IsOwn(c.Path) }
	byCommit, err := s.Repo.CommitChanges(commits)
	for _, changes := range byCommit {
		if slices.ContainsFunc(changes, isWork) {
			return nil, nil
		}
	}
	if err != nil {
		return nil, err
	}
	return []gate.Finding{{
		Rule: NoChange.ID, Message: fmt.Sprintf("the lane has committed no work on %s", item.ID),
		Next: step.Say("commit the work here").Or(step.GM("finish", item.ID, "--no-change", step.Blank)),
	}}, nil
}
