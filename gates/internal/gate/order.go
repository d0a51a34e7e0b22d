package gate

import (
	"slices"
	"time"

	"gitgm/gitops"
	"gitgm/gitops/lane"
)

// Rank is a lane's place in the order of two lanes.
type Rank int

// The ranks.
const (
	Tied   Rank = iota // neither has a claim, or a commit to the files in question
	First              // it goes on, with a warning
	Second             // it gets the rule's level
)

// Standing is how the subject's lane stands to another.
type Standing struct {
	Rank Rank
	// Bare is set when either lane is a branch that nobody is known to work on.
	Bare bool
}

// Limit is the highest level that a finding about the two lanes may have; "" is no limit.
func (s Standing) Limit() Level {
	if s.Rank == Second && !s.Bare {
		return ""
	}
	return Warning
}

// IsBare reports whether a lane has neither a worktree nor a claim.
func (s *Inputs) IsBare(lane *gitops.Lane) bool {
	if s.Equals || lane.Worktree.Path != "" {
		return false
	}
	_, claimed := s.ClaimOf(lane)
	return !claimed
}

// Against orders the subject's lane and another, so that they never block each
// other. After claims, pull requests go by number. For other lanes, the files that both changed decide for every rule; the paths of the
// finding at hand count only when neither lane has committed to those.
func (s *Subject) Against(other *gitops.Lane, paths ...string) Standing {
	standing := Standing{Bare: s.IsBare(s.Lane) || s.IsBare(other)}
	disputed := paths
	if len(s.unlandedIn(s.Lane))+len(s.unlandedIn(other)) > 0 {
		overlapping, _ := s.Overlap(other)
		disputed = slices.Concat(paths, slices.DeleteFunc(slices.Clone(overlapping), s.Config.IsShared))
	}
	standing.Rank = s.rank(other, s.claimedAt(s.Lane, disputed), s.claimedAt(other, disputed))
	if standing.Rank != Tied {
		return standing
	}
	if s.Lane.IsPull() && other.IsPull() {
		standing.Rank = Second
		if s.Lane.Pull.Number < other.Pull.Number {
			standing.Rank = First
		}
		return standing
	}
	overlapping, _ := s.Overlap(other)
	for _, files := range [][]string{slices.DeleteFunc(slices.Clone(overlapping), s.Config.IsShared), paths} {
		standing.Rank = s.rank(other, s.firstCommit(s.Lane, files), s.firstCommit(other, files))
		if standing.Rank != Tied {
			break
		}
	}
	return standing
}

// rank compares two times, of which the zero time means never.
func (s *Subject) rank(other *gitops.Lane, mine, theirs time.Time) Rank {
	switch {
	case mine.IsZero() && theirs.IsZero():
		return Tied
	case mine.IsZero():
		return Second
	case theirs.IsZero(), mine.Before(theirs), mine.Equal(theirs) && s.Lane.Name < other.Name:
		return First
	}
	return Second
}

type (
	overlapKey     struct{ other *gitops.Lane }
	firstCommitKey struct{ lane string }
)

// Overlap lists the paths that both the subject's lane and another have changed.
func (s *Subject) Overlap(other *gitops.Lane) ([]string, error) {
	return once(&s.shared, overlapKey{other}, func() ([]string, error) {
		paths, err := lane.Overlap(s.Repo, s.Lane, other)
		return slices.DeleteFunc(paths, s.Config.Ignores), err
	})
}

// firstCommit is the earliest author date among the lane's commits to these paths.
func (s *Inputs) firstCommit(lane *gitops.Lane, paths []string) time.Time {
	if len(paths) == 0 || lane.State == gitops.Merged {
		return time.Time{}
	}
	// A lane whose commits cannot be read has its Problem reported by the overlap gate.
	byPath, _ := Shared(s, firstCommitKey{lane.Name + " " + string(lane.Head)}, func() (map[string]time.Time, error) {
		changes, err := s.Repo.CommitChanges(lane.Commits)
		dates := map[string]time.Time{}
		for _, commit := range lane.Commits {
			for _, change := range changes[commit.ID] {
				dates[change.Path] = earlier(dates[change.Path], commit.Authored)
			}
		}
		return dates, err
	})
	var first time.Time
	for _, path := range paths {
		first = earlier(first, byPath[path])
	}
	return first
}

func earlier(a, b time.Time) time.Time {
	if a.IsZero() || !b.IsZero() && b.Before(a) {
		return b
	}
	return a
}
