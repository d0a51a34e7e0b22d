package drop

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"gitgm/gates/saving"
	"gitgm/gates/step"
	"gitgm/gitops"
	"gitgm/gitops/reflog"
	"gitgm/gitops/save"
	"gitgm/gitops/uncommitted"
)

// snapshot puts all that a lane holds under refs.
func (d *dropper) snapshot(r *removal, held holdings) error {
	if d.opts.DryRun {
		return nil
	}
	// A killed call may have removed the worktree already, and only its record knows where the files went.
	if earlier, found := d.unfinished[r.Lane]; found && r.worktree.Path == "" && earlier.Tip == r.Tip && earlier.Snapshot != "" {
		r.Dropped = earlier.Dropped
		return nil
	}
	files, err := d.snapshotFiles(r, held.files)
	if err != nil {
		return fmt.Errorf("cannot keep its files in a snapshot: %w", err)
	}
	commits, err := d.looseCommits(r, held.commits)
	if err != nil {
		return err
	}
	refs := slices.Clone(files)
	for _, commit := range commits {
		// The files' snapshot stands on that one.
		if len(files) > 0 && commit == r.worktree.Head {
			continue
		}
		ref, err := save.Snapshot(d.repo, save.SnapshotRequest{Head: commit, Label: r.Lane})
		if err != nil {
			return fmt.Errorf("cannot keep the commit %s in a snapshot: %w", commit.Short(), err)
		}
		refs = append(refs, ref)
	}
	for _, ref := range refs {
		if r.Snapshot == "" {
			r.Snapshot = ref.Name
		} else if ref.Name != r.Snapshot {
			r.More = append(r.More, ref.Name)
		}
	}
	if operation := r.worktree.Operation; operation != "" && len(files) > 0 {
		r.notice("git %s was half done in %s: its snapshot has the files as they were, and the way back leads to the branch alone", operation, r.Lane)
		files = nil
	}
	r.Restore = d.restoreStep(r, files)
	saving.KeepWayBack(d.repo, r.Snapshot, saving.WayBack{Lane: r.Lane, Branch: r.lane.Branch, Worktree: r.Worktree, Restore: r.Restore.String()})
	return nil
}

// snapshotFiles returns a ref with the files as they are on disk, and a second with the index if anything is staged.
func (d *dropper) snapshotFiles(r *removal, files []uncommitted.Entry) ([]gitops.Ref, error) {
	if len(files) == 0 {
		return nil, nil
	}
	there, err := gitops.Open(d.ctx, gitops.OpenOptions{Dir: r.Worktree})
	if err != nil {
		return nil, err
	}
	defer there.Close()
	return save.SnapshotWithIndex(there, r.Lane, "Keep what no commit of "+r.Lane+" holds", files)
}

// looseCommits lists the lane's last commit, and then the newest of those that no ref will hold once the lane is gone.
func (d *dropper) looseCommits(r *removal, ofWorktree []gitops.OID) ([]gitops.OID, error) {
	undone, err := d.undoneCommits(r)
	if err != nil {
		return nil, err
	}
	// Other lanes may go in the same call, so only the base is relied on.
	candidates := slices.Concat([]gitops.OID{r.Head, r.Tip, r.worktree.Head, r.RemoteTip}, ofWorktree, undone)
	newest, err := d.repo.Independent(append([]gitops.OID{d.base.ID}, candidates...)...)
	if err != nil {
		return nil, err
	}
	loose := slices.DeleteFunc(newest, func(commit gitops.OID) bool { return commit == d.base.ID || commit == r.Head })
	if r.Head == "" {
		return loose, nil
	}
	return append([]gitops.OID{r.Head}, loose...), nil
}

// undoneCommits lists what was committed on the branch and then reset away. What an amend or a rebase replaced is not among it.
func (d *dropper) undoneCommits(r *removal) ([]gitops.OID, error) {
	if r.Branch == "" {
		return nil, nil
	}
	made, err := d.repo.CommitsByID(slices.Sorted(maps.Keys(reflog.CommitsMadeOn(d.repo, gitops.LocalPrefix+r.Branch))))
	if err != nil || len(made) == 0 {
		return nil, err
	}
	current, err := d.repo.Commits([]gitops.OID{r.Tip}, []gitops.OID{d.base.ID})
	if err != nil {
		return nil, err
	}
	var undone []gitops.OID
	for _, commit := range made {
		if !slices.ContainsFunc(current, func(c gitops.Commit) bool { return c.Likeness() == commit.Likeness() }) {
			undone = append(undone, commit.ID)
		}
	}
	return undone, nil
}

// restoreStep makes the branch and the worktree again. Files come back uncommitted, so that no push publishes an ignored one.
func (d *dropper) restoreStep(r *removal, files []gitops.Ref) step.Step {
	head := cmp.Or(r.Tip, r.Head).Short()
	branch := r.Branch
	if r.lane.IsRemote() {
		branch = r.lane.Branch
	}
	var restore step.Step
	switch {
	case head == "" && len(files) > 0:
		return step.Git("worktree", "add", "--detach", "--", r.Worktree, files[0].Name)
	case head == "":
		return restore
	case r.Worktree == "":
		return step.Git("branch", "--", cmp.Or(branch, "saved/"+head), head)
	case branch == "":
		restore = step.Git("worktree", "add", "--detach", "--", r.Worktree, head)
	default:
		restore = step.Git("worktree", "add", "-b", branch, "--", r.Worktree, head)
	}
	for i, ref := range files {
		place := []string{"--worktree", "--staged"}[i]
		restore = restore.Then(step.Git("restore", place, "--source", ref.Name, ".").In(r.Worktree))
	}
	return restore
}
