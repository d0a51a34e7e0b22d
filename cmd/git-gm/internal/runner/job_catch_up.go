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

// catchUp puts a lane that is behind on top of the integration branch: with its work where the two merge, and otherwise afresh.
func (j *job) catchUp() error {
	if !j.behind {
		return nil
	}
	j.behind = false
	into := j.run.opts.Into
	return j.lane.open(func(p *gates.Project, lane *gitops.Lane) error {
		if lane.Worktree.Operation != "" {
			return nil
		}
		sides := merge.Request{Ours: lane.Base.ID, Theirs: lane.Head, Resolvers: resolversFor(j.item)}
		next, err := merge.Join(p.Repo(), sides, fmt.Sprintf("Bring %s up to %s", lane.Branch, into))
		if conflict, isConflict := errors.AsType[*merge.ConflictError](err); isConflict {
			next = lane.Base.ID
			err = j.snapshotForRedo(p, lane, conflict.Paths())
		}
		if err != nil || next == lane.Head {
			return err
		}
		if err := j.run.guard(p, lane).MoveTo(next); err != nil {
			j.run.progress.Notice("%s goes on without the newest commits of %s: %v", j.item.ID, into, err)
		}
		return nil
	})
}

// snapshotForRedo keeps the lane's commits under a ref, so that the item can be redone.
// No agent is handed files with conflict markers that it did not ask for.
func (j *job) snapshotForRedo(p *gates.Project, lane *gitops.Lane, conflicted []string) error {
	snapshot, err := save.Snapshot(p.Repo(), save.SnapshotRequest{Head: lane.Head, Label: lane.Name})
	if err != nil {
		return err
	}
	if j.run.opts.Push {
		j.lane.deleteFromRemote(p, lane)
	}
	j.tell(fmt.Sprintf("redoing it on top of %s; its earlier work is in %s", j.run.opts.Into, snapshot.Name))
	j.state.Handoff = fmt.Sprintf("The earlier work on this item conflicts with what other items have merged since, in:\n\n%s\n"+
		"So this worktree starts again from theirs, and holds none of it. Take it up with `git merge %s` and resolve the conflicts, or redo it. Keep what the others did.",
		brief.List(conflicted), shellword.Quote(snapshot.Name))
	return j.saveState()
}
