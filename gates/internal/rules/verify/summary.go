package verify

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"

	"gitgm/gates/internal/gate"
	"gitgm/gates/step"
	"gitgm/prd/formats"
)

// Summary is the rule for an item whose own summary says that it is not done.
var Summary = &gate.Rule{
	ID: "verify/summary", Standard: gate.Error, Strict: gate.Error,
	Summary: "At finish, the lane has written a GSD summary whose status is not complete.",
	Why:     "A finish lets all that depends on the plan start, on work that its author says is not there.",
	Example: "An executor writes status: halted in 01-01-SUMMARY.md, and then reports the plan complete.",
	WaysOut: []step.Step{
		step.Say("Do the rest of the work, set the summary's status to complete, and commit."),
		step.Say("If it cannot be done, leave the item unfinished."),
	},
}

// unfinishedSummary passes over a summary that the lane found there, which is that of the attempt that it resumes.
func unfinishedSummary(s *gate.Subject, w work) ([]gate.Finding, error) {
	name := w.item.Summary
	if name == "" {
		return nil, nil
	}
	text, err := fs.ReadFile(s.Repo.FilesOf(s.Lane), name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	hold := formats.SummaryHold(w.item, string(text))
	if hold.Reason == "" {
		return nil, nil
	}
	earlier, err := fs.ReadFile(s.Repo.FilesAt(cmp.Or(w.start, s.Lane.Base.ID)), name)
	if err == nil && string(earlier) == string(text) {
		return nil, nil
	}
	return []gate.Finding{{
		Rule: Summary.ID, Path: name, Line: hold.Line,
		Message: fmt.Sprintf("the summary of %s has the status %.80q, which does not say that it is complete", w.item.ID, hold.Word),
		Next:    step.Say("when all of the plan is done, set status: complete there, and commit"),
	}}, nil
}
