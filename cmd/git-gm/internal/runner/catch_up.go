package runner

import (
	"errors"
	"fmt"

	"gitgm/cmd/git-gm/internal/runner/brief"
	"gitgm/gates"
	"gitgm/gitops"
	"gitgm/gitops/merge"
	"gitgm/gitops/save"
	"gitgm/gitops/shellword"
)

// catchUp puts the lane on top of the integration branch: with its work where the two merge, and otherwise afresh.
func (j *job) catchUp() error {
	if !j.behind {
		return nil
	}
	j.behind = false
	return j.inLane(j.lane, func(p *gates.Project, lane *gitops.Lane) error {
		if lane.Worktree.Operation != "" {
			return nil
		}
		repo := p.Repo()
		sides := merge.Request{Ours: lane.Base.ID, Theirs: lane.Head, Resolvers: j.resolvers()}
		next, err := merge.Join(repo, sides, fmt.Sprintf("Bring %s up to %s", lane.Branch, j.Into))
		if conflict, isConflict := errors.AsType[*merge.ConflictError](err); isConflict {
			next = lane.Base.ID
			err = j.setAside(p, lane, conflict.Paths())
		}
		if err != nil || next == lane.Head {
			return err
		}
		if err := j.moveLane(repo, lane, next); err != nil {
			j.notice("%s goes on without the newest commits of %s: %v", j.item.ID, j.Into, err)
		}
		return nil
	})
}

// setAside keeps the lane's commits under a ref, so that the item can be redone. No agent is handed files with conflict markers that it did not ask for.
func (j *job) setAside(p *gates.Project, lane *gitops.Lane, conflicted []string) error {
	kept, err := save.Snapshot(p.Repo(), save.SnapshotRequest{Head: lane.Head, Label: lane.Name})
	if err != nil {
		return err
	}
	if j.Push {
		j.unpublish(p, lane)
	}
	j.tell(Event{Item: j.item.ID, Text: fmt.Sprintf("redoing it on top of %s; its earlier work is in %s", j.Into, kept.Name)})
	j.memo.Handoff = fmt.Sprintf("The earlier work on this item conflicts with what other items have merged since, in:\n\n%s\n"+
		"So this worktree starts again from theirs, and holds none of it. Take it up with `git merge %s` and resolve the conflicts, or redo it. Keep what the others did.",
		brief.List(conflicted), shellword.Quote(kept.Name))
	return j.remember()
}
