package gitops

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"runtime"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"
)

// ErrShallow is the Problem of a lane whose merge base lies beyond a shallow clone's history.
var ErrShallow = errors.New("this shallow clone has no merge base")

// LaneOptions say which lanes to find.
type LaneOptions struct {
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
	Only []LaneSpec
}

// LaneSpec names a lane outright, such as a pull request.
type LaneSpec struct {
	Name, Branch string
	Head         OID
	Base         Base // the zero Base means the common one
	// Ref, Number and Below become the lane's own.
	Ref    string
	Number int
	Below  []string
}

// Lanes are the lines of work in a repository.
type Lanes struct {
	Base Base
	// List has the lanes with a worktree first, and is otherwise by name.
	List []*Lane
	// Current is the lane of the worktree that the Repo was opened in, even if
	// List leaves it out. It is nil in a bare repository.
	Current *Lane

	// Aside has the lanes that List leaves out, when All asked for them or Only named them.
	Aside []*Lane
}

// Find returns the lane with this name, or nil. It looks Aside too.
func (l *Lanes) Find(name string) *Lane {
	for _, lanes := range [][]*Lane{l.List, l.Aside} {
		if i := slices.IndexFunc(lanes, func(lane *Lane) bool { return lane.Name == name }); i >= 0 {
			return lanes[i]
		}
	}
	return nil
}

