// Package verify finds items that are called finished without the evidence.
package verify

import (
	"errors"
	"fmt"
	"slices"

	"gitgm/gates/internal/gate"
	"gitgm/gates/step"
	"gitgm/gitops"
	"gitgm/prd"
	"gitgm/prd/formats"
)

// Gate holds a finished item to what it promised. It runs no command.
var Gate = gate.Gate{
	Name:  "verify",
	Topic: gate.AboutCompletion,
	Rules: []*gate.Rule{Stub, Markers, Stashed, MustHave, Summary, Unwitnessed, NoChange},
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
	changes, errChanges := Changes(s)
	findings, errMarkers := markers(s, changes)
	if s.Stage < gate.Finishing {
		return findings, errMarkers
	}
	sources, errSources := s.SourcesOf(s.Lane, changes)
	findings = append(findings, stubs(s, changes, sources)...)
	if s.View == gate.Commits {
		return findings, errors.Join(errMarkers, errSources)
	}
	unknowns, _ := OpenUnknowns(s.Ledger, s.Lane) // the ledger gate reports a failure
	ofItem, errItem := checkItem(s)
	return slices.Concat(findings, unknowns, ofItem), errors.Join(errChanges, errMarkers, errSources, errItem)
}

// checkItem holds the lane to its item, if it has one.
func checkItem(s *gate.Subject) ([]gate.Finding, error) {
	w, err := workOf(s)
	if w.item.ID == "" {
		return nil, err
	}
	missing, errMissing := mustHaves(s, w.item)
	failed, errFailed := failedCommand(s, w.item)
	aside, errAside := stashed(s, w)
	halted, errHalted := unfinishedSummary(s, w)
	var idle []gate.Finding
	if err == nil {
		idle, err = noChange(s, w.item, slices.Concat(w.commits, w.takenIn))
	}
	return slices.Concat(missing, failed, aside, halted, idle), errors.Join(err, errMissing, errFailed, errAside, errHalted)
}

func noChange(s *gate.Subject, item prd.Item, commits []gitops.Commit) ([]gate.Finding, error) {
	if s.Finish.NoChange != "" || s.Finish.ReadOnly || s.Finish.Earlier != nil {
		return nil, nil
	}
	isWork := func(c gitops.Change) bool {
		return item.Declares(c.Path) || !formats.IsPlanFile(c.Path) && s.IsOwn(c.Path)
	}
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
