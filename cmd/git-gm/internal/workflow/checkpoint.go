package workflow

import (
	"context"

	"gitgm/gates"
	"gitgm/gates/ledger"
	"gitgm/gates/step"
	"gitgm/gitops"
	"gitgm/gitops/save"
)

// CheckpointVariable is 1 in the git hooks that a checkpoint runs. Ours then pass.
const CheckpointVariable = "GM_CHECKPOINT"

var checkpointEnv = []string{CheckpointVariable + "=1"}

// CheckpointOptions say what to save. The zero value commits and pushes all of the lane's work.
type CheckpointOptions struct {
	// Paths are files, folders and globs as a user types them. With none, all work is taken.
	Paths []string
	// NoFiles takes no work: the checkpoint only pushes and records.
	NoFiles bool
	Message string
	// NoPush only commits. Push pushes even a long-lived branch, or where the settings say push: false.
	NoPush, Push bool
	// FindOthers, when not nil, is asked of the project as the checkpoint sees it. It returns nil unless an agent saves its own work.
	FindOthers func(*gates.Project) (Others, error)
	ledger.Resume
}

// Saved is what a checkpoint did.
type Saved struct {
	Lane string `json:"lane"`
	// Commit is the lane's last commit. It is empty when the work is only in the snapshot.
	Commit gitops.OID `json:"commit"`
	// Files are those that it committed, or kept in the snapshot.
	Files []string `json:"files"`
	// Pushed is set when a remote has Commit.
	Pushed bool `json:"pushed"`
	// Remote names the one that has Commit on the lane's branch.
	Remote string `json:"remote"`
	Omitted
	// Snapshot has an empty Ref unless something kept the work from its branch or its remote.
	Snapshot SnapshotRef `json:"snapshot,omitzero"`
	// Staged holds changes that were in the index alone, which committing the files drops from it.
	Staged SnapshotRef `json:"staged_snapshot,omitzero"`
	// Rescued holds files as they were before a hook deleted or reset them.
	Rescued []SnapshotRef `json:"rescued_snapshots,omitempty"`
	// Refused is set when a hook or the remote said no, or the commits hold what must not be published.
	Refused bool `json:"refused"`
	// Reason says why the work was not committed or not pushed, and Next what to do about it.
	Reason string    `json:"reason"`
	Next   step.Step `json:"next"`
	// Unrecorded says why the ledger lacks this checkpoint, if it does.
	Unrecorded string `json:"unrecorded,omitempty"`
}

// Checkpoint commits and pushes the current lane's work, whatever the gates say, and records where to resume.
func Checkpoint(ctx context.Context, project *gates.Project, opts CheckpointOptions) (*Saved, error) {
	// Agents may share a worktree. Each must see what the one before it committed and pushed.
	unlock := save.LockWorktree(project.Repo())
	defer unlock()
	before, err := project.Reopen(ctx)
	if err != nil {
		return nil, err
	}
	defer before.Close()
	lane, err := before.CurrentLane()
	if err != nil {
		return nil, err
	}
	item := itemOf(before, lane)
	saved, committed, err := commitChosen(before, opts)
	if err != nil {
		return nil, err
	}
	after, err := project.Reopen(ctx)
	if err != nil {
		return nil, err
	}
	defer after.Close()
	if committed {
		if err := saved.pushIfAllowed(after, opts); err != nil {
			return nil, err
		}
	}
	_, err = after.Record(ledger.Checkpoint{
		Item: item, Message: opts.Message, Resume: opts.Resume,
		Commit: saved.Commit, Pushed: saved.Pushed, Snapshot: saved.Snapshot.Ref,
	})
	if err != nil {
		saved.Unrecorded = err.Error()
	}
	return saved, nil
}

// Commit is the part of a checkpoint that commits. It neither pushes nor records, and leaves Saved.Commit empty.
func Commit(project *gates.Project, message string) (*Saved, error) {
	unlock := save.LockWorktree(project.Repo())
	defer unlock()
	saved, _, err := commitChosen(project, CheckpointOptions{Message: message})
	return saved, err
}
