package workflow

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"gitgm/gates"
	"gitgm/gates/saving"
	"gitgm/gates/secret"
	"gitgm/gates/step"
	"gitgm/gitops"
	"gitgm/gitops/save"
)

// commitChosen reports whether the work is on the lane now. If not, it is in a snapshot.
func commitChosen(project *gates.Project, opts CheckpointOptions) (saved *Saved, committed bool, err error) {
	lane, err := project.CurrentLane()
	if err != nil {
		return nil, false, err
	}
	chosen := &choice{project: project, lane: lane}
	if !opts.NoFiles {
		chosen, err = chooseWork(project, lane, opts)
	}
	if err != nil {
		return nil, false, err
	}
	saved = &Saved{Lane: lane.Name, Files: gitops.UncommittedPaths(chosen.taken())}
	message := commitMessage(lane, itemOf(project, lane), opts.Message) + saving.IncludedTrailers(chosen.take)
	committed, err = saved.commit(chosen, message)
	saved.Omitted = chosen.omitted
	return saved, committed, err
}

func (s *Saved) commit(c *choice, message string) (bool, error) {
	work := c.taken()
	operation := c.lane.Worktree.Operation
	snapshot := sync.OnceValues(func() (SnapshotRef, error) { return snapshotWork(c.project, c.lane, work, message) })
	switch {
	case operation != "":
		s.Reason = fmt.Sprintf("git %s is half done", operation)
		s.Next = step.Say("resolve and add any conflicts, then").Run(step.Git(string(operation), "--continue").Then(step.GM("checkpoint")))
	case len(work) == 0:
		return true, nil
	case slices.ContainsFunc(work, func(p gitops.Uncommitted) bool { return p.State == gitops.Unmerged }):
		s.Reason = "some files have conflicts"
		s.Next = step.Say("resolve and add them, then").Run(step.GM("checkpoint"))
	default:
		if err := s.snapshotOnlyStaged(c, message); err != nil {
			return false, err
		}
		refusal := s.commitWithHooks(c, message, snapshot)
		if refusal == nil {
			return true, nil
		}
		s.refuse(refusal.Error(), step.Say("mend that, then run the checkpoint again"))
	}
	var err error
	s.Snapshot, err = snapshot()
	if err != nil {
		return false, fmt.Errorf("%s\nand no snapshot could be made, so the work is only in the worktree: %w", s.Reason, err)
	}
	return false, nil
}

func (s *Saved) snapshotOnlyStaged(c *choice, message string) (err error) {
	staged := save.OnlyStaged(c.lane, c.taken())
	if len(staged) == 0 {
		return nil
	}
	s.Staged, err = takeSnapshot(c.project, save.SnapshotRequest{Files: staged, Staged: true, Message: message, Label: c.lane.Name})
	if err != nil {
		return fmt.Errorf("cannot keep the changes that are only staged, so nothing was committed: %w", err)
	}
	return nil
}

func commitMessage(lane *gitops.Lane, item, text string) string {
	text = cmp.Or(strings.TrimSpace(secret.Redact(text)), "Checkpoint "+cmp.Or(item, lane.Branch, "work"))
	return fmt.Sprintf("%s\n\n%s: true\n", text, saving.CheckpointTrailer)
}
