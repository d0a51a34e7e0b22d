package lane

import (
	"log/slog"
	"runtime"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"gitgm/gitops"
)

// Search is Find in steps, for a caller that learns from its own lane how much of the other worktrees it needs.
type Search struct {
	finder
	started time.Time
	// traced are the lanes with what their commits tell.
	traced    []*gitops.Lane
	committed committedChanges
	// lanes has each of them completed, or nil while its worktree is unread, and once it is gone.
	lanes []*gitops.Lane
}

// Begin reads all but the other worktrees. Their lanes are missing until Read.
func Begin(r *gitops.Repo, opts Options) (*Search, error) { return begin(r, opts, (*finder).isCurrent) }

// begin reads the histories and some worktrees side by side.
func begin(r *gitops.Repo, opts Options, isWanted func(*finder, *gitops.Lane) bool) (*Search, error) {
	s := &Search{finder: finder{repo: r, opts: opts}, started: time.Now()}
	var err error
	s.state, err = r.State()
	if err != nil {
		return nil, err
	}
	s.base, err = r.FindBase(opts.Base)
	if err != nil {
		return nil, err
	}
	s.traced = s.candidates()
	s.lanes = make([]*gitops.Lane, len(s.traced))
	var wanted []int
	for i, lane := range s.traced {
		if lane.Worktree.Path == "" || isWanted(&s.finder, lane) {
			wanted = append(wanted, i)
		}
	}
	var tracing errgroup.Group
	tracing.Go(func() (err error) {
		s.committed, err = trace(r, slices.Concat(s.traced, s.baseCopies()))
		return err
	})
	scans := s.scanEach(wanted, opts.Focus)
	if err := tracing.Wait(); err != nil {
		return nil, err
	}
	s.complete(wanted, scans)
	return s, nil
}

// Read reads those of the other worktrees that are picked, and reports whether there were any. The focus is as in Options.
// Picks gets a lane as it was last read, if it was. A lane that is read again is a new value.
func (s *Search) Read(focus []string, picks func(*gitops.Lane) bool) bool {
	var wanted []int
	for i, lane := range s.traced {
		if s.lanes[i] != nil {
			lane = s.lanes[i]
		}
		if lane.Worktree.Path != "" && !s.isCurrent(lane) && picks(lane) {
			wanted = append(wanted, i)
		}
	}
	s.complete(wanted, s.scanEach(wanted, focus))
	return len(wanted) > 0
}

func (s *Search) scanEach(wanted []int, focus []string) []scan {
	scans := make([]scan, len(wanted))
	var reads errgroup.Group
	reads.SetLimit(2 * runtime.NumCPU())
	for n, i := range wanted {
		if s.traced[i].Worktree.Path != "" {
			reads.Go(func() error {
				scans[n] = s.scan(s.traced[i], focus)
				return nil
			})
		}
	}
	_ = reads.Wait() // a failure is in its scan
	return scans
}

func (s *Search) complete(wanted []int, scans []scan) {
	for n, i := range wanted {
		s.lanes[i] = s.completed(s.traced[i], s.committed[s.traced[i]], scans[n])
	}
}

// Current returns the lane of the Repo's own worktree, or nil.
func (s *Search) Current() *gitops.Lane {
	i := slices.IndexFunc(s.traced, s.isCurrent)
	if i < 0 {
		return nil
	}
	return s.lanes[i]
}

// Lanes returns the lanes that have been read.
func (s *Search) Lanes() *gitops.Lanes {
	lanes := slices.DeleteFunc(slices.Clone(s.lanes), func(lane *gitops.Lane) bool { return lane == nil })
	found := s.sort(lanes)
	if log := s.repo.Store.Logger("lanes"); log.Enabled(s.repo.Git.Context, slog.LevelDebug) {
		for _, lane := range lanes {
			log.Debug("saw", "lane", lane.Name, "state", lane.State, "ignored", s.opts.ignores(lane), "files", len(lane.Changes), "problem", lane.Problem)
		}
		log.Debug("found", "base", s.base.Name, "lanes", len(found.List), "took", time.Since(s.started))
	}
	return found
}
