package undone

import (
	"fmt"
	"slices"

	"gitgm/gitops"
	"gitgm/gitops/store"
)

// screen is a file's history in brief. It clears nearly every change by the lane's content alone, with no other blob read.
type screen struct {
	// Earlier are the ids of its versions, and Deltas how the newest of those differ from the base's file.
	Earlier []gitops.OID
	Deltas  [][]jointCount
}

// jointCount is how often a joint is in the base's file, and in an earlier version.
type jointCount struct {
	Hash          uint64
	Base, Earlier int
}

// mayBeStale is false only for a change in which findStale would find nothing.
func (s *search) mayBeStale(change gitops.Change) (bool, error) {
	key := []string{string(s.tip), change.Path, fmt.Sprint(s.Repo.Shallow)}
	brief, err := store.Cached(s.Repo.Store, "file-history", key, func() (screen, error) { return s.screenOf(change) })
	if err != nil || len(brief.Earlier) == 0 {
		return false, err
	}
	if slices.Contains(brief.Earlier, change.New.ID) {
		return true, nil
	}
	lane := s.texts.of(change.New).joints
	return slices.ContainsFunc(brief.Deltas, func(delta []jointCount) bool { return isNearerToEarlier(lane, delta) }), nil
}

func (s *search) screenOf(change gitops.Change) (screen, error) {
	recent, err := readHistory(s.Inputs, s.tip, recentCommits)
	var brief screen
	for i, earlier := range recent.versions(change.Path) {
		brief.Earlier = append(brief.Earlier, earlier.Blob.ID)
		if i < patience {
			brief.Deltas = append(brief.Deltas, deltaOf(s.texts.of(change.Old).joints, s.texts.of(earlier.Blob).joints))
		}
	}
	return brief, err
}

func deltaOf(base, earlier bag) []jointCount {
	differing := base.without(earlier)
	differing.add(earlier.without(base))
	var delta []jointCount
	for hash := range differing {
		delta = append(delta, jointCount{Hash: hash, Base: base[hash], Earlier: earlier[hash]})
	}
	return delta
}

func isNearerToEarlier(lane bag, delta []jointCount) bool {
	apart := func(a, b int) int { return max(a-b, b-a) }
	gain := 0
	for _, count := range delta {
		gain += apart(lane[count.Hash], count.Base) - apart(lane[count.Hash], count.Earlier)
	}
	return gain > 0
}
