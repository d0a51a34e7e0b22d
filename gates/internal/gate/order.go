package gate

import (
	"slices"
	"time"

	"gitgm/gates/claims"
	"gitgm/gates/internal/once"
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
	return !s.Policy.Equals && lane.Worktree.Path == "" && !s.Claims.HasAny(lane)
}

// IsHotfix reports whether the subject is work on the base branch itself, and not on an item that was started there.
func (s *Subject) IsHotfix() bool { return s.Lane.OnBase() && !s.Claims.HasAny(s.Lane) }

// IsHotfixOver reports whether the subject is a hotfix, and a finding is about a lane that has not landed.
func (s *Subject) IsHotfixOver(finding Finding) bool {
	if len(finding.Related) == 0 {
		return false
	}
	isUnlanded := !slices.Contains([]string{"", s.Lane.Name, s.Lane.Base.Name}, finding.Deciding()[0].Lane)
	return isUnlanded && s.IsHotfix()
}

// Against orders the subject's lane and another, so that they never block each other.
// The earlier claim goes first, then the lower number if the policy says so, then the earlier commit.
func (s *Subject) Against(other *gitops.Lane, paths ...string) Standing {
	rank := s.rankByClaims(other, paths)
	if rank == Tied && s.Policy.RankByNumber {
		rank = Second
		if s.Lane.Pull.Number < other.Pull.Number {
			rank = First
		}
	}
	// The files that both changed decide for every rule, so that all findings agree.
	// The paths of the finding at hand count only when neither lane has committed to those.
	if rank == Tied {
		rank = s.rankByCommits(other, s.overlapLessShared(other))
	}
	if rank == Tied {
		rank = s.rankByCommits(other, paths)
	}
	return Standing{Rank: rank, Bare: s.IsBare(s.Lane) || s.IsBare(other)}
}

// AgainstInBreak is Against for changes that merge and then fail. What the local base branch
// has committed goes first even before a push, since nobody will take it back for a lane.
func (s *Subject) AgainstInBreak(other *gitops.Lane, paths ...string) Standing {
	areWeIn := s.isInLocalBase(s.Lane, paths)
	areTheyIn := s.isInLocalBase(other, paths)
	switch {
	case areWeIn == areTheyIn:
		return s.Against(other, paths...)
	case areWeIn:
		return Standing{Rank: First}
	}
	return Standing{Rank: Second}
}

func (s *Inputs) isInLocalBase(lane *gitops.Lane, paths []string) bool {
	isBaseItself := lane.OnBase() && !s.Claims.HasAny(lane)
	return (lane.InLocalBase || isBaseItself) && !slices.ContainsFunc(paths, lane.HasUncommitted)
}

// AgainstClaim is Against for a lane that may be known only by its claim.
func (s *Subject) AgainstClaim(rival claims.Claim, paths ...string) Standing {
	if rival.Holder != nil {
		return s.Against(rival.Holder, paths...)
	}
	rank := s.rank(rival.Lane, s.Claims.ClaimedAt(s.Lane, paths), rival.Time)
	return Standing{Rank: rank, Bare: s.IsBare(s.Lane)}
}

func (s *Subject) rankByClaims(other *gitops.Lane, paths []string) Rank {
	if s.Claims.HasUnlanded(s.Lane) || s.Claims.HasUnlanded(other) {
		paths = slices.Concat(paths, s.overlapLessShared(other))
	}
	return s.rank(other.Name, s.Claims.ClaimedAt(s.Lane, paths), s.Claims.ClaimedAt(other, paths))
}

func (s *Subject) rankByCommits(other *gitops.Lane, paths []string) Rank {
	return s.rank(other.Name, s.firstCommit(s.Lane, paths), s.firstCommit(other, paths))
}

// overlapLessShared lists the paths that both lanes changed, but for those that every lane is expected to.
func (s *Subject) overlapLessShared(other *gitops.Lane) []string {
	paths, _ := s.Overlap(other) // the overlap gate reports a failure
	return slices.DeleteFunc(slices.Clone(paths), s.Config.IsShared)
}

// rank compares two times, of which the zero time means never.
func (s *Subject) rank(other string, mine, theirs time.Time) Rank {
	switch {
	case mine.IsZero() && theirs.IsZero():
		return Tied
	case mine.IsZero():
		return Second
	case theirs.IsZero(), mine.Before(theirs), mine.Equal(theirs) && s.Lane.Name < other:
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
	return once.Get(&s.shared, overlapKey{other}, func() ([]string, error) {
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
