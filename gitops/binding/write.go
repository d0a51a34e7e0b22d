package binding

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"gitgm/gitops"
	"gitgm/gitops/laneid"
	"gitgm/gitops/store"
)

// Write binds a lane's branch and worktree to a run, in place of the lane that had the label before.
// It sets the binding's Branch. The caller keeps other runs from the label.
func Write(r *gitops.Repo, lane *gitops.Lane, b RunBinding) error {
	// Ids and marks alone bind nothing, so a kill before the binding's own write changes nothing.
	if lane.ID == "" {
		if err := laneid.Assign(r, lane, ""); err != nil {
			return err
		}
	}
	id, err := identifyWorktree(lane.Worktree.GitDir)
	if err != nil {
		return err
	}
	// An agent may have deleted the branch, and so its mark, since the Repo read the config.
	config, err := r.ReadConfig()
	if err != nil {
		return err
	}
	if key := gitops.BranchKey(lane.Branch, branchKey); config.Get(key) != b.name() {
		if err := r.SetConfig(key, b.name()); err != nil {
			return err
		}
	}
	b.Branch = lane.Branch
	content, err := json.Marshal(record{Version: version, RunBinding: b, LaneID: lane.ID, WorktreeID: id})
	if err != nil {
		return err
	}
	file := b.file(r.CommonDir)
	if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil {
		return err
	}
	if err := (store.File{Path: file, Sync: true, Locked: true}).Write(content); err != nil {
		return err
	}
	return removeOld(r, config, lane)
}

// identifyWorktree returns a worktree's id, and gives it one if it has none.
func identifyWorktree(gitDir string) (string, error) {
	if gitDir == "" {
		return "", errors.New("a lane needs a worktree to be part of a run")
	}
	if id := worktreeID(gitDir); id != "" {
		return id, nil
	}
	id := rand.Text()
	file := store.File{Path: filepath.Join(gitDir, worktreeIDFile), Sync: true, Locked: true}
	return id, file.Write([]byte(id + "\n"))
}

// Remove deletes the binding of a lane that is gone. One that is left behind binds nothing, and only takes room.
func Remove(r *gitops.Repo, into, label string) error {
	return removeFile(RunBinding{Into: into, Label: label}.file(r.CommonDir))
}

func removeFile(file string) error {
	if err := os.Remove(file); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
