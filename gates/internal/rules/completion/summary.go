package completion

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"gitgm/gates/internal/gate"
	"gitgm/gates/phrase"
	"gitgm/gates/saving"
	"gitgm/gates/step"
	"gitgm/gitops"
	"gitgm/prd"
	"gitgm/prd/formats"
)

// SummaryOrder is the rule for a summary that is committed ahead of its work.
var SummaryOrder = &gate.Rule{
	ID: "completion/summary-order", Standard: gate.Error, Strict: gate.Error,
	Summary: "A task's summary file is committed while files of that task are not. For a task that declares no files, any file counts.",
	Why:     "Tools and people take a committed summary to mean that the task is done, and build on work that may never arrive.",
	Example: "02-01-SUMMARY.md is staged, and src/auth.ts, which plan 02-01 declares, is still untracked.",
	WaysOut: []step.Step{
		step.Say("Commit the work first, or in the same commit."),
		step.Say("If the work came later, commit an updated summary after it."),
	},
}

// task is a summary file, with what the plan says of its work.
type task struct {
	summary string
	item    prd.Item
	// later are the items that were not done before it, whose work may follow its summary.
	later []prd.Item
}

// covers reports whether a file is the task's work.
func (t task) covers(file string) bool {
	switch {
	case formats.IsSummary(file), slices.ContainsFunc(t.later, func(it prd.Item) bool { return it.Declares(file) }):
		return false
	case len(t.item.Files) > 0:
		return t.item.Declares(file)
	}
	return !formats.IsPlanning(file)
}

func summaryOrder(s *gate.Subject) ([]gate.Finding, error) {
	summaries, err := summariesIn(s)
	if len(summaries) == 0 {
		return nil, err
	}
	// The plan gate reports a plan that cannot be read. Here its tasks then declare nothing.
	var items []prd.Item
	if plan, err := s.Plan(); err == nil {
		items = plan.Items
	}
	var tasks []task
	for _, summary := range summaries {
		t := task{summary: summary}
		for _, item := range items {
			if formats.IsSummaryOf(summary, item) {
				t.item = item
			} else if s.View != gate.Index && (!item.Done() || s.View == gate.Commits) {
				t.later = append(t.later, item)
			}
		}
		tasks = append(tasks, t)
	}
	if s.View == gate.Commits {
		return aheadInHistory(s, tasks)
	}
	return aheadOfWorktree(s, tasks)
}

// summariesIn lists the summaries that the subject commits. One that was only moved is none.
func summariesIn(s *gate.Subject) ([]string, error) {
	if s.View == gate.Edit {
		return nil, nil
	}
	var summaries []string
	for _, change := range s.Changes {
		if !change.New.IsFile() || !formats.IsSummary(change.Path) ||
			slices.ContainsFunc(s.Changes, func(c gitops.Change) bool { return c.Old.ID == change.New.ID && !c.New.Exists() }) {
			continue
		}
		if s.View != gate.Index {
			// Only a summary that the lane's commits added calls a task done.
			committed, err := s.Repo.FilesAt(s.Lane.Head).Blob(change.Path)
			if err != nil {
				return nil, err
			}
			if change.Old.Exists() || !committed.Exists() {
				continue
			}
		}
		summaries = append(summaries, change.Path)
	}
	return summaries, nil
}

func aheadOfWorktree(s *gate.Subject, tasks []task) ([]gate.Finding, error) {
	if s.Lane.Worktree.Operation != "" {
		return nil, nil
	}
	work, err := saving.Uncommitted(s)
	behind := slices.DeleteFunc(gitops.UncommittedPaths(slices.DeleteFunc(saving.Savable(work), func(p gitops.Uncommitted) bool {
		return s.View == gate.Index && p.State == gitops.Staged
	})), func(file string) bool { return !isJudged(s, file) })
	var findings []gate.Finding
	for _, t := range tasks {
		files := slices.DeleteFunc(slices.Clone(behind), func(file string) bool { return !t.covers(file) })
		if len(files) == 0 {
			continue
		}
		finding := gate.Finding{
			Rule: SummaryOrder.ID, Path: t.summary, Related: related(s, t, files),
			Message: "this summary is committed, and its work is not: " + phrase.Some(files),
			Next:    saving.CheckpointCommand(s, files...),
		}
		if s.View == gate.Index {
			finding.Message = "this summary is staged, and its work is not: " + phrase.Some(files)
			finding.Next = step.Say("commit the work with it").Run(saving.AddCommand(s, files...))
		}
		findings = append(findings, finding)
	}
	return findings, err
}

// aheadInHistory judges from commits alone. A file that the lane had committed
// before the summary may change again after it, as it does in any review.
func aheadInHistory(s *gate.Subject, tasks []task) ([]gate.Finding, error) {
	changes, err := s.Repo.CommitChanges(s.Lane.Commits)
	if err != nil {
		return nil, err
	}
	first := map[string]int{}
	last := map[string]int{}
	lastSummary := 0
	for i, commit := range s.Lane.Commits {
		position := len(s.Lane.Commits) - i
		for _, change := range changes[commit.ID] {
			first[change.Path] = position
			last[change.Path] = max(last[change.Path], position)
		}
	}
	for _, t := range tasks {
		lastSummary = max(lastSummary, last[t.summary])
	}
	var findings []gate.Finding
	for _, t := range tasks {
		// What follows the summary of a task with no files may be the next task's.
		if len(t.item.Files) == 0 && last[t.summary] < lastSummary {
			continue
		}
		// An item that was summarized earlier has no claim on what came later.
		t.later = slices.DeleteFunc(t.later, func(it prd.Item) bool { return it.Done() && last[it.Summary] <= last[t.summary] })
		finding := gate.Finding{Rule: SummaryOrder.ID, Path: t.summary}
		files := slices.DeleteFunc(gitops.Paths(s.Changes), func(file string) bool { return first[file] <= last[t.summary] || !t.covers(file) })
		if len(files) > 0 {
			finding.Message = "this summary was committed before its work: " + phrase.Some(files)
			finding.Next = step.Say("commit a summary that covers that work").Or(gate.Allow(SummaryOrder, t.summary))
		} else {
			files = neverCommitted(s, t)
			finding.Message = "this summary is committed, and its work is not: " + phrase.Some(files)
			finding.Next = step.Say("commit and push that work").Or(gate.Allow(SummaryOrder, t.summary))
		}
		if len(files) == 0 {
			continue
		}
		finding.Related = related(s, t, files)
		findings = append(findings, finding)
	}
	return findings, nil
}

// neverCommitted lists a task's files that do not exist, if the lane has changed none of its files.
func neverCommitted(s *gate.Subject, t task) []string {
	if slices.ContainsFunc(gitops.Paths(s.Lane.SinceFork()), func(file string) bool { return !formats.IsSummary(file) && t.item.Declares(file) }) {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(t.item.Files), func(file string) bool {
		_, err := fs.Stat(s.Repo.FilesAt(s.Lane.Head), path.Clean(file))
		return strings.ContainsAny(file, "*?{") || !errors.Is(err, fs.ErrNotExist)
	})
}

func related(s *gate.Subject, t task, files []string) []gate.Related {
	var places []gate.Related
	for _, file := range files {
		places = append(places, gate.Related{Lane: s.Lane.Name, Item: t.item.ID, Path: file})
	}
	return places
}
