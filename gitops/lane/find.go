// Package lane finds the lanes of a repository: their bases, stacks and changes.
package lane

import (
	"cmp"
	"time"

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
	search, err := begin(r, opts, func(*finder, *gitops.Lane) bool { return true })
	if err != nil {
		return nil, err
	}
	return search.Lanes(), nil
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

// completed is a traced lane with its changes and its state. It is nil if the lane is gone.
func (f *finder) completed(traced *gitops.Lane, committed []gitops.Change, found scan) *gitops.Lane {
	lane := *traced
	// What was read of a worktree as it was removed is nobody's work. Its branch stays.
	if !f.isCurrent(&lane) && lane.Worktree.IsGone() {
		if lane.Branch == "" {
			return nil
		}
		lane.Worktree = gitops.Worktree{}
		found = scan{}
	}
	incoming, err := f.incoming(&lane)
	lane.Problem = cmp.Or(lane.Problem, found.err, err)
	lane.Uncommitted = found.files
	lane.SetChanges(gitops.LaneChanges{Committed: committed, Uncommitted: found.changes, Incoming: incoming})
	lane.State = f.stateOf(&lane)
	return &lane
}

// scan is what a worktree holds that no commit does.
type scan struct {
	files   []gitops.Uncommitted
	changes []gitops.Change
	err     error
}

func (f *finder) scan(lane *gitops.Lane, focus []string) scan {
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
