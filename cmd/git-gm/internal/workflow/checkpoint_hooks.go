package workflow

import (
	"slices"

	"gitgm/gates/saving"
	"gitgm/gitops"
	"gitgm/gitops/hooks"
	"gitgm/gitops/save"
	"gitgm/gitops/uncommitted"
)

// backup is a snapshot from before the hooks, which may stash, reset or clean any file, and then fail or be killed.
type backup struct {
	SnapshotRef
	work []gitops.Uncommitted
}

// commitWithHooks commits the chosen work, and keeps whatever the hooks destroy, chosen or not.
func (s *Saved) commitWithHooks(c *choice, message string, snapshot func() (SnapshotRef, error)) error {
	repo := c.project.Repo()
	ofWork := backup{work: c.taken()}
	ofRest := backup{work: worthKeeping(c.rest)}
	// A backup that cannot be taken must not stop the commit, which saves more.
	hasHooks := hooks.MayRun(repo)
	if hasHooks {
		ofWork.SnapshotRef, _ = snapshot()
	}
	if hasHooks && len(ofRest.work) > 0 {
		ofRest.SnapshotRef, _ = snapshotWork(c.project, c.lane, ofRest.work, "Files that a checkpoint left out\n")
	}
	made, err := save.Commit(repo, save.CommitRequest{Files: ofWork.work, Message: message, Env: checkpointEnv, Unwanted: c.unwanted})
	if err != nil {
		s.dropBackups(c, nil, ofRest)
		return err
	}
	s.Files = gitops.Paths(made)
	s.dropBackups(c, made, ofWork, ofRest)
	return nil
}

func worthKeeping(rest []saving.Work) []gitops.Uncommitted {
	var kept []gitops.Uncommitted
	for _, w := range rest {
		if w.FitsSnapshot() {
			kept = append(kept, w.Uncommitted)
		}
	}
	return kept
}

// dropBackups drops each backup whose changes are all committed or still in the worktree, and reports the others.
func (s *Saved) dropBackups(c *choice, made []gitops.Change, backups ...backup) {
	backups = slices.DeleteFunc(backups, func(p backup) bool { return p.Ref == "" })
	if len(backups) == 0 {
		return
	}
	var kept []gitops.Uncommitted
	for _, p := range backups {
		kept = append(kept, p.work...)
	}
	lost := lostFiles(c, kept, made)
	for _, p := range backups {
		files := slices.DeleteFunc(gitops.UncommittedPaths(p.work), func(file string) bool { return !lost[file] })
		if len(files) > 0 {
			p.Restore = saving.RestoreCommand(c.project.Alone(c.lane), p.Ref, files)
			s.Rescued = append(s.Rescued, p.SnapshotRef)
		} else {
			_ = save.DropSnapshot(c.project.Repo(), p.Ref) // if it stays it is only clutter
		}
	}
}

// lostFiles finds the kept files whose changes are gone from the worktree, and not in the commit.
// One that has merely changed may have been formatted, or edited by another agent.
func lostFiles(c *choice, kept []gitops.Uncommitted, made []gitops.Change) map[string]bool {
	lost := map[string]bool{}
	for _, change := range c.lane.SinceHead() {
		lost[change.Path] = change.New.Exists()
	}
	isKept := map[string]bool{}
	for _, p := range kept {
		isKept[p.Path] = true
	}
	wasUnstaged := map[string]bool{}
	for _, w := range c.rest {
		wasUnstaged[w.Path] = w.State == gitops.Unstaged
	}
	// If a read fails, more is kept. The index does not count: the next "git add" would drop what only it holds.
	repo := c.project.Repo()
	changed, _ := uncommitted.Status(repo, c.lane.Worktree)
	changed = slices.DeleteFunc(changed, func(p gitops.Uncommitted) bool {
		return !isKept[p.Path] || wasUnstaged[p.Path] && p.State == gitops.Staged
	})
	onDisk, _ := uncommitted.Read(repo, c.lane.Worktree, changed)
	for _, change := range onDisk {
		if change.New.Exists() {
			lost[change.Path] = false
		}
	}
	for _, change := range made {
		lost[change.Path] = false
	}
	return lost
}
