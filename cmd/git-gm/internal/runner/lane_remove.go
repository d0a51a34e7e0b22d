package runner

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"gitgm/cmd/git-gm/internal/workflow"
	"gitgm/gates"
	"gitgm/gates/saving"
	"gitgm/gitops"
	"gitgm/gitops/binding"
	"gitgm/gitops/checkout"
	"gitgm/gitops/lane"
	"gitgm/gitops/reflog"
	"gitgm/gitops/remotes"
	"gitgm/gitops/save"
	"gitgm/gitops/uncommitted"
)

// maxLeftoverBytes is how much a snapshot takes so that a worktree can go. More would weigh on the repository for good.
const maxLeftoverBytes = 50 << 20

// removeFinished removes the lane of merged work, after a snapshot of its ignored and left-out files, and reports whether it did.
// Declared are the files that the work was to make.
func (l *runLane) removeFinished(declared []string) bool {
	removed, err := l.remove(func() error { return l.snapshotLeftovers(declared) })
	if err != nil {
		l.run.progress.Notice("the worktree %s is left in place: %v", l.Worktree.Path, err)
	}
	return removed
}

// removeIfUnused removes the lane of an unfinished item if it holds nothing at all, and reports whether it did.
// Any files stay where the next agent will find them.
func (l *runLane) removeIfUnused(declared []string) bool {
	checkFiles := func() error { return workflow.CheckRemovable(l.run.repo, l.Worktree, declared...) }
	removed, _ := l.remove(checkFiles) // why it stays needs no notice: the item's outcome names the lane
	return removed
}

// remove removes the lane if the integration branch holds all its commits, and secureFiles passes.
func (l *runLane) remove(secureFiles func() error) (removed bool, err error) {
	r := l.run
	isMerged, _ := r.repo.IsAncestor(gitops.OID(l.Ref), gitops.OID(gitops.LocalPrefix+r.opts.Into)) // in doubt it stays
	if !isMerged || l.Worktree.Path == r.checkout {
		return false, nil
	}
	if r.opts.Push {
		if err := l.replaceOnRemote(); err != nil {
			return false, err
		}
	}
	if l.Worktree.Path != "" {
		errCommits := l.snapshotDetachedCommits()
		errFiles := secureFiles()
		if err := errors.Join(errCommits, errFiles); err != nil {
			return false, err
		}
	}
	// Git fails on a worktree that another git is making or removing.
	unlock, err := workflow.LockClaims(r.repo)
	if err != nil {
		return false, err
	}
	defer unlock()
	if err := checkout.RemoveLane(r.repo, l.Lane); err != nil {
		return false, err
	}
	_ = binding.Remove(r.repo, r.opts.Into, labelOf(r.planName, l.label)) // one that stays binds nothing
	return true, nil
}

// replaceOnRemote pushes the integration branch, which holds the lane's work, and then deletes the remote's copy of the lane.
func (l *runLane) replaceOnRemote() error {
	in := l.run.integration
	in.pushing.Lock()
	defer in.pushing.Unlock()
	return l.run.withProject(l.run.checkout, func(p *gates.Project) error {
		current, err := lane.OfBranch(p.Repo(), l.Branch)
		if err != nil {
			return err
		}
		if current == nil {
			return nil
		}
		if pushed := in.push(p); pushed {
			l.deleteFromRemote(p, current)
		}
		return nil
	})
}

// deleteFromRemote deletes the remote's copy of the lane, unless someone else has pushed to it.
func (l *runLane) deleteFromRemote(p *gates.Project, current *gitops.Lane) {
	repo := p.Repo()
	to, err := remotes.DestinationOf(repo, current)
	if err != nil || to.ID == "" || p.Inputs().IsLongLived(l.Branch) {
		return
	}
	isOurs, _ := repo.IsAncestor(to.ID, gitops.OID(current.Ref)) // in doubt it stays
	if !isOurs {
		return
	}
	if err := remotes.DeleteBranch(repo, to); err != nil {
		l.run.progress.Notice("%s is left on %s: %v", l.Branch, to.RemoteName(), err)
	}
}

// snapshotDetachedCommits gives a ref to the commits that an agent made on a detached HEAD, and left there.
func (l *runLane) snapshotDetachedCommits() error {
	left, err := reflog.LeftCommits(l.run.repo, l.Worktree)
	if err != nil || len(left) == 0 {
		return err
	}
	return l.run.withProject(l.Worktree.Path, func(p *gates.Project) error {
		for _, commit := range left {
			ref, err := save.Snapshot(p.Repo(), save.SnapshotRequest{Head: commit, Label: l.Name})
			if err != nil {
				return fmt.Errorf("cannot keep the commit %s in a snapshot: %w", commit.Short(), err)
			}
			l.run.progress.Notice("the commit %s was left on no branch: kept in %s, in this clone only", commit.Short(), ref.Name)
		}
		return nil
	})
}

// snapshotLeftovers snapshots the worktree's ignored and left-out files. It fails if the worktree holds more than that.
func (l *runLane) snapshotLeftovers(declared []string) error {
	files := saving.FilesOf(l.run.repo, l.Worktree)
	leftovers, err := files.All(declared...)
	if err != nil || len(leftovers) == 0 {
		return err
	}
	var size int64
	for _, entry := range leftovers {
		if info, err := os.Lstat(filepath.Join(l.Worktree.Path, entry.Path)); err == nil {
			size += info.Size()
		}
		isPlain := entry.Kind != uncommitted.ChangedFile && entry.FitsSnapshot()
		// A secret is safer on disk than under a ref, which "git push --mirror" would publish.
		if !isPlain || size > maxLeftoverBytes || files.HoldsSecret(entry.Path) {
			return &workflow.OnlyCopyError{Files: leftovers}
		}
	}
	return l.run.withProject(l.Worktree.Path, func(p *gates.Project) error { return l.run.guard(p, l.Lane).Snapshot(leftovers) })
}
