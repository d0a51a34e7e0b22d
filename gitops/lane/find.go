// Package lane finds the lanes of a repository: their bases, stacks and changes.
package lane

import (
	"cmp"
	"log/slog"
	"runtime"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"gitgm/gitops"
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

// finder is one search for lanes.
type finder struct {
	repo  *gitops.Repo
	state gitops.State
	opts  Options
	base  gitops.Base
}

// Find finds every lane and its changes. It writes to no worktree, index or ref.
func Find(r *gitops.Repo, opts Options) (*gitops.Lanes, error) {
	started := time.Now()
	state, err := r.State()
	if err != nil {
		return nil, err
	}
	base, err := r.FindBase(opts.Base)
	if err != nil {
		return nil, err
	}
	f := finder{repo: r, state: state, opts: opts, base: base}
	lanes, err := f.read(f.candidates())
	if err != nil {
		return nil, err
	}
	found := f.sort(lanes)
	if log := r.Store.Logger("lanes"); log.Enabled(r.Git.Context, slog.LevelDebug) {
		for _, lane := range lanes {
			log.Debug("saw", "lane", lane.Name, "state", lane.State, "ignored", opts.ignores(lane), "files", len(lane.Changes), "problem", lane.Problem)
		}
		log.Debug("found", "base", base.Name, "lanes", len(found.List), "took", time.Since(started))
	}
	return found, nil
}

func (o Options) ignores(lane *gitops.Lane) bool {
	if o.Ignore == nil {
		return false
	}
	return o.Ignore(lane.Name) || lane.Branch != "" && o.Ignore(lane.Branch)
}

func (f *finder) isCurrent(lane *gitops.Lane) bool {
	return f.repo.Root != "" && lane.Worktree.Path == f.repo.Root
}

// read fills in the lanes' commits, changes and states. It reads the histories and all worktrees side by side.
func (f *finder) read(lanes []*gitops.Lane) ([]*gitops.Lane, error) {
	var reads errgroup.Group
	reads.SetLimit(2 * runtime.NumCPU())
	var committed committedChanges
	reads.Go(func() (err error) {
		committed, err = trace(f.repo, slices.Concat(lanes, f.baseCopies()))
		return err
	})
	scans := make([]scan, len(lanes))
	for i, lane := range lanes {
		if lane.Worktree.Path != "" {
			reads.Go(func() error {
				scans[i] = f.scan(lane)
				return nil
			})
		}
	}
	if err := reads.Wait(); err != nil {
		return nil, err
	}
	var remaining []*gitops.Lane
	for i, lane := range lanes {
		// What was read of a worktree as it was removed is nobody's work. Its branch stays.
		if !f.isCurrent(lane) && lane.Worktree.IsGone() {
			if lane.Branch == "" {
				continue
			}
			lane.Worktree = gitops.Worktree{}
			scans[i] = scan{}
		}
		incoming, err := f.incoming(lane)
		lane.Problem = cmp.Or(lane.Problem, scans[i].err, err)
		lane.Uncommitted = scans[i].files
		lane.SetChanges(gitops.LaneChanges{Committed: committed[lane], Uncommitted: scans[i].changes, Incoming: incoming})
		lane.State = f.stateOf(lane)
		remaining = append(remaining, lane)
	}
	return remaining, nil
}

// scan is what a worktree holds that no commit does.
type scan struct {
	files   []gitops.Uncommitted
	changes []gitops.Change
	err     error
}

func (f *finder) scan(lane *gitops.Lane) scan {
	focus := f.opts.Focus
	switch {
	case f.isCurrent(lane) && f.opts.SkipOwnWorktree:
		return f.scanUnmerged(lane)
	case f.isCurrent(lane):
		focus = f.opts.OwnFocus
	case lane.Head != "" && !lane.Worktree.IsCheckedOut():
		return scan{} // git would list every file as deleted
	}
	files, err := uncommitted.PartialStatus(f.repo, lane.Worktree, focus)
	if err != nil {
		return scan{err: err}
	}
	changes, err := uncommitted.Read(f.repo, lane.Worktree, files)
	return scan{files: files, changes: changes, err: err}
}

// scanUnmerged reads only which paths a half-done operation has left in conflict.
func (f *finder) scanUnmerged(lane *gitops.Lane) scan {
	if lane.Worktree.Operation == "" {
		return scan{}
	}
	files, err := uncommitted.Status(f.repo, lane.Worktree)
	return scan{files: onlyUnmerged(files), err: err}
}

// incoming returns what a half-done merge brings into a lane.
func (f *finder) incoming(lane *gitops.Lane) ([]gitops.Change, error) {
	if lane.Worktree.Incoming == "" {
		return nil, nil
	}
	return f.repo.BroughtBy(lane.Head, lane.Worktree.Incoming)
}

// sort parts the active lanes from the rest.
func (f *finder) sort(lanes []*gitops.Lane) *gitops.Lanes {
	found := &gitops.Lanes{Base: f.base}
	for _, lane := range lanes {
		if f.isCurrent(lane) {
			found.Current = lane
		}
		isIgnored := f.opts.ignores(lane)
		switch {
		case lane.State == gitops.Active && !isIgnored:
			found.List = append(found.List, lane)
		case f.opts.Only != nil, f.opts.All && !isIgnored:
			found.Aside = append(found.Aside, lane)
		}
	}
	return found
}
