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
	"gitgm/gitops/hooks"
	"gitgm/gitops/save"
	"gitgm/gitops/uncommitted"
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
	snapshot := sync.OnceValues(func() (Kept, error) { return keep(c.project, c.lane, work, message) })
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
		if err := s.keepOnlyStaged(c, message); err != nil {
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

func (s *Saved) keepOnlyStaged(c *choice, message string) (err error) {
	staged := save.OnlyStaged(c.lane, c.taken())
	if len(staged) == 0 {
		return nil
	}
	s.Staged, err = keepAs(c.project, save.SnapshotRequest{Files: staged, Staged: true, Message: message, Label: c.lane.Name})
	if err != nil {
		return fmt.Errorf("cannot keep the changes that are only staged, so nothing was committed: %w", err)
	}
	return nil
}

// precaution is a snapshot from before the hooks, which may stash, reset or clean any file, and then fail or be killed.
type precaution struct {
	Kept
	work []gitops.Uncommitted
}

// commitWithHooks commits the chosen work, and keeps whatever the hooks destroy, chosen or not.
func (s *Saved) commitWithHooks(c *choice, message string, snapshot func() (Kept, error)) error {
	repo := c.project.Repo()
	ofWork := precaution{work: c.taken()}
	ofRest := precaution{work: worthKeeping(c.rest)}
	// A precaution that cannot be taken must not stop the commit, which saves more.
	hasHooks := hooks.MayRun(repo)
	if hasHooks {
		ofWork.Kept, _ = snapshot()
	}
	if hasHooks && len(ofRest.work) > 0 {
		ofRest.Kept, _ = keep(c.project, c.lane, ofRest.work, "Files that a checkpoint left out\n")
	}
	made, err := save.Commit(repo, save.CommitRequest{Files: ofWork.work, Message: message, Env: checkpointEnv, Unwanted: c.unwanted})
	if err != nil {
		s.release(c, nil, ofRest)
		return err
	}
	s.Files = gitops.Paths(made)
	s.release(c, made, ofWork, ofRest)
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

// release drops each precaution whose changes are all committed or still in the worktree, and reports the others.
func (s *Saved) release(c *choice, made []gitops.Change, precautions ...precaution) {
	precautions = slices.DeleteFunc(precautions, func(p precaution) bool { return p.Ref == "" })
	if len(precautions) == 0 {
		return
	}
	var kept []gitops.Uncommitted
	for _, p := range precautions {
		kept = append(kept, p.work...)
	}
	lost := lostFiles(c, kept, made)
	for _, p := range precautions {
		files := slices.DeleteFunc(gitops.UncommittedPaths(p.work), func(file string) bool { return !lost[file] })
		if len(files) > 0 {
			p.Restore = saving.RestoreCommand(c.project.Alone(c.lane), p.Ref, files)
			s.Rescued = append(s.Rescued, p.Kept)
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
	// If a look fails, more is kept. The index does not count: the next "git add" would drop what only it holds.
	repo := c.project.Repo()
	pending, _ := uncommitted.Status(repo, c.lane.Worktree)
	pending = slices.DeleteFunc(pending, func(p gitops.Uncommitted) bool {
		return !isKept[p.Path] || wasUnstaged[p.Path] && p.State == gitops.Staged
	})
	onDisk, _ := uncommitted.Read(repo, c.lane.Worktree, pending)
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

func commitMessage(lane *gitops.Lane, item, text string) string {
	text = cmp.Or(strings.TrimSpace(secret.Redact(text)), "Checkpoint "+cmp.Or(item, lane.Branch, "work"))
	return fmt.Sprintf("%s\n\n%s: true\n", text, saving.CheckpointTrailer)
}
