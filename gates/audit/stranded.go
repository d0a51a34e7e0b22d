package audit

import (
	"fmt"
	"slices"
	"time"

	"gitgm/gates/phrase"
	"gitgm/gates/saving"
	"gitgm/gates/step"
	"gitgm/gitops"
	"gitgm/gitops/landed"
	"gitgm/gitops/remotes"
	"gitgm/gitops/save"
)

// Stranded is work that no branch holds.
type Stranded struct {
	// Kind is worktree, detached or snapshot.
	Kind  string    `json:"kind"`
	Where string    `json:"where"`
	What  string    `json:"what"`
	Next  step.Step `json:"next"`
}

// stranded looks in every worktree, whoever works there.
func (a *auditor) stranded() ([]Stranded, error) {
	var found []Stranded
	for _, lane := range slices.Concat(a.lanes.List, a.lanes.Aside) {
		where := lane.Worktree.Path
		if where == "" {
			continue
		}
		if count := a.uncommittedFiles(lane); count > 0 {
			found = append(found, Stranded{"worktree", where,
				fmt.Sprintf("%s in no commit, on %s", phrase.Count(count, "file"), lane.Name), saveStep(lane).In(where)})
		}
		if lane.Branch != "" || lane.Head == "" {
			continue
		}
		commits, err := remotes.Unreferenced(a.repo, lane.Head)
		if err != nil {
			return nil, err
		}
		if len(commits) > 0 {
			found = append(found, Stranded{"detached", where, phrase.Count(len(commits), "commit") + " on no branch", rescue(lane.Head)})
		}
	}
	refs, err := a.repo.Refs()
	var heads []gitops.OID
	for _, lane := range slices.Concat(a.lanes.List, a.lanes.Aside) {
		if lane.Branch != "" && lane.Head != "" && !lane.Updated.IsZero() {
			heads = append(heads, lane.Head)
		}
	}
	for _, ref := range landed.OnlyCopies(a.repo, a.lanes.Base.ID, heads, save.Snapshots(refs)) {
		if !a.addsOnlyLogs(ref, heads) {
			found = append(found, a.strandedSnapshot(ref))
		}
	}
	return found, err
}

// saveStep commits a worktree's files. A checkpoint cannot while they are in conflict, or git is in the middle of something.
func saveStep(lane *gitops.Lane) step.Step {
	commit := step.GM("checkpoint")
	if operation := lane.Worktree.Operation; operation != "" {
		commit = step.Git(string(operation), "--continue")
	}
	if slices.ContainsFunc(lane.Uncommitted, func(file gitops.Uncommitted) bool { return file.State == gitops.Unmerged }) {
		return step.Say("resolve and add the files in conflict, then").Run(commit)
	}
	return commit
}

// strandedSnapshot prefers a drop's own way back, by which ignored files return uncommitted.
func (a *auditor) strandedSnapshot(ref gitops.Ref) Stranded {
	var expiry string
	if save.IsTemporary(ref) {
		expiry = "; expires after " + ref.Time.AddDate(0, 0, save.TemporaryDays).Format(time.DateOnly)
	}
	if way, isOpen := saving.WayBackFrom(a.repo, ref.Name); isOpen {
		return Stranded{"snapshot", ref.Name, way.Lane + " was dropped" + expiry, step.Say("%s", way.Restore)}
	}
	return Stranded{"snapshot", ref.Name, "saved on " + ref.Time.Format(time.DateOnly) + expiry, rescue(ref.ID)}
}

func rescue(commit gitops.OID) step.Step {
	return step.Git("branch", "rescued/"+commit.Short(), commit.Short())
}

func (a *auditor) uncommittedFiles(lane *gitops.Lane) int {
	if len(lane.Uncommitted) == 0 {
		return 0
	}
	work, _ := saving.Uncommitted(a.project.Alone(lane)) // a worktree that cannot be read has a Problem
	return len(slices.DeleteFunc(work, func(w saving.Work) bool { return !w.NeedsSaving() }))
}
