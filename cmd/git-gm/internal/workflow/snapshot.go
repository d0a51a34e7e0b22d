package workflow

import (
	"slices"

	"gitgm/gates"
	"gitgm/gates/step"
	"gitgm/gitops"
	"gitgm/gitops/save"
)

// SnapshotRef is work under a ref of its own.
type SnapshotRef struct {
	Ref string `json:"ref"`
	// Restore is the command that brings the work back.
	Restore step.Step `json:"restore"`
}

// Snapshot keeps the current lane's work under a ref, and changes no branch, index or file. It leaves out what a checkpoint would.
// Owns, when not nil, picks one agent's paths. With no uncommitted work the ref holds the lane's last commit; with none of that either, the result is zero.
func Snapshot(project *gates.Project, owns func(path string) bool, message string) (SnapshotRef, error) {
	lane, err := project.CurrentLane()
	if err != nil {
		return SnapshotRef{}, err
	}
	chosen, err := chooseWork(project, lane, CheckpointOptions{})
	if err != nil {
		return SnapshotRef{}, err
	}
	work := slices.DeleteFunc(chosen.taken(), func(p gitops.Uncommitted) bool { return owns != nil && !owns(p.Path) })
	if len(work) == 0 && lane.Head == "" {
		return SnapshotRef{}, nil
	}
	return snapshotWork(project, lane, work, commitMessage(lane, itemOf(project, lane), message))
}

func snapshotWork(project *gates.Project, lane *gitops.Lane, work []gitops.Uncommitted, message string) (SnapshotRef, error) {
	return takeSnapshot(project, save.SnapshotRequest{Files: work, Message: message, Label: lane.Name})
}

func takeSnapshot(project *gates.Project, req save.SnapshotRequest) (SnapshotRef, error) {
	// In a rebase the lane's last commit is the branch's, while the files lie on HEAD.
	req.Head, _ = project.Repo().ResolveCommit("HEAD") // none on an unborn branch
	ref, err := save.Snapshot(project.Repo(), req)
	if err != nil {
		return SnapshotRef{}, err
	}
	return KeptAs(ref, len(req.Files) > 0), nil
}

// KeptAs adds to a snapshot's ref the way to restore it. One with no files of its own is a lane's last commit.
func KeptAs(ref gitops.Ref, hasFiles bool) SnapshotRef {
	kept := SnapshotRef{Ref: ref.Name, Restore: step.Git("cherry-pick", "--no-commit", ref.Name)}
	if !hasFiles {
		kept.Restore = step.Git("switch", "-c", "saved/"+ref.ID.Short(), ref.Name)
	}
	return kept
}
