package verify

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"gitgm/gates/internal/gate"
	"gitgm/gates/step"
	"gitgm/gitops"
	"gitgm/gitops/reflog"
	"gitgm/prd"
)

// Stashed is the rule for an item's work that was put aside, and never taken back.
var Stashed = &gate.Rule{
	ID: "verify/stashed", Standard: gate.Error, Strict: gate.Error,
	Summary: "At finish, a stash that the lane made since the item was started holds a change to one of the item's files, and the lane lacks that change.",
	Why:     "A stash leaves the worktree clean, so part of the item would count as done and reach nobody.",
	Example: "An agent stashes web/login.tsx to run the old tests, commits the rest, and finishes.",
	WaysOut: []step.Step{
		step.Say("Apply the stash, and commit."),
		step.Join(step.Say("If the change is not wanted, drop the stash, or waive the finding with "), step.GM("allow"), step.Say(".")),
	},
}

func stashed(s *gate.Subject, w work) ([]gate.Finding, error) {
	// Nothing tells which of the base branch's stashes were made for an item that nobody started.
	noneKnown := !w.started && s.Lane.OnBase()
	if !s.On(Stashed) || len(w.item.Declared()) == 0 || noneKnown {
		return nil, nil
	}
	stashes, err := reflog.StashesOf(s.Repo, s.Lane)
	var findings []gate.Finding
	for _, stash := range stashes {
		if w.started && predates(s, stash, w) {
			continue
		}
		files, errStash := notTakenBack(s, stash, w.item, w.commits)
		if errStash != nil {
			return findings, errStash
		}
		for _, file := range files {
			// By its id, since every worktree's next stash renumbers this one.
			apply := step.Git("stash", "apply", string(stash.ID)) // git takes a short id of digits alone for a position
			findings = append(findings, gate.Finding{
				Rule: Stashed.ID, Path: file, Message: fmt.Sprintf("%s declares this file, and a change to it is only in %s", w.item.ID, stash.Name),
				Next: step.Say("drop the stash if it is not needed, or take it back").Run(apply),
			})
		}
	}
	return findings, err
}

// predates reports whether a stash was made before the work began. Git notes its time only to the second.
func predates(s *gate.Subject, stash reflog.Stash, w work) bool {
	if !stash.Time.Equal(w.startTime.Truncate(time.Second)) {
		return stash.Time.Before(w.startTime)
	}
	isOlder, _ := s.Repo.IsAncestor(stash.On, w.start) // in doubt the stash is judged
	return isOlder && stash.On != w.start
}

// notTakenBack lists an item's files whose stashed change the lane neither has nor ever committed.
func notTakenBack(s *gate.Subject, stash reflog.Stash, item prd.Item, commits []gitops.Commit) ([]string, error) {
	var files []string
	for _, change := range stash.Changes {
		if !item.Declares(change.Path) || s.Config.Ignores(change.Path) {
			continue
		}
		versions, err := versionsOf(s, change.Path, commits)
		if err != nil {
			return nil, err
		}
		if !slices.ContainsFunc(versions, func(version gitops.Blob) bool { return holdsChange(s.Repo, version, change) }) {
			files = append(files, change.Path)
		}
	}
	return files, nil
}

// versionsOf lists what a path holds now, and what some commits wrote there.
func versionsOf(s *gate.Subject, path string, commits []gitops.Commit) ([]gitops.Blob, error) {
	now, err := s.Repo.FilesOf(s.Lane).Blob(path)
	if err != nil {
		return nil, err
	}
	written, err := writtenTo(s, commits)
	return append([]gitops.Blob{now}, written[path]...), err
}

// holdsChange reports whether a version has the lines that a change adds, and lacks those that it removes.
func holdsChange(repo *gitops.Repo, version gitops.Blob, change gitops.Change) bool {
	bothFiles := version.IsFile() && change.New.IsFile()
	if version == change.New || version == change.Old || !bothFiles {
		return version == change.New
	}
	before := countLines(repo, change.Old)
	after := countLines(repo, change.New)
	// Counts say nothing of a change that only moves or indents lines.
	if maps.Equal(before, after) {
		return false
	}
	now := countLines(repo, version)
	for line, count := range after {
		if count > before[line] && now[line] < count {
			return false
		}
	}
	for line, count := range before {
		if count > after[line] && now[line] >= count {
			return false
		}
	}
	return after != nil
}

// countLines counts each line that is not blank. It is nil for what cannot be read.
func countLines(repo *gitops.Repo, blob gitops.Blob) map[string]int {
	if !blob.IsFile() {
		return nil
	}
	content, err := repo.Objects.ReadBlob(blob.ID)
	if err != nil {
		return nil
	}
	counts := map[string]int{}
	for line := range strings.Lines(string(content)) {
		counts[strings.TrimSpace(line)]++
	}
	delete(counts, "")
	return counts
}
