package audit

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"gitgm/gates/phrase"
	"gitgm/gates/saving"
	"gitgm/gates/step"
	"gitgm/gitops"
	"gitgm/gitops/lane"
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
				fmt.Sprintf("%s in no commit, on %s", phrase.Count(count, "file"), lane.Name), step.GM("checkpoint").In(where)})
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
	for _, ref := range refs {
		if strings.HasPrefix(ref.Name, save.SnapshotPrefix) && !ref.Broken && a.isOnlyCopy(ref) {
			found = append(found, Stranded{"snapshot", ref.Name, "saved on " + ref.Time.Format(time.DateOnly), rescue(ref.ID)})
		}
	}
	return found, err
}

func rescue(commit gitops.OID) step.Step {
	return step.Git("branch", "rescued/"+commit.Short(), commit.Short())
}

// isOnlyCopy reports whether a snapshot has content that neither the base nor any branch has.
func (a *auditor) isOnlyCopy(snapshot gitops.Ref) bool {
	saved, err := lane.OfRange(a.repo, snapshot.Name, a.lanes.Base, snapshot.ID)
	if err != nil {
		return true
	}
	heads := []gitops.OID{a.lanes.Base.ID}
	for _, other := range a.branches() {
		if other.Branch != "" {
			heads = append(heads, other.Head)
		}
	}
	return !slices.ContainsFunc(heads, func(head gitops.OID) bool {
		return !slices.ContainsFunc(saved.Changes, func(change gitops.Change) bool {
			blob, err := a.repo.FilesAt(head).Blob(change.Path)
			return err != nil || blob != change.New
		})
	})
}

func (a *auditor) uncommittedFiles(lane *gitops.Lane) int {
	if len(lane.Uncommitted) == 0 {
		return 0
	}
	work, _ := saving.Uncommitted(a.project.Alone(lane)) // a worktree that cannot be read has a Problem
	return len(slices.DeleteFunc(work, func(w saving.Work) bool { return !w.NeedsSaving() }))
}
