package overlap

import (
	"fmt"
	"slices"

	"gitgm/gates/internal/gate"
	"gitgm/gates/phrase"
	"gitgm/gates/saving"
	"gitgm/gates/step"
	"gitgm/gates/tested"
	"gitgm/gitops"
)

// Broken is the rule for a lane on which the test has failed.
var Broken = &gate.Rule{
	ID: "overlap/broken", Standard: gate.Warning, Strict: gate.Error,
	Summary: "The last try or land failed on this lane with another, or with the base.",
	Why: "Lanes that each pass can merge with no conflict and then fail the test. The rule runs nothing: it shows this clone's record. " +
		"It is a note once a lane or the base has changed, and at most a warning for the lane that came first and for a commit.",
	Example: "One lane makes a timeout shorter, and another adds a test that counts on the old one.",
	WaysOut: []step.Step{
		step.Join(step.Say("Fix it in either lane, and check again: "), step.GM("try", "A", "B")),
		step.Join(step.Say("If it fails with the base, first bring that in with "), step.GM("update"), step.Say(".")),
		step.Join(step.Say("Waive it with "), step.GM("allow"), step.Say(". The test must still pass for the lane to land.")),
	},
}

type resultsKey struct{}

// Failures returns what the last try or land found against the subject's lane, whatever the rule's level.
func Failures(s *gate.Subject) []tested.Failure {
	// The record is of this clone's lanes, and a pull request's author cannot check it again.
	if s.Policy.Submitted {
		return nil
	}
	results, _ := gate.Shared(s.Inputs, resultsKey{}, func() (tested.Results, error) { return tested.Read(s.Repo), nil }) // it cannot fail
	if !results.Blames(s.Lane) {
		return nil
	}
	base, err := s.Repo.FindBase(s.Config.Base)
	if err != nil {
		base = s.Lane.Base
	}
	hasWork := func(lane *gitops.Lane) bool { return saving.HasUncommittedWork(s.Inputs, lane) }
	return results.FailuresOf(s.Lane, tested.Present{Repo: s.Repo, Base: base, Lanes: s.Others, HasUncommittedWork: hasWork})
}

// MayGoOn reports whether another of a failure's lanes comes after the subject's, and so is the one to wait.
func MayGoOn(s *gate.Subject, failure tested.Failure) bool { return len(LaterIn(s, failure)) > 0 }

// LaterIn names those of a failure's lanes that come after the subject's.
func LaterIn(s *gate.Subject, failure tested.Failure) []string {
	var names []string
	for _, other := range failure.With {
		if against(s, other).Rank != gate.Second {
			names = append(names, other.Name)
		}
	}
	return names
}

// against orders two lanes by all their files, since a test does not say which of them matter.
func against(s *gate.Subject, other *gitops.Lane) gate.Standing {
	return s.Against(other, slices.Concat(gitops.Paths(s.Lane.Changes), gitops.Paths(other.Changes))...)
}

// NeedsOf puts a failure in words that follow "needs".
func NeedsOf(s *gate.Subject, failure tested.Failure) string {
	if failure.Stands() {
		return "to pass the test with " + partners(s, failure)
	}
	return "another try: it failed the test with " + partners(s, failure)
}

func failedTests(s *gate.Subject) ([]gate.Finding, error) {
	// An edit is what mends a break, and an agent's hook tells of it apart.
	if !s.On(Broken) || s.View == gate.Edit {
		return nil, nil
	}
	return FailedTests(s), nil
}

// FailedTests gives a finding for each of the subject's Failures.
func FailedTests(s *gate.Subject) []gate.Finding {
	var findings []gate.Finding
	for _, failure := range Failures(s) {
		finding := gate.Finding{
			Rule: Broken.ID, Level: failureLimit(s, failure), Message: describeFailure(s, failure), Next: mendFailure(s, failure),
			Log: failure.Break.Log, LogFile: failure.Break.LogFile,
		}
		for _, side := range failure.Break.Lanes {
			finding.About += side.Content
		}
		for _, other := range failure.With {
			finding.Related = append(finding.Related, gate.Related{Lane: other.Name})
		}
		if len(failure.With) == 0 {
			finding.Related = []gate.Related{{Lane: s.Lane.Base.Name}}
		}
		findings = append(findings, finding)
	}
	return findings
}

func failureLimit(s *gate.Subject, failure tested.Failure) gate.Level {
	switch {
	case !failure.Stands():
		return gate.Note
	// A commit of just what was tested only saves it.
	case s.View == gate.Index:
		return gate.Warning
	case MayGoOn(s, failure), s.IsBare(s.Lane), slices.ContainsFunc(failure.With, s.IsBare):
		return gate.Warning
	}
	return ""
}

// partners names what the lane fails with.
func partners(s *gate.Subject, failure tested.Failure) string {
	if len(failure.With) > 0 {
		return phrase.Some(failure.Names())
	}
	return s.Lane.Base.Name
}

func describeFailure(s *gate.Subject, failure tested.Failure) string {
	with := partners(s, failure)
	if len(failure.Landed) > 0 {
		with += fmt.Sprintf(", now that %s landed", phrase.Some(failure.Landed))
	}
	if failure.Stands() {
		return fmt.Sprintf("the test (%s) fails on this lane merged with %s", failure.Break.Command, with)
	}
	changed := failure.Changed
	if len(changed) == 0 {
		changed = []string{s.Lane.Base.Name}
	}
	return fmt.Sprintf("the test (%s) failed on this lane merged with %s; %s changed since", failure.Break.Command, with, phrase.Some(changed))
}

func mendFailure(s *gate.Subject, failure tested.Failure) step.Step {
	try := step.GM("try", s.Lane.Name).With(failure.Names()...)
	if failure.Break.Typed && !failure.Break.Withheld {
		try = try.With("--test", failure.Break.Command)
	}
	switch {
	case !failure.Stands():
		return step.Say("check again").Run(try)
	case len(failure.With) > 0:
		return step.Say("fix it in either lane, and check again").Run(try)
	case s.Lane.Fork == s.Lane.Base.ID && len(failure.Landed) == 0:
		return step.Say("fix it, and check again").Run(try)
	}
	return step.Join(step.Say("bring the base in ("), updateCommand(s), step.Say("), fix it, and check again")).Run(try)
}
