package overlap

import (
	"errors"
	"slices"

	"gitgm/gates/internal/gate"
	"gitgm/gitops"
	"gitgm/gitops/reflog"
	"gitgm/gitops/store"
)

// rival is what a lane is compared with: another lane, or a stretch of the base in the form of one.
type rival struct {
	lane   *gitops.Lane
	isBase bool
	// isMergedIn is set for a stretch of the base that the lane already holds.
	isMergedIn bool
}

func (r rival) name() string { return r.lane.Name }

// standing orders the subject's lane and the rival. The base has always come first.
func (r rival) standing(s *gate.Subject, paths ...string) gate.Standing {
	switch {
	case !r.isBase:
		return s.AgainstInBreak(r.lane, paths...)
	// Within the lane's own files, one edit may well break what the next one mends.
	case r.isMergedIn && s.View == gate.Edit:
		return gate.Standing{Rank: gate.Tied}
	}
	return gate.Standing{Rank: gate.Second}
}

func asRivals(lanes []*gitops.Lane) []rival {
	rivals := make([]rival, len(lanes))
	for i, other := range lanes {
		rivals[i] = rival{lane: other}
	}
	return rivals
}

// gainsOfSubject is gainsOfBase for a subject. A range of a lane's own commits is held to that lane's base too.
func gainsOfSubject(s *gate.Subject) ([]rival, error) {
	gains, err := gainsOfBase(s.Inputs, s.Lane)
	whole := s.Range.Whole
	if whole == nil || lacksBase(s.Lane) || !lacksBase(whole) {
		return gains, err
	}
	stretch, errWhole := stretchOfBase(s.Inputs, whole.Base, whole.Fork, whole.Base.ID)
	return slices.Insert(gains, 0, rival{lane: stretch, isBase: true}), errors.Join(err, errWhole)
}

func lacksBase(lane *gitops.Lane) bool { return lane.Fork != "" && lane.Fork != lane.Base.ID }

// gainsOfBase gives what the base has gained since a lane left it: what the lane still lacks, and then what it has taken in.
func gainsOfBase(s *gate.Inputs, lane *gitops.Lane) ([]rival, error) {
	if lane.Fork == "" {
		return nil, nil
	}
	fork := lastHeldOfBase(s.Repo, lane)
	earlier := earlierForks(s.Repo, lane)
	if fork != lane.Fork {
		earlier = append(earlier, lane.Fork)
	}
	var gains []rival
	var failures []error
	add := func(from, to gitops.OID, isMergedIn bool) {
		stretch, err := stretchOfBase(s, lane.Base, from, to)
		failures = append(failures, err)
		if len(stretch.Changes) > 0 {
			gains = append(gains, rival{lane: stretch, isBase: true, isMergedIn: isMergedIn})
		}
	}
	add(fork, lane.Base.ID, false)
	for _, from := range earlier {
		add(from, fork, true)
	}
	return gains, errors.Join(failures...)
}

// lastHeldOfBase is the newest commit of the base that a lane's files hold. They hold what a half-done merge brings.
func lastHeldOfBase(repo *gitops.Repo, lane *gitops.Lane) gitops.OID {
	if incoming := lane.Worktree.Incoming; incoming != "" && isBetween(repo, lane.Fork, incoming, lane.Base.ID) {
		return incoming
	}
	return lane.Fork
}

// hasBaseChangedSince reports whether the base has a change to a file that the subject's lane lacks.
func hasBaseChangedSince(s *gate.Subject, path string) bool {
	lacked, err := stretchOfBase(s.Inputs, s.Lane.Base, lastHeldOfBase(s.Repo, s.Lane), s.Lane.Base.ID)
	return err == nil && gitops.HasChange(lacked.Changes, path)
}

type stretchKey struct {
	base     string
	from, to gitops.OID
}

// stretchOfBase is a lane that left the base at one commit, and stands at a later one.
func stretchOfBase(s *gate.Inputs, base gitops.Base, from, to gitops.OID) (*gitops.Lane, error) {
	return gate.Shared(s, stretchKey{base.Name, from, to}, func() (*gitops.Lane, error) {
		changes, err := s.Repo.Diff(from, to)
		return &gitops.Lane{Name: base.Name, Base: base, Head: to, Fork: from, Changes: changes, History: gitops.History{Changes: changes}}, err
	})
}

// earlierForks lists where a lane stood on the base before it merged it in, or was rebased on it.
// Of many it keeps the first, which covers all the names that the lane began with, and the last, which covers its newest work.
func earlierForks(repo *gitops.Repo, lane *gitops.Lane) []gitops.OID {
	if len(lane.History.Commits) == 0 && lane.Worktree.Path == "" {
		return nil
	}
	var forks []gitops.OID // newest first
	own := lane.History.CommitSet()
	for _, commit := range lane.History.Commits {
		for _, parent := range commit.Parents {
			if !own[parent] {
				forks = append(forks, parent)
			}
		}
	}
	if lane.IsLocalBranch() && !lane.OnBase() {
		forks = append(forks, reflog.StartPoints(repo, lane.Branch)...)
	}
	forks = slices.DeleteFunc(forks, func(fork gitops.OID) bool { return fork == lane.Fork })
	if len(forks) > 2 {
		forks = []gitops.OID{forks[0], forks[len(forks)-1]}
	}
	return slices.DeleteFunc(slices.Compact(forks), func(fork gitops.OID) bool { return !isAncestor(repo, fork, lane.Fork) })
}

func isBetween(repo *gitops.Repo, first, middle, last gitops.OID) bool {
	return isAncestor(repo, first, middle) && isAncestor(repo, middle, last)
}

// isAncestor is false for a commit that git no longer has, as a reflog may name.
func isAncestor(repo *gitops.Repo, ancestor, descendant gitops.OID) bool {
	ask := func() (bool, error) { return repo.IsAncestor(ancestor, descendant) }
	// A shallow clone may answer otherwise once it is deepened.
	if repo.Shallow {
		is, err := ask()
		return is && err == nil
	}
	is, err := store.Cached(repo.Store, "ancestor", []string{string(ancestor), string(descendant)}, ask)
	return is && err == nil
}
