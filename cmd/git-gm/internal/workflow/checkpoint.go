// Package workflow holds the steps that change things. The commands, the agent
// hooks, MCP and the runner share them, so none of them prints.
package workflow

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"gitgm/gates"
	"gitgm/gates/ledger"
	"gitgm/gates/secret"
	"gitgm/gitops"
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
	// NoPush only commits. Push pushes even the base branch, or where the settings say push: false.
	NoPush, Push bool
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
	Omitted
	// Snapshot has an empty Ref unless something kept the work from its branch or its remote.
	Snapshot Kept `json:"snapshot,omitzero"`
	// Staged holds changes that were in the index alone, which committing the files drops from it.
	Staged Kept `json:"staged_snapshot,omitzero"`
	// Refused is set when a hook or the remote said no.
	Refused bool `json:"refused"`
	// Reason says why the work was not committed or not pushed, and Next what to do about it.
	Reason string `json:"reason"`
	Next   string `json:"next"`
	// Unrecorded says why the ledger lacks this checkpoint, if it does.
	Unrecorded string `json:"unrecorded,omitempty"`
}

// Checkpoint commits and pushes the current lane's work, whatever the gates say, and records where to resume.
func Checkpoint(ctx context.Context, project *gates.Project, opts CheckpointOptions) (*Saved, error) {
	lane, err := project.CurrentLane()
	if err != nil {
		return nil, err
	}
	work, omitted, err := chooseWork(project, lane, opts.Paths)
	if err != nil {
		return nil, err
	}
	if opts.NoFiles {
		work, omitted = nil, Omitted{}
	}
	saved := &Saved{Lane: lane.Name, Files: gitops.PendingPaths(work), Omitted: omitted}
	committed, err := saved.commit(project, lane, work, opts.Message)
	if err != nil {
		return nil, err
	}
	after, err := project.Reopen(ctx)
	if err != nil {
		return nil, err
	}
	defer after.Close()
	if committed {
		if err := saved.publish(after, opts); err != nil {
			return nil, err
		}
	}
	if _, err := after.Record(ledger.Checkpoint{
		Item: itemOf(project, lane), Message: opts.Message, Resume: opts.Resume,
		Commit: saved.Commit, Pushed: saved.Pushed, Snapshot: saved.Snapshot.Ref,
	}); err != nil {
		saved.Unrecorded = err.Error()
	}
	return saved, nil
}

// Commit is the part of a checkpoint that commits. It neither pushes nor records, and leaves Saved.Commit empty.
func Commit(project *gates.Project, message string) (*Saved, error) {
	lane, err := project.CurrentLane()
	if err != nil {
		return nil, err
	}
	work, omitted, err := chooseWork(project, lane, nil)
	if err != nil {
		return nil, err
	}
	saved := &Saved{Lane: lane.Name, Files: gitops.PendingPaths(work), Omitted: omitted}
	_, err = saved.commit(project, lane, work, message)
	return saved, err
}

// commit reports whether the work is on the lane now. If not, it is in a snapshot.
func (s *Saved) commit(project *gates.Project, lane *gitops.Lane, work []gitops.Pending, text string) (bool, error) {
	message := commitMessage(lane, itemOf(project, lane), text)
	if len(work) == 0 && lane.Worktree.Operation == "" {
		return true, nil
	}
	snapshot := sync.OnceValues(func() (Kept, error) { return keep(project, lane, work, message) })
	// A hook may stash or reset the files, and then fail or be killed. With none, the snapshot can wait for a failure.
	var precaution Kept
	if project.Repo().MayRunHooks() {
		precaution, _ = snapshot()
	}
	switch operation := lane.Worktree.Operation; {
	case operation != "":
		s.Reason = fmt.Sprintf("git %s is half done", operation)
		s.Next = fmt.Sprintf("resolve and add any conflicts, then: git %s --continue && git gm checkpoint", operation)
	case slices.ContainsFunc(work, func(p gitops.Pending) bool { return p.State == gitops.Unmerged }):
		s.Reason, s.Next = "some files have conflicts", "resolve and add them, then: git gm checkpoint"
	default:
		if staged := lane.OnlyStaged(work); len(staged) > 0 {
			var err error
			if s.Staged, err = keepAs(project, gitops.SnapshotRequest{Work: staged, Staged: true, Message: message, Label: lane.Name}); err != nil {
				return false, fmt.Errorf("cannot keep the changes that are only staged, so nothing was committed: %w", err)
			}
		}
		id, err := project.Repo().CommitWork(gitops.CommitRequest{Work: work, Message: message, Env: checkpointEnv})
		if err == nil {
			if id == "" {
				s.Files = nil
			}
			if precaution.Ref != "" {
				_ = project.Repo().DropSnapshot(precaution.Ref) // if it stays it is only clutter
			}
			return true, nil
		}
		s.Refused, s.Reason, s.Next = true, err.Error(), "mend that, then run the checkpoint again"
	}
	var err error
	if s.Snapshot, err = snapshot(); err != nil {
		return false, fmt.Errorf("%s\nand no snapshot could be made, so the work is only in the worktree: %w", s.Reason, err)
	}
	return false, nil
}

