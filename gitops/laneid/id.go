// Package laneid gives a lane an id that follows it through renames.
//
// A branch's id lies in its section of git's config, which git renames with
// the branch and deletes with it. A detached HEAD's lies in its worktree's git folder.
package laneid

import (
	"path/filepath"
	"slices"
	"strings"

	"gitgm/gitops"
	"gitgm/gitops/internal/gitdir"
	"gitgm/gitops/reflog"
)

const (
	// laneIDKey names both the branch's setting and the worktree's file.
	laneIDKey = "gm-id"
	// cloneIDKey holds what starts every lane id that this clone gives out, so it can tell
	// its own lanes that are gone from another clone's that it cannot see.
	cloneIDKey = "gm.clone-id"
)

// ids reads lane ids from one listing of git's config.
type ids struct {
	repo   *gitops.Repo
	config gitops.Config
}

// remembered reads the config that the Repo remembers.
func remembered(r *gitops.Repo) ids { return ids{repo: r, config: r.Config()} }

// current reads the config as it is now.
func current(r *gitops.Repo) (ids, error) {
	config, err := r.ReadConfig()
	return ids{repo: r, config: config}, err
}

// Of returns the id of a local branch, or for the empty name that of the worktree's
// detached HEAD. It is "" if none was given out. The worktree may be the zero one.
func Of(r *gitops.Repo, branch string, w gitops.Worktree) string {
	if transfer, isPending := pendingTransfer(r); isPending {
		switch branch {
		case transfer.to:
			return transfer.id
		case transfer.from:
			return ""
		}
	}
	return remembered(r).of(branch, w)
}

// of takes no account of a pending transfer.
func (s ids) of(branch string, w gitops.Worktree) string {
	if branch == "" {
		return detachedID(w)
	}
	if id := s.written(branch); id != "" && !s.isCopy(branch, id) && !s.wasReused(branch) {
		return id
	}
	if id := detachedID(w); id != "" && namedItsHead(s.repo, w) {
		return id
	}
	return ""
}

// written returns the id in a branch's config, which may be left over from another lane.
func (s ids) written(branch string) string { return s.config.Get(gitops.BranchKey(branch, laneIDKey)) }

// branchesWith lists the branches in whose config an id is written.
func (s ids) branchesWith(id string) []string {
	return slices.DeleteFunc(s.config.BranchesWith(laneIDKey), func(branch string) bool { return s.written(branch) != id })
}

// isCopy reports whether a branch has its id from "git branch -c", which copies its config, while the original has it too.
func (s ids) isCopy(branch, id string) bool {
	return s.branchesWith(id)[0] != branch // the copy's section follows the original's
}

func detachedFile(w gitops.Worktree) string { return filepath.Join(w.GitDir, laneIDKey) }

func detachedID(w gitops.Worktree) string {
	if w.GitDir == "" {
		return ""
	}
	return gitdir.FirstLine(detachedFile(w))
}

// namedItsHead reports whether a worktree came to its branch by giving a name to its detached HEAD.
func namedItsHead(r *gitops.Repo, w gitops.Worktree) bool {
	moves := reflog.Read(r, reflog.HeadRef(r, w))
	for i, move := range moves {
		from, _, isCheckout := move.Checkout()
		if !isCheckout {
			continue
		}
		stayed := i+1 < len(moves) && moves[i+1].ID == move.ID
		if !stayed || from != string(move.ID) {
			return false
		}
		first, _ := reflog.OfBranch(r, w.Branch).Oldest()
		start, _ := first.CreatedFrom()
		return first.ID == move.ID && start == "HEAD"
	}
	return false
}

// BranchWith returns the local branch that has a lane id, or "" if none has.
func BranchWith(r *gitops.Repo, id string) string {
	if id == "" {
		return ""
	}
	// A copy of the branch has the key too, as has one that was begun anew under its name.
	for _, branch := range remembered(r).branchesWith(id) {
		if Of(r, branch, gitops.Worktree{}) == id {
			return branch
		}
	}
	return ""
}

// IsOwn reports whether this clone gave out a lane id.
func IsOwn(r *gitops.Repo, id string) bool {
	clone, _, _ := strings.Cut(id, "-")
	return clone != "" && clone == r.Config().Get(cloneIDKey)
}

// IsCheckedOut reports whether a worktree of this clone is on the lane with this id. In doubt it is true.
func IsCheckedOut(r *gitops.Repo, id string) bool {
	state, err := r.State()
	return err != nil || slices.ContainsFunc(state.Worktrees, func(w gitops.Worktree) bool { return Of(r, w.Branch, w) == id })
}

// IsDeleted reports whether this clone gave out a lane id that no branch or worktree has any longer. In doubt it is false.
func IsDeleted(r *gitops.Repo, id string) bool {
	if !IsOwn(r, id) {
		return false
	}
	// The lane may be newer than the listings that the Repo remembers.
	now, err := current(r)
	if err != nil {
		return false
	}
	worktrees, err := r.ReadWorktrees()
	if err != nil {
		return false
	}
	onBranch := slices.ContainsFunc(now.branchesWith(id), func(branch string) bool { return !now.wasReused(branch) })
	return !onBranch && !slices.ContainsFunc(worktrees, func(w gitops.Worktree) bool { return detachedID(w) == id })
}
