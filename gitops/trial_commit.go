package gitops

import (
	"fmt"
	"time"

	"gitgm/gitops/internal/git"
)

// NewTrialCommit stores a commit that is to be tested and never published. Unlike [Repo.NewCommit]
// it needs no identity and is not signed. Unlike a scratch commit it can be checked out.
func (r *Repo) NewTrialCommit(tree OID, parents ...OID) (OID, error) {
	return r.Objects.NewBatch().writeTrialCommit(tree, parents...)
}

// NewTrialCommitOf stores a trial commit of a lane as it is now, with its uncommitted changes.
func (r *Repo) NewTrialCommitOf(lane *Lane) (OID, error) {
	if len(lane.SinceHead()) == 0 && lane.Head != "" {
		return lane.Head, nil
	}
	batch := r.Objects.NewBatch()
	var changes []Change
	for _, change := range lane.SinceHead() {
		stored, err := batch.addUncommitted(change.Path, change.New.ID)
		if err != nil {
			return "", err
		}
		change.New.ID = stored
		changes = append(changes, change)
	}
	tree, err := r.Objects.EditTree(lane.Head, changes, batch.Add)
	if err != nil {
		return "", err
	}
	return batch.writeTrialCommit(r.Objects.OrEmptyTree(tree), lane.Head, lane.Worktree.Incoming)
}

// addUncommitted stores content that is held in memory or still on disk, and returns the name that git has for it.
func (b *ObjectBatch) addUncommitted(path string, id OID) (OID, error) {
	if content, isHeld := b.objects.Held(id); isHeld {
		return b.Add("blob", content)
	}
	file, isOnDisk := b.objects.unread.Load(id)
	if !isOnDisk {
		return id, nil
	}
	stored, err := b.objects.git.Output(git.Command{Dir: file.(diskFile).worktree, Args: []string{"-c", "core.safecrlf=false", "hash-object", "-w", "--", path}})
	return OID(stored), err
}

// writeTrialCommit adds the commit, and writes the batch. An empty parent is left out.
func (b *ObjectBatch) writeTrialCommit(tree OID, parents ...OID) (OID, error) {
	commit := fmt.Appendf(nil, "tree %s\n", tree)
	for _, parent := range parents {
		if parent != "" {
			commit = fmt.Appendf(commit, "parent %s\n", parent)
		}
	}
	commit = fmt.Appendf(commit, "author git gm <> %d +0000\ncommitter git gm <> %[1]d +0000\n\ntrial\n", time.Now().Unix())
	id, err := b.Add("commit", commit)
	if err != nil {
		return "", err
	}
	return id, b.Write()
}
