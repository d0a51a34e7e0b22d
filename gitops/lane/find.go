// Package lane finds the lanes of a repository: their bases, stacks and changes.
package lane

import (
	"cmp"
	"fmt"
	"log/slog"
	"runtime"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"gitgm/gitops"
	"gitgm/gitops/landed"
	"gitgm/gitops/reflog"
	"gitgm/gitops/remotes"
	"gitgm/gitops/uncommitted"
)

// Options say which lanes to find.
type Options struct {
	// Base names the base; when empty, FindBase picks it.
	Base string
	// StaleAfter is how long a lane may lie idle; 0 means for ever.
	StaleAfter time.Duration
	// Ignore picks branches that are never lanes.
	Ignore func(branch string) bool
	// All finds the merged, stale and empty lanes too, and sets them Aside.
	All bool
	// SkipOwnWorktree leaves the current lane's uncommitted work unread, for a caller that judges the index.
	SkipOwnWorktree bool
	// Focus, when not nil, holds the only paths that must be current in other worktrees. The rest may be as last seen.
	Focus []string
	// OwnFocus is the same for the current worktree.
	OwnFocus []string
	// Only, when not nil, gives the lanes in place of the repository's worktrees and branches.
	Only []Spec
}

// Spec names a lane outright, such as a pull request.
type Spec struct {
	Name, Branch string
	Head         gitops.OID
	Base         gitops.Base // the zero Base means the common one
	// Ref, Pull and Below become the lane's own.
	Ref   string
	Pull  gitops.Pull
	Below []string
}

// Find finds every lane and its changes. It writes to no worktree, index or ref.
func Find(r *gitops.Repo, opts Options) (*gitops.Lanes, error) {
	started := time.Now()
	log := r.Store.Logger("lanes")
	var reads errgroup.Group
	reads.Go(func() error { _, err := r.Refs(); return err })
	reads.Go(func() error { r.Config(); return nil })
	reads.Go(func() error { _, err := r.Worktrees(); return err })
	if err := reads.Wait(); err != nil {
		return nil, err
	}
	base, err := r.FindBase(opts.Base)
	if err != nil {
		return nil, err
	}
	lanes := candidates(r, base, opts)

	var scans errgroup.Group
	scans.SetLimit(2 * runtime.NumCPU())
	problems := make([]error, len(lanes))
	scans.Go(func() error { return trace(r, slices.Concat(lanes, baseCopies(r, base, opts))) })
	for i, lane := range lanes {
		if lane.Worktree.Path != "" && (!opts.SkipOwnWorktree || lane.Worktree.Path != r.Root) {
			scans.Go(func() error { problems[i] = scan(r, lane, opts); return nil })
		}
	}
	if err := scans.Wait(); err != nil {
		return nil, err
	}

	found := &gitops.Lanes{Base: base}
	for i, lane := range lanes {
		// What was read of a worktree as it was removed is nobody's work. Its branch stays.
		if lane.Worktree.Path != r.Root && lane.Worktree.IsGone() {
			if lane.Branch == "" {
				continue
			}
			lane.Worktree = gitops.Worktree{}
			lane.Uncommitted = nil
			lane.Overlay = nil
			problems[i] = nil
		}
		lane.Problem = cmp.Or(lane.Problem, problems[i], noteIncoming(r, lane))
		lane.SetOverlay(lane.SinceHead())
		lane.State = stateOf(r, lane, opts.StaleAfter)
		if lane.Worktree.Path == r.Root && r.Root != "" {
			found.Current = lane
		}
		if lane.State == gitops.Active && !opts.ignores(lane) {
			found.List = append(found.List, lane)
		} else if opts.Only != nil || opts.All && !opts.ignores(lane) {
			found.Aside = append(found.Aside, lane)
		}
	}
	if log.Enabled(r.Git.Context, slog.LevelDebug) {
		for _, lane := range lanes {
			log.Debug("saw", "lane", lane.Name, "state", lane.State, "ignored", opts.ignores(lane), "files", len(lane.Changes), "problem", lane.Problem)
		}
		log.Debug("found", "base", base.Name, "lanes", len(found.List), "took", time.Since(started))
	}
	return found, nil
}

func (o Options) ignores(lane *gitops.Lane) bool {
	return o.Ignore != nil && (o.Ignore(lane.Name) || lane.Branch != "" && o.Ignore(lane.Branch))
}

