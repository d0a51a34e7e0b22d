package runner

import (
	"errors"
	"fmt"

	"gitgm/cmd/git-gm/internal/runner/brief"
	"gitgm/gates"
	"gitgm/gates/phrase"
	"gitgm/gitops"
	"gitgm/gitops/merge"
	"gitgm/gitops/shellword"
)

// catchUp brings the integration branch into a lane that is behind. A conflict stays in the worktree, for the next agent to resolve.
func (j *job) catchUp() error {
	// An agent may have aborted the merge, and then the next one gets it again.
	if !j.behind && j.state.Merge == nil {
		return nil
	}
	j.behind = false
	return j.lane.open(func(p *gates.Project, lane *gitops.Lane) error {
		if lane.Worktree.Operation != "" {
			return nil
		}
		sides := merge.Request{Ours: lane.Base.ID, Theirs: lane.Head, Resolvers: resolversFor(j.item)}
		next, err := merge.Join(p.Repo(), sides, j.catchUpMessage())
		if _, isConflict := errors.AsType[*merge.ConflictError](err); isConflict {
			return j.beginMerge(p, lane)
		}
		if err != nil || next == lane.Head {
			return err
		}
		if err := j.run.guard(p, lane).MoveTo(next); err != nil {
			j.run.progress.Notice("%s goes on without the newest commits of %s: %v", j.item.ID, j.run.opts.Into, err)
		}
		return nil
	})
}

func (j *job) catchUpMessage() string {
	return fmt.Sprintf("Bring %s up to %s", j.lane.Branch, j.run.opts.Into)
}

// beginMerge merges the integration branch in the lane's worktree, as far as git and the resolvers get.
func (j *job) beginMerge(p *gates.Project, lane *gitops.Lane) error {
	repo := p.Repo()
	resolvers := merge.Swapped(resolversFor(j.item))
	result, err := merge.Merge(repo, merge.Request{Ours: lane.Head, Theirs: lane.Base.ID, Store: merge.Repository, Resolvers: resolvers})
	if err != nil {
		return err
	}
	// Work that could not be committed stays where it is, and git then says whether it is in the way.
	isClean := len(lane.Uncommitted) == 0 && lane.Problem == nil
	if isClean {
		if err := j.run.guard(p, lane).ClearFor(result.Tree); err != nil {
			return err
		}
	}
	files := merge.Unmerged(result.Conflicts...)
	j.expectMerge(brief.Merge{Ours: lane.Head, Theirs: lane.Base.ID, Files: files})
	j.state.Merge.Writing = result.Tree
	if err := j.saveState(); err != nil {
		return err
	}
	begun, err := merge.IntoWorktree(repo, merge.WorktreeRequest{Worktree: lane.Worktree, Theirs: lane.Base.ID, Message: j.catchUpMessage(), Resolvers: resolvers})
	if j.run.stopped() {
		return errInterrupted // Ctrl-C reaches git too, so the next run sees to what it left
	}
	j.state.Merge.Writing = ""
	if err != nil && !begun.HalfDone {
		j.state.Handoff += fmt.Sprintf("\n\nThis work conflicts with what other items have merged, in %s. Run `git merge %s`, and resolve that. It failed just now:%s",
			phrase.Some(files), shellword.Quote(j.run.opts.Into), brief.Quoted(err.Error()))
	}
	j.tell(fmt.Sprintf("an agent is to resolve the merge of %s, in %s", j.run.opts.Into, phrase.Some(files)))
	return j.saveState()
}

// undoCutShortMerge takes back the files of a merge that git was killed in the middle of. They are nobody's work.
func (j *job) undoCutShortMerge(p *gates.Project, lane *gitops.Lane) error {
	pending := j.state.Merge
	if pending == nil || pending.Writing == "" {
		return nil
	}
	if !pending.waitsIn(lane) && lane.Head == pending.Ours {
		if err := j.run.guard(p, lane).ClearFor(pending.Writing); err != nil {
			return err
		}
	}
	pending.Writing = ""
	return j.saveState()
}
