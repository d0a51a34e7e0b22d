package landed

import (
	"slices"

	"gitgm/gitops"
)

// Note records that a base which holds these tips has the work of a lane's head, and so of its part, as other commits. It is for a lane
// that is about to be deleted while another builds on that part: nothing else would then show that the part has landed.
func Note(r *gitops.Repo, tips []gitops.OID, part, head gitops.OID) {
	r.Store.State("landed-with", string(part)).Store(head)
	r.Store.State("landed", string(part)).Store(tips)
}

// isNoted reports whether a base has a part's work by the word of a [Note], and has not reverted it since.
func isNoted(r *gitops.Repo, base, part gitops.OID) (bool, error) {
	var tips []gitops.OID
	if !r.Store.State("landed", string(part)).Load(&tips) || len(tips) == 0 {
		return false, nil
	}
	if slices.ContainsFunc(tips, func(tip gitops.OID) bool { return !r.Objects.HasCommit(tip) }) {
		return false, nil
	}
	lacking, err := r.Commits(tips, []gitops.OID{base})
	if err != nil || len(lacking) > 0 {
		return false, err
	}
	// The lane may have rewritten all of the part, and a revert then shows only against its head.
	heads := []gitops.OID{part}
	var head gitops.OID
	if r.Store.State("landed-with", string(part)).Load(&head) && head != part && r.Objects.HasCommit(head) {
		heads = append(heads, head)
	}
	isReverted, err := isRevertedSince(r, base, tips, heads)
	return !isReverted, err
}

// isRevertedSince reports whether a base has taken out the work of one of some heads, which it had at these tips.
func isRevertedSince(r *gitops.Repo, base gitops.OID, tips, heads []gitops.OID) (bool, error) {
	t, err := timelineOf(r, timelineRequest{tip: base, excluded: tips[0], limit: maxLandingSearch})
	if err != nil {
		return false, err
	}
	s := &search{marker: newMarker(r), tip: base, found: map[string]Landing{}}
	for _, head := range heads {
		commits, err := r.Commits([]gitops.OID{head}, tips)
		if err != nil {
			return false, err
		}
		work := Work{Key: string(head), Commit: head}
		work.Fingerprint, err = s.fingerprint(FingerprintRequest{Commits: commits, Head: head})
		if err != nil {
			return false, err
		}
		s.found[work.Key] = Landing{Arrival: Whole}
		s.follow(t, 0, work)
		if !s.found[work.Key].Landed() {
			return true, nil
		}
	}
	return false, nil
}
