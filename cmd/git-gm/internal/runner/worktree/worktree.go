// Package worktree moves a run's worktrees to other commits, and first snapshots every file that git would destroy.
package worktree

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"gitgm/gates/phrase"
	"gitgm/gates/saving"
	"gitgm/gitops"
	"gitgm/gitops/checkout"
	"gitgm/gitops/save"
	"gitgm/gitops/uncommitted"
)

// Notifier tells the user where files were kept.
type Notifier interface {
	Notice(format string, args ...any)
}

// Guard moves one lane's worktree.
type Guard struct {
	// Repo must have been opened in that worktree.
	Repo *gitops.Repo
	Lane *gitops.Lane
	User Notifier
}

// force says what a move does to the files that no commit holds.
type force int

const (
	resetKeep     force = iota // it only overwrites those that the commit has too
	resetHard                  // it also undoes changes to tracked files
	resetAndClean              // it also deletes untracked files
)

// MoveTo moves the lane's branch and files to a commit, and takes its uncommitted work along.
// It fails if that work is in the way. What a setup or verify command left is not.
func (g Guard) MoveTo(commit gitops.OID) error {
	if len(g.Lane.Uncommitted) == 0 && g.Lane.Problem == nil {
		return g.ResetTo(commit)
	}
	if err := g.snapshotAtRisk(commit, resetKeep); err != nil {
		return err
	}
	return checkout.ResetKeep(g.Repo, g.Lane.Worktree, commit)
}

// ResetTo is MoveTo that also undoes changes to tracked files. Only another repository can be in its way.
func (g Guard) ResetTo(commit gitops.OID) error {
	if err := g.snapshotAtRisk(commit, resetHard); err != nil {
		return err
	}
	return checkout.ResetHard(g.Repo, g.Lane.Worktree, commit)
}

// ClearFor makes way for a merge whose result will be a tree: git would refuse to overwrite what a setup or verify command left,
// and overwrite ignored files without a word. It also undoes changes to tracked files.
func (g Guard) ClearFor(tree gitops.OID) error {
	if err := g.snapshotAtRisk(tree, resetHard); err != nil {
		return err
	}
	if err := checkout.ResetHard(g.Repo, g.Lane.Worktree, g.Lane.Head); err != nil {
		return err
	}
	changes, err := g.Repo.Diff(g.Lane.Head, tree)
	if err != nil {
		return err
	}
	for _, change := range changes {
		file := filepath.Join(g.Lane.Worktree.Path, change.Path)
		info, err := os.Lstat(file)
		isUntrackedFile := err == nil && !info.IsDir() && !change.Old.Exists()
		if !isUntrackedFile || g.isBehindLink(change.Path) {
			continue
		}
		if err := os.Remove(file); err != nil {
			return err
		}
	}
	return nil
}

// isBehindLink reports whether a folder above a path is a link, so that the file there is another path's.
func (g Guard) isBehindLink(name string) bool {
	for dir := filepath.Dir(name); dir != "."; dir = filepath.Dir(dir) {
		info, err := os.Lstat(filepath.Join(g.Lane.Worktree.Path, dir))
		if err != nil || !info.IsDir() {
			return true
		}
	}
	return false
}

// SwitchTo checks a branch out, and takes the uncommitted work along if that fits there.
func (g Guard) SwitchTo(branch string) error {
	if err := checkout.Switch(g.Repo, g.Lane.Worktree, branch); err == nil {
		return nil
	}
	tip, err := g.Repo.BranchTip(branch)
	if err != nil {
		return err
	}
	if err := g.snapshotAtRisk(tip, resetHard); err != nil {
		return err
	}
	return checkout.ForceSwitch(g.Repo, g.Lane.Worktree, branch)
}

// Snapshot puts files of the worktree in a snapshot, and tells the user where.
func (g Guard) Snapshot(files []uncommitted.Entry) error {
	if len(files) == 0 {
		return nil
	}
	names := phrase.Some(uncommitted.Names(files))
	refs, err := save.SnapshotEntries(g.Repo, g.Lane.Name, "Keep what no commit of "+g.Lane.Name+" holds", files)
	if err != nil {
		return fmt.Errorf("cannot keep %s in a snapshot: %w", names, err)
	}
	for _, ref := range refs {
		g.User.Notice("no commit of %s holds %s: kept in %s, in this clone only", g.Lane.Name, names, ref.Name)
	}
	return nil
}

// AtRiskFromClean lists the files that a reset to a commit and a "git clean" would destroy. It fails on what no snapshot can hold.
func (g Guard) AtRiskFromClean(commit gitops.OID) ([]uncommitted.Entry, error) {
	return g.atRisk(commit, resetAndClean)
}

func (g Guard) snapshotAtRisk(commit gitops.OID, how force) error {
	files, err := g.atRisk(commit, how)
	if err != nil {
		return err
	}
	return g.Snapshot(files)
}

func (g Guard) atRisk(commit gitops.OID, how force) ([]uncommitted.Entry, error) {
	entries, err := saving.FilesOf(g.Repo, g.Lane.Worktree).All()
	if err != nil {
		return nil, err
	}
	changed, err := g.Repo.Diff(g.Lane.Head, commit)
	if err != nil {
		return nil, err
	}
	// With other ignore rules, what is ignored now may be cleaned away.
	ignoreRulesChange := slices.ContainsFunc(append(gitops.Paths(changed), uncommitted.Names(entries)...), isIgnoreFile)
	var files []uncommitted.Entry
	for _, entry := range entries {
		isOverwritten, err := checkout.Displaces(g.Repo, commit, entry.Path)
		if err != nil {
			return nil, err
		}
		isCleaned := how == resetAndClean && (entry.Kind == uncommitted.NewFile || ignoreRulesChange)
		switch {
		case !entry.FitsSnapshot():
			if isOverwritten {
				return nil, fmt.Errorf("%s is in the way in %s, and no commit holds it: move it away", entry.Path, g.Lane.Worktree.Path)
			}
		case entry.Kind == uncommitted.ChangedFile:
			if how != resetKeep {
				files = append(files, entry)
			}
		case isOverwritten || isCleaned:
			files = append(files, entry)
		}
	}
	return files, nil
}

func isIgnoreFile(path string) bool { return filepath.Base(path) == ".gitignore" }
