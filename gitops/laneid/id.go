// Package laneid gives a lane an id that follows it through renames.
package laneid

import (
	"crypto/rand"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"gitgm/gitops"
)

// laneIDKey lives in the branch's section of git's config, which git
// renames with the branch and deletes with it.
const laneIDKey = "gm-id"

// cloneIDKey starts every lane id that this clone gives out, so it can tell
// its own lanes that are gone from another clone's that it cannot see.
const cloneIDKey = "gm.clone-id"

func randomID() string { return strings.ToLower(rand.Text()[:10]) }

// Assign gives a lane of this clone an ID for good, unless it has one: known, or else a new one.
func Assign(r *gitops.Repo, lane *gitops.Lane, known string) error {
	inherited := lane.Branch != "" && lane.ID != "" && lane.ID == DetachedID(lane.Worktree)
	if lane.ID != "" && !inherited && pendingTransfer(r) == (pendingID{}) {
		return nil
	}
	unlock, err := r.Store.Lock("lane-id")
	if err != nil {
		return err
	}
	defer unlock()
	if err := saveTransfer(r); err != nil || lane.ID != "" && !inherited {
		return err
	}
	if inherited {
		err = storeLaneID(r, lane, lane.ID)
		if err == nil {
			_ = os.Remove(filepath.Join(lane.Worktree.GitDir, laneIDKey))
		}
		return err
	}
	// Another process may have been first.
	config, err := r.ReadConfig()
	if err != nil {
		return err
	}
	lane.ID = ownLaneID(r, config, lane)
	if lane.ID != "" {
		return nil
	}
	if known != "" {
		return storeLaneID(r, lane, known)
	}
	clone := config.Get(cloneIDKey)
	if clone == "" {
		clone = randomID()
		if err := r.SetConfig(cloneIDKey, clone); err != nil {
			return err
		}
	}
	return storeLaneID(r, lane, clone+"-"+randomID())
}

func storeLaneID(r *gitops.Repo, lane *gitops.Lane, id string) (err error) {
	if lane.Branch != "" {
		err = r.SetConfig(gitops.BranchKey(lane.Branch, laneIDKey), id)
		if resets := resetsOf(r, lane.Branch); err == nil && len(resets) > 0 {
			err = r.SetConfig(gitops.BranchKey(lane.Branch, laneResetKey), resets[0].Name())
		}
	} else if lane.Worktree.GitDir != "" {
		err = os.WriteFile(filepath.Join(lane.Worktree.GitDir, laneIDKey), []byte(id+"\n"), 0o666)
	}
	if err == nil {
		lane.ID = id
	}
	return err
}

func Stored(r *gitops.Repo, config gitops.Config, lane *gitops.Lane) string {
	switch pending := pendingTransfer(r); {
	case pending.id != "" && lane.Branch == pending.branch:
		return pending.id
	case pending.id != "" && lane.Branch == pending.from:
		return ""
	}
	return ownLaneID(r, config, lane)
}

func ownLaneID(r *gitops.Repo, config gitops.Config, lane *gitops.Lane) string {
	if lane.Branch == "" {
		return DetachedID(lane.Worktree)
	}
	if id := config.Get(gitops.BranchKey(lane.Branch, laneIDKey)); id != "" && !isCopy(config, lane.Branch, id) && !wasReused(r, config, lane.Branch) {
		return id
	}
	if id := DetachedID(lane.Worktree); id != "" && namedItsHead(r, lane.Worktree) {
		return id
	}
	return ""
}

func DetachedID(w gitops.Worktree) string {
	if w.GitDir == "" {
		return ""
	}
	return gitops.FirstLine(filepath.Join(w.GitDir, laneIDKey))
}

// namedItsHead reports whether a worktree came to its branch by giving a name to its detached HEAD.
func namedItsHead(r *gitops.Repo, w gitops.Worktree) bool {
	moves := r.Reflog(headRef(r, w))
	for i, move := range moves {
		if rest, ok := strings.CutPrefix(move.Action, "checkout: moving from "); ok {
			// Git names a detached HEAD by its commit.
			return i+1 < len(moves) && moves[i+1].ID == move.ID && strings.HasPrefix(rest, string(move.ID)+" to ") && wasMadeAt(r, w.Branch, move)
		}
	}
	return false
}

// headRef names a worktree's HEAD from any worktree.
func headRef(r *gitops.Repo, w gitops.Worktree) string {
	if w.GitDir == r.CommonDir {
		return "main-worktree/HEAD"
	}
	return "worktrees/" + filepath.Base(w.GitDir) + "/HEAD"
}

func wasMadeAt(r *gitops.Repo, branch string, move gitops.ReflogEntry) bool {
	life := r.Reflog(gitops.LocalPrefix + branch)
	return len(life) > 0 && life[len(life)-1].ID == move.ID && life[len(life)-1].Action == "branch: Created from HEAD"
}

// isCopy reports whether a branch has its id from "git branch -c", which copies its config, while the original has it too.
func isCopy(c gitops.Config, branch, id string) bool {
	if strings.Count(c.Listing, "."+laneIDKey+"\n"+id+"\x00") < 2 {
		return false
	}
	// The copy's section follows the original's.
	before, _, _ := strings.Cut(c.Listing, "."+laneIDKey+"\n"+id+"\x00")
	return !strings.HasSuffix(before, "\x00branch."+branch)
}

// IsOwn reports whether this clone gave out a lane id.
func IsOwn(r *gitops.Repo, id string) bool {
	config := r.Config()
	clone, _, _ := strings.Cut(id, "-")
	return clone != "" && clone == config.Get(cloneIDKey)
}

// IsCheckedOut reports whether a worktree of this clone is on the lane with this id.
func IsCheckedOut(r *gitops.Repo, id string) bool {
	config := r.Config()
	worktrees, _ := r.Worktrees()
	return slices.ContainsFunc(worktrees, func(w gitops.Worktree) bool {
		return Stored(r, config, &gitops.Lane{Branch: w.Branch, Worktree: w}) == id
	})
}

// IsDeleted reports whether this clone gave out a lane id that no branch or worktree has any longer.
func IsDeleted(r *gitops.Repo, id string) bool {
	// The lane may be newer than this look at the config.
	config, err := r.ReadConfig()
	worktrees, unlisted := r.ReadWorktrees()
	if err != nil || unlisted != nil || !IsOwn(r, id) {
		return false
	}
	for key := range config.Values {
		if branch, ok := strings.CutSuffix(key, "."+laneIDKey); ok && config.Get(key) == id && !wasReused(r, config, strings.TrimPrefix(branch, "branch.")) {
			return false
		}
	}
	return !slices.ContainsFunc(worktrees, func(w gitops.Worktree) bool { return DetachedID(w) == id })
}
