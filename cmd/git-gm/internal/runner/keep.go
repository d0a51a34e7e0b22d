package runner

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"gitgm/cmd/git-gm/internal/workflow"
	"gitgm/gates"
	"gitgm/gates/phrase"
	"gitgm/gates/saving"
	"gitgm/gitops"
	"gitgm/gitops/checkout"
	"gitgm/gitops/reflog"
	"gitgm/gitops/save"
	"gitgm/gitops/uncommitted"
)

// maxKeptBytes is how much a snapshot takes so that a worktree can go. More would weigh on the repository for good.
const maxKeptBytes = 50 << 20

// keepFiles puts files of the repo's own worktree in a snapshot, and says where.
func (r *run) keepFiles(repo *gitops.Repo, lane *gitops.Lane, files []uncommitted.Entry) error {
	if len(files) == 0 {
		return nil
	}
	names := phrase.Some(uncommitted.Names(files))
	refs, err := save.SnapshotEntries(repo, lane.Name, "Keep what no commit of "+lane.Name+" holds", files)
	if err != nil {
		return fmt.Errorf("cannot keep %s in a snapshot: %w", names, err)
	}
	for _, ref := range refs {
		r.notice("no commit of %s holds %s: kept in %s, in this clone only", lane.Name, names, ref.Name)
	}
	return nil
}

// keepLeftCommits gives a ref to the commits that an agent made on a detached HEAD, and left there.
func (r *run) keepLeftCommits(lane *gitops.Lane) error {
	left, err := reflog.LeftCommits(r.repo, lane.Worktree)
	if err != nil || len(left) == 0 {
		return err
	}
	return r.look(lane.Worktree.Path, func(p *gates.Project) error {
		for _, commit := range left {
			ref, err := save.Snapshot(p.Repo(), save.SnapshotRequest{Head: commit, Label: lane.Name})
			if err != nil {
				return fmt.Errorf("cannot keep the commit %s in a snapshot: %w", commit.Short(), err)
			}
			r.notice("the commit %s was left on no branch: kept in %s, in this clone only", commit.Short(), ref.Name)
		}
		return nil
	})
}

// reset says what a move of a worktree does to the files that no commit holds.
type reset int

const (
	keepingChanges    reset = iota // it only overwrites what the commit has too
	discardingChanges              // it also undoes changes to tracked files
	cleaning                       // it also deletes untracked files
)

// keepBefore keeps all that a move of the repo's own worktree to a commit would destroy, or fails.
func (r *run) keepBefore(repo *gitops.Repo, lane *gitops.Lane, to gitops.OID, how reset) error {
	endangered, err := endangeredBy(repo, lane, to, how)
	if err != nil {
		return err
	}
	return r.keepFiles(repo, lane, endangered)
}

// endangeredBy lists the files that a move would destroy. It fails on what no snapshot can hold.
func endangeredBy(repo *gitops.Repo, lane *gitops.Lane, to gitops.OID, how reset) ([]uncommitted.Entry, error) {
	held, err := saving.FilesOf(repo, lane.Worktree).All()
	if err != nil {
		return nil, err
	}
	// With other ignore rules, what is ignored now may be cleaned away.
	changed, err := repo.Diff(lane.Head, to)
	if err != nil {
		return nil, err
	}
	rulesChange := slices.ContainsFunc(append(gitops.Paths(changed), uncommitted.Names(held)...), isIgnoreFile)
	var endangered []uncommitted.Entry
	for _, loose := range held {
		displaced, err := checkout.Displaces(repo, to, loose.Path)
		switch {
		case err != nil:
			return nil, err
		case !loose.FitsSnapshot():
			if displaced {
				return nil, fmt.Errorf("%s is in the way in %s, and no commit holds it: move it away", loose.Path, lane.Worktree.Path)
			}
		case loose.Kind == uncommitted.ChangedFile:
			if how != keepingChanges {
				endangered = append(endangered, loose)
			}
		case displaced, how == cleaning && (loose.Kind == uncommitted.NewFile || rulesChange):
			endangered = append(endangered, loose)
		}
	}
	return endangered, nil
}

func isIgnoreFile(path string) bool { return filepath.Base(path) == ".gitignore" }

// moveLane moves a lane's branch and files to a commit. Only uncommitted work can be in the way, and not what a command left.
func (r *run) moveLane(repo *gitops.Repo, lane *gitops.Lane, to gitops.OID) error {
	if len(lane.Uncommitted) == 0 && lane.Problem == nil {
		return r.resetLane(repo, lane, to)
	}
	if err := r.keepBefore(repo, lane, to, keepingChanges); err != nil {
		return err
	}
	return checkout.ResetKeep(repo, lane.Worktree, to)
}

// resetLane is moveLane that nothing but another repository can be in the way of.
func (r *run) resetLane(repo *gitops.Repo, lane *gitops.Lane, to gitops.OID) error {
	if err := r.keepBefore(repo, lane, to, discardingChanges); err != nil {
		return err
	}
	return checkout.ResetHard(repo, lane.Worktree, to)
}

// keepLeftovers makes the worktree of finished work fit to remove, by a snapshot of its ignored and left-out files. It fails if it holds more than that.
// Named are the files that the work was to make.
func (r *run) keepLeftovers(lane *gitops.Lane, named []string) error {
	files := saving.FilesOf(r.repo, lane.Worktree)
	held, err := files.All(named...)
	if err != nil || len(held) == 0 {
		return err
	}
	var size int64
	for _, loose := range held {
		if info, err := os.Lstat(filepath.Join(lane.Worktree.Path, loose.Path)); err == nil {
			size += info.Size()
		}
		isPlain := loose.Kind != uncommitted.ChangedFile && loose.FitsSnapshot()
		// A secret is safer on disk than under a ref, which "git push --mirror" would publish.
		if !isPlain || size > maxKeptBytes || files.HoldsSecret(loose.Path) {
			return &workflow.OnlyCopyError{Held: held}
		}
	}
	return r.look(lane.Worktree.Path, func(p *gates.Project) error { return r.keepFiles(p.Repo(), lane, held) })
}

// noteOverwritten names the ignored files of the user's checkout that a merge of the run's work would replace: git does that without a word.
func (r *run) noteOverwritten(repo *gitops.Repo, head, merged gitops.OID) {
	changes, _ := repo.Diff(head, merged) // the merge would report it
	var added []string
	for _, change := range changes {
		if _, err := os.Lstat(filepath.Join(repo.Root, change.Path)); err == nil && !change.Old.Exists() {
			added = append(added, change.Path)
		}
	}
	if len(added) == 0 {
		return
	}
	if ignored, _ := uncommitted.Ignored(repo, added); len(ignored) > 0 {
		r.notice("merging %s would overwrite %s, which git ignores in this checkout: move that away first", r.Into, phrase.Some(ignored))
	}
}
