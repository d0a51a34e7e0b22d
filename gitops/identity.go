package gitops

import (
	"crypto/rand"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// cloneIDKey starts every lane id that this clone gives out, so it can tell
// its own lanes that are gone from another clone's that it cannot see.
const cloneIDKey = "gm.clone-id"

func randomID() string { return strings.ToLower(rand.Text()[:10]) }

// SetConfig writes a key of the repository's own config. Config shows it after Refresh.
func (r *Repo) SetConfig(key, value string) error {
	return r.Git.Write("config", "--local", "--replace-all", "--", key, value)
}

// AssignLaneID gives a lane of this clone an ID for good, unless it has one: known, or else a new one.
func (r *Repo) AssignLaneID(lane *Lane, known string) error {
	inherited := lane.Branch != "" && lane.ID != "" && lane.ID == detachedID(lane.Worktree)
	if lane.ID != "" && !inherited && r.heir() == (heir{}) {
		return nil
	}
	unlock, err := r.Store.Lock("lane-id")
	if err != nil {
		return err
	}
	defer unlock()
	if err := r.payOut(); err != nil || lane.ID != "" && !inherited {
		return err
	}
	if inherited {
		err = r.storeLaneID(lane, lane.ID)
		if err == nil {
			_ = os.Remove(filepath.Join(lane.Worktree.GitDir, laneIDKey))
		}
		return err
	}
	// Another process may have been first.
	config, err := r.readConfig()
	if err != nil {
		return err
	}
	lane.ID = r.ownLaneID(config, lane)
	if lane.ID != "" {
		return nil
	}
	if known != "" {
		return r.storeLaneID(lane, known)
	}
	clone := config.Get(cloneIDKey)
	if clone == "" {
		clone = randomID()
		if err := r.SetConfig(cloneIDKey, clone); err != nil {
			return err
		}
	}
	return r.storeLaneID(lane, clone+"-"+randomID())
}

func (r *Repo) storeLaneID(lane *Lane, id string) (err error) {
	if lane.Branch != "" {
		err = r.SetConfig(branchKey(lane.Branch, laneIDKey), id)
		if resets := r.resetsOf(lane.Branch); err == nil && len(resets) > 0 {
			err = r.SetConfig(branchKey(lane.Branch, laneResetKey), resets[0].name())
		}
	} else if lane.Worktree.GitDir != "" {
		err = os.WriteFile(filepath.Join(lane.Worktree.GitDir, laneIDKey), []byte(id+"\n"), 0o666)
	}
	if err == nil {
		lane.ID = id
	}
	return err
}

func (r *Repo) storedLaneID(config Config, lane *Lane) string {
	switch heir := r.heir(); {
	case heir.id != "" && lane.Branch == heir.branch:
		return heir.id
	case heir.id != "" && lane.Branch == heir.from:
		return ""
	}
	return r.ownLaneID(config, lane)
}

func (r *Repo) ownLaneID(config Config, lane *Lane) string {
	if lane.Branch == "" {
		return detachedID(lane.Worktree)
	}
	if id := config.Get(branchKey(lane.Branch, laneIDKey)); id != "" && !config.isCopy(lane.Branch, id) && !r.wasReused(config, lane.Branch) {
		return id
	}
	if id := detachedID(lane.Worktree); id != "" && r.namedItsHead(lane.Worktree) {
		return id
	}
	return ""
}

func detachedID(w Worktree) string {
	if w.GitDir == "" {
		return ""
	}
	return firstLine(filepath.Join(w.GitDir, laneIDKey))
}

// namedItsHead reports whether a worktree came to its branch by giving a name to its detached HEAD.
func (r *Repo) namedItsHead(w Worktree) bool {
	moves := r.reflog(r.headRef(w))
	for i, move := range moves {
		if rest, ok := strings.CutPrefix(move.action, "checkout: moving from "); ok {
			// Git names a detached HEAD by its commit.
			return i+1 < len(moves) && moves[i+1].id == move.id && strings.HasPrefix(rest, string(move.id)+" to ") && r.wasMadeAt(w.Branch, move)
		}
	}
	return false
}

// headRef names a worktree's HEAD from any worktree.
func (r *Repo) headRef(w Worktree) string {
	if w.GitDir == r.CommonDir {
		return "main-worktree/HEAD"
	}
	return "worktrees/" + filepath.Base(w.GitDir) + "/HEAD"
}

func (r *Repo) wasMadeAt(branch string, move reflogEntry) bool {
	life := r.reflog(localPrefix + branch)
	return len(life) > 0 && life[len(life)-1].id == move.id && life[len(life)-1].action == "branch: Created from HEAD"
}

// isCopy reports whether a branch has its id from "git branch -c", which copies its config, while the original has it too.
func (c Config) isCopy(branch, id string) bool {
	if strings.Count(c.listing, "."+laneIDKey+"\n"+id+"\x00") < 2 {
		return false
	}
	// The copy's section follows the original's.
	before, _, _ := strings.Cut(c.listing, "."+laneIDKey+"\n"+id+"\x00")
	return !strings.HasSuffix(before, "\x00branch."+branch)
}

// IsOwnLaneID reports whether this clone gave out a lane id.
func (r *Repo) IsOwnLaneID(id string) bool {
	config, _ := r.Config()
	clone, _, _ := strings.Cut(id, "-")
	return clone != "" && clone == config.Get(cloneIDKey)
}

// IsShared reports whether other clones can see a lane: it is a pull request, or a remote has a branch of its name.
func (r *Repo) IsShared(lane *Lane) bool {
	if !strings.HasPrefix(lane.Ref, localPrefix) {
		return lane.Branch != ""
	}
	refs, _ := r.Refs()
	config, _ := r.Config()
	for _, remote := range config.Remotes() {
		if _, ok := findRef(refs, remotePrefix+remote+"/"+lane.Branch); ok {
			return true
		}
	}
	return false
}

// IsCheckedOut reports whether a worktree of this clone is on the lane with this id.
func (r *Repo) IsCheckedOut(id string) bool {
	config, _ := r.Config()
	worktrees, _ := r.Worktrees()
	return slices.ContainsFunc(worktrees, func(w Worktree) bool {
		return r.storedLaneID(config, &Lane{Branch: w.Branch, Worktree: w}) == id
	})
}

// IsDeletedLane reports whether this clone gave out a lane id that no branch or worktree has any longer.
func (r *Repo) IsDeletedLane(id string) bool {
	// The lane may be newer than this look at the config.
	config, err := r.readConfig()
	worktrees, unlisted := r.readWorktrees()
	if err != nil || unlisted != nil || !r.IsOwnLaneID(id) {
		return false
	}
	for key := range config.values {
		if branch, ok := strings.CutSuffix(key, "."+laneIDKey); ok && config.Get(key) == id && !r.wasReused(config, strings.TrimPrefix(branch, "branch.")) {
			return false
		}
	}
	return !slices.ContainsFunc(worktrees, func(w Worktree) bool { return detachedID(w) == id })
}
