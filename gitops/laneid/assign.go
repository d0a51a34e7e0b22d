package laneid

import (
	"crypto/rand"
	"os"
	"strings"

	"gitgm/gitops"
)

// Assign gives a lane of this clone an ID for good, unless it has one: known, or else a new one.
func Assign(r *gitops.Repo, lane *gitops.Lane, known string) error {
	// A branch that was made from a detached HEAD has that HEAD's id, which is yet to move to its config.
	wasDetached := lane.Branch != "" && lane.ID != "" && lane.ID == detachedID(lane.Worktree)
	isSaved := lane.ID != "" && !wasDetached
	_, isPending := pendingTransfer(r)
	if isSaved && !isPending {
		return nil
	}
	unlock, err := r.Store.Lock("lane-id")
	if err != nil {
		return err
	}
	defer unlock()
	if isPending {
		if err := saveTransfer(r); err != nil {
			return err
		}
	}
	switch {
	case isSaved:
		return nil
	case wasDetached:
		if err := saveOnBranch(r, lane.Branch, lane.ID); err != nil {
			return err
		}
		_ = os.Remove(detachedFile(lane.Worktree)) // the config goes first in any case
		return nil
	}
	return assignFirst(r, lane, known)
}

func assignFirst(r *gitops.Repo, lane *gitops.Lane, id string) error {
	// Another process may have been first.
	now, err := current(r)
	if err != nil {
		return err
	}
	lane.ID = now.of(lane.Branch, lane.Worktree)
	if lane.ID != "" {
		return nil
	}
	if id == "" {
		id, err = now.newID()
		if err != nil {
			return err
		}
	}
	switch {
	case lane.Branch != "":
		err = saveOnBranch(r, lane.Branch, id)
	case lane.Worktree.GitDir != "":
		err = os.WriteFile(detachedFile(lane.Worktree), []byte(id+"\n"), 0o666)
	}
	if err != nil {
		return err
	}
	lane.ID = id
	return nil
}

// newID makes a lane id, and first the clone's own if it has none.
func (s ids) newID() (string, error) {
	clone := s.config.Get(cloneIDKey)
	if clone == "" {
		clone = randomID()
		if err := s.repo.SetConfig(cloneIDKey, clone); err != nil {
			return "", err
		}
	}
	return clone + "-" + randomID(), nil
}

func randomID() string { return strings.ToLower(rand.Text()[:10]) }

func saveOnBranch(r *gitops.Repo, branch, id string) error {
	if err := r.SetConfig(gitops.BranchKey(branch, laneIDKey), id); err != nil {
		return err
	}
	if resets := resetsOf(r, branch); len(resets) > 0 {
		return r.SetConfig(gitops.BranchKey(branch, laneResetKey), resets[0].Name())
	}
	return nil
}