// Lanes finds every lane and its changes. It writes to no worktree, index or ref.
func (r *Repo) Lanes(opts LaneOptions) (*Lanes, error) {
	started := time.Now()
	log := r.Store.Logger("lanes")
	var reads errgroup.Group
	reads.Go(func() error { _, err := r.Refs(); return err })
	reads.Go(func() error { _, err := r.Config(); return err })
	reads.Go(func() error { _, err := r.Worktrees(); return err })
	if err := reads.Wait(); err != nil {
		return nil, err
	}
	base, err := r.FindBase(opts.Base)
	if err != nil {
		return nil, err
	}
	lanes := r.candidates(base, opts)

	var scans errgroup.Group
	scans.SetLimit(2 * runtime.NumCPU())
	problems := make([]error, len(lanes))
	scans.Go(func() error { return r.trace(slices.Concat(lanes, r.baseCopies(base, opts))) })
	for i, lane := range lanes {
		if lane.Worktree.Path != "" && (!opts.SkipOwnWorktree || lane.Worktree.Path != r.Root) {
			scans.Go(func() error { problems[i] = r.scan(lane, opts); return nil })
		}
	}
	if err := scans.Wait(); err != nil {
		return nil, err
	}

	found := &Lanes{Base: base}
	for i, lane := range lanes {
		// What was read of a worktree as it was removed is nobody's work. Its branch stays.
		if lane.Worktree.Path != r.Root && lane.Worktree.isGone() {
			if lane.Branch == "" {
				continue
			}
			lane.Worktree = Worktree{}
			lane.Uncommitted = nil
			lane.overlay = nil
			problems[i] = nil
		}
		lane.Problem = cmp.Or(lane.Problem, problems[i], r.noteIncoming(lane))
		lane.setOverlay(lane.overlay)
		lane.State = r.stateOf(lane, opts.StaleAfter)
		if lane.Worktree.Path == r.Root && r.Root != "" {
			found.Current = lane
		}
		if lane.State == Active && !opts.ignores(lane) {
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

func (o LaneOptions) ignores(lane *Lane) bool {
	return o.Ignore != nil && (o.Ignore(lane.Name) || lane.Branch != "" && o.Ignore(lane.Branch))
}

// trace fills in what the lanes' commits tell.
func (r *Repo) trace(lanes []*Lane) error {
	heads := map[OID][]OID{}
	for _, lane := range lanes {
		if lane.Problem == nil {
			heads[lane.Base.ID] = append(heads[lane.Base.ID], lane.Head)
		}
	}
	for base, ofBase := range heads {
		histories, batchErr := r.histories(base, ofBase)
		for _, lane := range lanes {
			if lane.Base.ID != base || lane.Problem != nil {
				continue
			}
			// One damaged branch must not cost the others.
			if batchErr != nil {
				histories, lane.Problem = r.histories(base, []OID{lane.Head})
				if lane.Problem != nil {
					continue
				}
			}
			lane.history = *histories[lane.Head]
			lane.Fork = lane.history.Fork
			if lane.Fork == "" && base != "" {
				lane.Unrelated = !r.Shallow || lane.Head == ""
				if !lane.Unrelated {
					lane.Problem = fmt.Errorf("%w for %s and %s", ErrShallow, lane.Name, lane.Base.Name)
				}
			}
		}
	}
	r.separateStacks(lanes)
	for _, lane := range lanes {
		if lane.history.Landed {
			lane.committed = nil
		}
	}
	r.handOverToLocalBase(lanes)
	return r.Git.Context.Err()
}

// scan reads a lane's uncommitted work.
func (r *Repo) scan(lane *Lane, opts LaneOptions) (err error) {
	focus := opts.Focus
	if lane.Worktree.Path == r.Root {
		focus = opts.OwnFocus
	} else if lane.Head != "" && !lane.Worktree.IsCheckedOut() {
		return nil // git would list every file as deleted
	}
	if lane.Uncommitted, err = r.status(lane.Worktree, focus); err != nil {
		return err
	}
	lane.overlay, err = r.ReadPending(lane.Worktree, lane.Uncommitted)
	return err
}

// noteIncoming finds what a half-done merge brings into a lane.
func (r *Repo) noteIncoming(lane *Lane) (err error) {
	if lane.Worktree.Incoming != "" {
		lane.incoming, err = r.broughtBy(lane.Head, lane.Worktree.Incoming)
	}
	return err
}

func (r *Repo) stateOf(lane *Lane, staleAfter time.Duration) LaneState {
	checkedOut := lane.Worktree.Path != ""
	switch {
	case len(lane.Uncommitted) > 0 || lane.Worktree.Operation != "":
		return Active
	case lane.history.Landed:
		return Merged
	case !checkedOut && (lane.OnBase() || lane.Unrelated || lane.Problem == nil && len(lane.Commits) == 0):
		return Empty
	case lane.Problem == nil && len(lane.history.Commits) == 0:
		if lane.OnBase() {
			if r.isUnpushedBase(lane) {
				return Active
			}
			return Empty
		}
		// A branch that was merged and one that has not begun look alike in the graph.
		if lane.Head != "" && r.WasMadeOn(lane) {
			return Merged
		}
	case lane.idleFor(staleAfter):
		return Stale
	}
	return Active
}

// isUnpushedBase reports whether the lane is a local branch that was named as the base, with commits to push.
func (r *Repo) isUnpushedBase(lane *Lane) bool {
	if !lane.Base.isLocal() {
		return false
	}
	unpushed, _ := r.Unpushed(lane)
	return len(unpushed[lane.Name]) > 0
}

func (l *Lane) idleFor(limit time.Duration) bool {
	return limit > 0 && !l.Updated.IsZero() && time.Since(l.Updated) > limit &&
		(l.Worktree.Path == "" || time.Since(l.Worktree.lastMoved()) > limit)
}

// IsRemote reports whether the lane exists only as a remote's branch.
func (l *Lane) IsRemote() bool { return strings.HasPrefix(l.Ref, remotePrefix) && l.Name != l.Branch }

// RangeLane returns a lane of what head adds to from, whatever is checked out.
func (r *Repo) RangeLane(name string, from Base, head OID) (*Lane, error) {
	lane := &Lane{Name: name, Head: head, Base: from, State: Active}
	if err := r.trace([]*Lane{lane}); err != nil {
		return nil, err
	}
	lane.committed = lane.history.Changes
	var err error
	if lane.Unrelated || from.ID == "" {
		lane.committed, err = r.Diff(from.ID, head)
	}
	lane.Changes = lane.committed
	return lane, err
}
