package gitops

import (
	"crypto/rand"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// cloneIDKey starts every lane id that this clone gives out, so it can tell
// its own lanes that are gone from another clone's that it cannot see.
const cloneIDKey = "gm.clone-id"

func randomID() string { return strings.ToLower(rand.Text()[:10]) }

// SetConfig writes a key of the repository's own config. Config shows it after Refresh.
func (r *Repo) SetConfig(key, value string) (err error) {
	// Git does not wait for another writer of the config.
	for range 20 {
		if _, err = r.git("config", "--local", "--replace-all", "--", key, value); err == nil || !strings.Contains(err.Error(), "File exists") {
			break
		}
		time.Sleep(50 * time.Millisecond)
	}
	return err
}

// AssignLaneID gives a lane of this clone an ID, unless it has one: known, or else a new one.
func (r *Repo) AssignLaneID(lane *Lane, known string) error {
	if lane.ID != "" {
		return nil
	}
	unlock, err := r.Lock("lane-id")
	if err != nil {
		return err
	}
	defer unlock()
	// Another process may have been first.
	config, err := r.readConfig()
	if err != nil {
		return err
	}
	if lane.ID = storedLaneID(config, lane); lane.ID != "" {
		return nil
	}
	if known == "" {
		clone := config.Get(cloneIDKey)
		if clone == "" {
			clone = randomID()
			if err := r.SetConfig(cloneIDKey, clone); err != nil {
				return err
			}
		}
		known = clone + "-" + randomID()
	}
	if lane.Branch != "" {
		err = r.SetConfig(branchKey(lane.Branch, laneIDKey), known)
	} else if lane.Worktree.GitDir != "" {
		err = os.WriteFile(filepath.Join(lane.Worktree.GitDir, laneIDKey), []byte(known+"\n"), 0o666)
	}
	if err == nil {
		lane.ID = known
	}
	return err
}

func storedLaneID(config Config, lane *Lane) string {
	switch {
	case lane.Branch != "":
		id := config.Get(branchKey(lane.Branch, laneIDKey))
		if id != "" && config.isCopy(lane.Branch, id) {
			return ""
		}
		return id
	case lane.Worktree.GitDir != "":
		return firstLine(filepath.Join(lane.Worktree.GitDir, laneIDKey))
	}
	return ""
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

// HoldsLane reports whether the lane with this id is still in this clone: checked out, or a branch with commits made on it.
func (r *Repo) HoldsLane(id string) bool {
	config, _ := r.Config()
	worktrees, _ := r.Worktrees()
	refs, _ := r.Refs()
	return slices.ContainsFunc(worktrees, func(w Worktree) bool {
		return storedLaneID(config, &Lane{Branch: w.Branch, Worktree: w}) == id
	}) || slices.ContainsFunc(refs, func(ref Ref) bool {
		branch, local := strings.CutPrefix(ref.Name, localPrefix)
		return local && config.Get(branchKey(branch, laneIDKey)) == id && len(r.commitsMadeOn(ref.Name, ref.ID)) > 0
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
	return !strings.Contains(config.digest("branch"), "."+laneIDKey+"\n"+id+"\x00") &&
		!slices.ContainsFunc(worktrees, func(w Worktree) bool { return storedLaneID(config, &Lane{Worktree: w}) == id })
}