func commitMessage(lane *gitops.Lane, item, text string) string {
	text = cmp.Or(strings.TrimSpace(secret.Redact(text)), "Checkpoint "+cmp.Or(item, lane.Branch, "work"))
	return fmt.Sprintf("%s\n\n%s: true\n", text, gates.CheckpointTrailer)
}

// publish pushes the lane if it may, and otherwise says why not.
func (s *Saved) publish(project *gates.Project, opts CheckpointOptions) error {
	lane, err := project.CurrentLane()
	if err != nil || lane.Head == "" {
		return err
	}
	repo := project.Repo()
	to, errTo := repo.Destination(lane)
	unpushed, errUnpushed := repo.Unpushed(lane)
	if err := errors.Join(errTo, errUnpushed); err != nil {
		return err
	}
	s.Commit = lane.Head
	switch {
	case to.Remote != "" && len(unpushed[lane.Name]) == 0:
		s.Pushed = true
	case to.Branch == "":
		s.Reason = "HEAD is detached"
		s.Next = fmt.Sprintf("git switch -c work/%s && git gm checkpoint", lane.Head.Short())
		s.Snapshot, err = keep(project, lane, nil, "")
		return err
	case opts.NoPush, !opts.Push && !project.Config().Push:
	case to.Remote == "":
		s.Reason = "there is no remote"
	case lane.OnBase() && !opts.Push:
		s.Reason = lane.Branch + " is the base branch, which --push pushes"
	case !opts.Push && isTrunk(project, lane):
		s.Reason = lane.Branch + " is a branch that others merge into, which --push pushes"
	case !opts.Push && project.OwnName(lane) != "":
		s.Reason = "another clone's " + lane.Branch + " won this lane's item, and a push would take its place on the remote"
		s.Next = "git branch -m " + gates.Quote(project.OwnName(lane)) + " && git gm checkpoint"
	default:
		if refusal := repo.PushBranch(to, lane.Head, checkpointEnv); refusal != nil {
			s.Refused, s.Reason, s.Next = true, refusal.Error(), pushAdvice(project, lane, to, refusal)
			s.Snapshot, err = keep(project, lane, nil, "")
			return err
		}
		s.Pushed = true
	}
	// A snapshot that cannot be dropped is only clutter.
	_ = repo.DropSnapshots(lane.Name, lane.Head)
	return nil
}

// isTrunk reports whether a lane with another base is on the project's, or on the remote's default branch.
func isTrunk(project *gates.Project, lane *gitops.Lane) bool {
	if lanes, err := project.Lanes(); err == nil && lanes.Base.Branch == lane.Branch {
		return true
	}
	usual, _ := project.Repo().FindBase("")
	return usual.Branch == lane.Branch && usual.Name != usual.Branch
}

func pushAdvice(project *gates.Project, lane *gitops.Lane, to gitops.Destination, refusal error) string {
	divergence := gitops.Overtaken
	if !errors.Is(refusal, gitops.ErrOvertaken) {
		divergence = project.Repo().Divergence(lane, to)
	}
	command := project.PushCommand(lane, to, divergence)
	if divergence == gitops.FastForward {
		return "mend that, then: " + command
	}
	return command
}

// itemOf returns the id of the lane's earliest started item, or "".
func itemOf(project *gates.Project, lane *gitops.Lane) string {
	if claims, _ := project.ClaimsOf(lane); len(claims) > 0 {
		return claims[0].Item
	}
	return ""
}
