package workflow

import (
	"cmp"
	"fmt"
	"slices"

	"gitgm/gates"
	"gitgm/gates/claims"
	"gitgm/gates/phrase"
	"gitgm/gates/resolve"
	"gitgm/gates/step"
	"gitgm/gitops"
	"gitgm/gitops/merge"
)

// mergeAll merges commits into the new lane. It stops at a conflict, and so keeps those that conflict for the last.
func (s *Started) mergeAll(p *gates.Project, commits []gitops.OID, opts StartOptions) error {
	var conflicting []gitops.OID
	for i, commit := range commits {
		if err := s.mergeSquashedBelow(p, commit); err != nil {
			return err
		}
		if !mergesCleanly(p, s.lane, commit, resolve.Additions.List...) {
			conflicting = append(conflicting, commit)
			continue
		}
		isHalfDone, err := s.merge(p, commit)
		if err != nil {
			return err
		}
		if isHalfDone {
			s.noteHalfDone("a hook refused the merge of the work that it builds on: mend that in the worktree, and commit", slices.Concat(conflicting, commits[i+1:]))
			return nil
		}
	}
	for i, commit := range conflicting {
		if !opts.KeepConflict {
			refusal, err := s.refuseConflict(p, commit, opts)
			if refusal.Reason != "" || err != nil {
				s.Refusal = refusal
				return err
			}
		}
		conflicted, err := s.merge(p, commit)
		if err != nil {
			return err
		}
		if conflicted {
			s.noteHalfDone("the work that it builds on does not merge cleanly: resolve the conflict in the worktree, and commit", conflicting[i+1:])
			return nil
		}
	}
	return nil
}

// noteHalfDone says why a merge waits in the new worktree, and which commits are still to merge.
func (s *Started) noteHalfDone(why string, left []gitops.OID) {
	s.Notices = append(s.Notices, why)
	for _, commit := range left {
		s.Notices = append(s.Notices, step.Say("after that").Run(step.Git("merge", commit.Short())).String())
	}
}

// mergeSquashedBelow tells git which commits below one the lane has as a squash, so that merging it brings only the rest.
func (s *Started) mergeSquashedBelow(p *gates.Project, commit gitops.OID) error {
	repo := p.Repo()
	for {
		prelude, err := p.Claims().Tracker().NextPrelude(s.lane.Head, commit, s.states)
		if err != nil || prelude.Commit == "" {
			return err
		}
		if prelude.Superseded {
			err = merge.MarkMerged(repo, s.lane.Worktree, prelude.Commit, fmt.Sprintf("Keep the later version of the work in %s", prelude.Commit.Short()))
		} else if mergesCleanly(p, s.lane, prelude.Commit, resolve.Additions.List...) {
			message := fmt.Sprintf("Merge %s, which %s builds on", prelude.Commit.Short(), s.Item)
			_, err = merge.IntoWorktree(repo, merge.WorktreeRequest{Worktree: s.lane.Worktree, Theirs: prelude.Commit, Message: message, Resolvers: resolve.Additions.List})
		} else {
			return nil
		}
		if err != nil {
			return err
		}
		s.lane.Head, err = repo.ResolveCommit(s.lane.Ref)
		if err != nil {
			return err
		}
	}
}

// refuseConflict refuses if a commit does not merge into the new lane.
func (s *Started) refuseConflict(p *gates.Project, commit gitops.OID, opts StartOptions) (Refusal, error) {
	result, err := merge.Merge(p.Repo(), merge.Request{Ours: s.lane.Head, Theirs: commit, Store: merge.Repository, Resolvers: resolve.Additions.List})
	paths := merge.Unmerged(result.Conflicts...)
	if len(paths) == 0 {
		return Refusal{}, err
	}
	work := s.workIn(commit)
	what := fmt.Sprintf("%s, which is finished in %s", work.Item, work.Lane)
	if work == s.withPlan {
		what = work.Lane + ", which has the plan"
	}
	other := "the base"
	if len(s.BuildsOn) > 1 {
		other = "the base or other finished work"
	}
	opts.KeepConflict = true
	return Refusal{
		Reason:  Conflict,
		Holder:  work.Lane,
		Message: fmt.Sprintf("%s starts from %s, and conflicts with %s in %s", s.Item, what, other, phrase.Some(paths)),
		Next:    step.Say("have that resolved in %s, and start again; or to resolve it in the new worktree", work.Lane).Run(opts.Command()),
	}, nil
}

func (s *Started) workIn(commit gitops.OID) claims.Unlanded {
	at := slices.IndexFunc(s.BuildsOn, func(work claims.Unlanded) bool { return work.Commit == commit })
	if at < 0 {
		return s.withPlan
	}
	return s.BuildsOn[at]
}

// mergesCleanly reports whether a lane would take a commit in. With no resolvers, that is what a plain "git merge" does.
func mergesCleanly(p *gates.Project, lane *gitops.Lane, commit gitops.OID, resolvers ...merge.Resolver) bool {
	result, err := merge.Merge(p.Repo(), merge.Request{Ours: lane.Head, Theirs: commit, Store: merge.Repository, Resolvers: resolvers})
	return err == nil && result.Clean()
}

func (s *Started) merge(p *gates.Project, commit gitops.OID) (conflicted bool, err error) {
	work := s.workIn(commit)
	message := fmt.Sprintf("Merge %s, which %s builds on", cmp.Or(work.Item, work.Lane), s.Item)
	result, err := merge.IntoWorktree(p.Repo(), merge.WorktreeRequest{Worktree: s.lane.Worktree, Theirs: commit, Message: message, Resolvers: resolve.Additions.List})
	if err != nil && !result.HalfDone {
		return false, err
	}
	s.lane.Head, err = p.Repo().ResolveCommit(s.lane.Ref)
	return result.HalfDone, err
}