// trace fills in what the lanes' commits tell.
func trace(r *gitops.Repo, lanes []*gitops.Lane) error {
	heads := map[gitops.OID][]gitops.OID{}
	for _, lane := range lanes {
		if lane.Problem == nil {
			heads[lane.Base.ID] = append(heads[lane.Base.ID], lane.Head)
		}
	}
	for base, ofBase := range heads {
		histories, batchErr := landed.Histories(r, base, ofBase)
		for _, lane := range lanes {
			if lane.Base.ID != base || lane.Problem != nil {
				continue
			}
			// One damaged branch must not cost the others.
			if batchErr != nil {
				histories, lane.Problem = landed.Histories(r, base, []gitops.OID{lane.Head})
				if lane.Problem != nil {
					continue
				}
			}
			lane.History = *histories[lane.Head]
			lane.Fork = lane.History.Fork
			if lane.Fork == "" && base != "" {
				lane.Unrelated = !r.Shallow || lane.Head == ""
				if !lane.Unrelated {
					lane.Problem = fmt.Errorf("%w for %s and %s", gitops.ErrShallow, lane.Name, lane.Base.Name)
				}
			}
		}
	}
	separateStacks(r, lanes)
	for _, lane := range lanes {
		if lane.History.Landed {
			lane.Committed = nil
		}
	}
	landed.HandOverToLocalBase(r, lanes)
	return r.Git.Context.Err()
}

// scan reads a lane's uncommitted work.
func scan(r *gitops.Repo, lane *gitops.Lane, opts Options) (err error) {
	focus := opts.Focus
	if lane.Worktree.Path == r.Root {
		focus = opts.OwnFocus
	} else if lane.Head != "" && !lane.Worktree.IsCheckedOut() {
		return nil // git would list every file as deleted
	}
	if lane.Uncommitted, err = uncommitted.PartialStatus(r, lane.Worktree, focus); err != nil {
		return err
	}
	lane.Overlay, err = uncommitted.Read(r, lane.Worktree, lane.Uncommitted)
	return err
}

// noteIncoming finds what a half-done merge brings into a lane.
func noteIncoming(r *gitops.Repo, lane *gitops.Lane) (err error) {
	if lane.Worktree.Incoming != "" {
		lane.Incoming, err = r.BroughtBy(lane.Head, lane.Worktree.Incoming)
	}
	return err
}

func stateOf(r *gitops.Repo, lane *gitops.Lane, staleAfter time.Duration) gitops.LaneState {
	checkedOut := lane.Worktree.Path != ""
	switch {
	case len(lane.Uncommitted) > 0 || lane.Worktree.Operation != "":
		return gitops.Active
	case lane.History.Landed:
		return gitops.Merged
	case !checkedOut && (lane.OnBase() || lane.Unrelated || lane.Problem == nil && len(lane.Commits) == 0):
		return gitops.Empty
	case lane.Problem == nil && len(lane.History.Commits) == 0:
		if lane.OnBase() {
			if isUnpushedBase(r, lane) {
				return gitops.Active
			}
			return gitops.Empty
		}
		// A branch that was merged and one that has not begun look alike in the graph.
		if lane.Head != "" && reflog.WasMadeOn(r, lane) {
			return gitops.Merged
		}
	case lane.IdleFor(staleAfter):
		return gitops.Stale
	}
	return gitops.Active
}

// isUnpushedBase reports whether the lane is a local branch that was named as the base, with commits to push.
func isUnpushedBase(r *gitops.Repo, lane *gitops.Lane) bool {
	if !lane.Base.IsLocal() {
		return false
	}
	unpushed, _ := remotes.Unpushed(r, lane)
	return len(unpushed[lane.Name]) > 0
}

// OfRange returns a lane of what head adds to from, whatever is checked out.
func OfRange(r *gitops.Repo, name string, from gitops.Base, head gitops.OID) (*gitops.Lane, error) {
	lane := &gitops.Lane{Name: name, Head: head, Base: from, State: gitops.Active}
	if err := trace(r, []*gitops.Lane{lane}); err != nil {
		return nil, err
	}
	lane.Committed = lane.History.Changes
	var err error
	if lane.Unrelated || from.ID == "" {
		lane.Committed, err = r.Diff(from.ID, head)
	}
	lane.Changes = lane.Committed
	return lane, err
}
