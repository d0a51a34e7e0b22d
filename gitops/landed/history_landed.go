package landed

import (
	"slices"

	"gitgm/gitops"
	"gitgm/gitops/merge"
)

// maxLandingSearch bounds how many of the base's commits are searched for a lane's patch.
const maxLandingSearch = 2000

// maxSquashTries bounds how many commits that change all of a lane's files are compared with it.
const maxSquashTries = 20

// maxLandedDepth bounds how far below a lane's last commit a landed part is looked for.
const maxLandedDepth = 30

// markPartlyLanded finds the heads that went on after their work landed by rebase or
// squash, or that were stacked on a branch that landed so and is gone.
func markPartlyLanded(r *gitops.Repo, base gitops.OID, heads []gitops.OID, histories map[gitops.OID]*gitops.History) error {
	var earlier []gitops.OID
	parts := map[gitops.OID]*gitops.History{}
	for _, head := range heads {
		h := histories[head]
		if h.Landed || len(h.Commits) < 2 || !baseChangedAny(r, base, h.Changes) {
			continue
		}
		for _, commit := range h.Commits[1:min(len(h.Commits), 1+maxLandedDepth)] {
			if parts[commit.ID] == nil {
				parts[commit.ID] = &gitops.History{}
				earlier = append(earlier, commit.ID)
			}
		}
	}
	if len(earlier) == 0 {
		return nil
	}
	if err := traceHistories(r, base, earlier, parts); err != nil {
		return err
	}
	if err := markLanded(r, base, base, earlier, parts); err != nil {
		return err
	}
	for _, head := range heads {
		h := histories[head]
		// A lane that has merged the base since has that work behind its fork already.
		hasLanded := func(c gitops.Commit) bool {
			part := parts[c.ID]
			return part != nil && part.Landed && part.Fork == h.Fork
		}
		if i := slices.IndexFunc(h.Commits, hasLanded); i > 0 && !h.Landed {
			h.LandedUpTo = h.Commits[i].ID
		}
		isSure := func(c gitops.Commit) bool { return hasLanded(c) && !parts[c.ID].Resembles }
		if i := slices.IndexFunc(h.Commits, isSure); i > 0 {
			h.SurelyUpTo = h.Commits[i].ID
		}
	}
	return nil
}

// markLanded finds the heads whose changes reached the base by rebase or squash.
// Branch is the commit whose history is the base's own: base itself, unless landed work was joined to that.
func markLanded(r *gitops.Repo, base, branch gitops.OID, heads []gitops.OID, histories map[gitops.OID]*gitops.History) error {
	unsure, err := markHeld(r, base, heads, histories)
	if err != nil {
		return err
	}
	// Once the base has edited those lines again, only its history shows the landing.
	recorded, err := markRecorded(r, branch, heads, histories)
	if err != nil {
		return err
	}
	unsure = slices.DeleteFunc(unsure, func(head gitops.OID) bool { return histories[head].Landed })
	traced := slices.Concat(recorded, unsure)
	if len(traced) == 0 {
		return nil
	}
	var forks []gitops.OID
	for _, head := range traced {
		forks = append(forks, histories[head].Fork)
	}
	oldest, err := r.CommonAncestor(forks[0], forks[1:]...)
	if err != nil {
		return err
	}
	if err := markLandedByPatch(r, base, oldest, unsure, histories); err != nil {
		return err
	}
	t, err := timelineOf(r, timelineRequest{tip: branch, excluded: oldest, limit: maxLandingSearch})
	if err != nil {
		return err
	}
	if err := markReviewed(t, unsure, histories); err != nil {
		return err
	}
	return unmarkReverted(t, branch, traced, histories)
}

// markHeld finds the heads whose merge would change nothing. It returns the others of which the base has changed every file.
func markHeld(r *gitops.Repo, base gitops.OID, heads []gitops.OID, histories map[gitops.OID]*gitops.History) (unsure []gitops.OID, err error) {
	var requests []merge.Request
	for _, head := range heads {
		h := histories[head]
		touched, same, err := baseHolds(r, base, h.Changes)
		if err != nil {
			return nil, err
		}
		h.Landed = same
		if touched && !same {
			requests = append(requests, merge.Request{Ours: base, Theirs: head})
		}
	}
	if len(requests) == 0 {
		return nil, nil
	}
	baseTree, err := r.TreeOf(base)
	if err != nil {
		return nil, err
	}
	results, errs := merge.Batch(r, requests)
	for i, merged := range results {
		head := requests[i].Theirs
		switch {
		case errs[i] != nil:
			return nil, errs[i]
		case merged.Clean() && merged.Tree == baseTree:
			histories[head].Landed = true
		default:
			unsure = append(unsure, head)
		}
	}
	return unsure, nil
}

// unmarkReverted takes back the landing of the heads whose work a later commit has reverted.
func unmarkReverted(t *timeline, base gitops.OID, heads []gitops.OID, histories map[gitops.OID]*gitops.History) error {
	s := &search{marker: newMarker(t.repo), tip: base, found: map[string]Landing{}}
	for _, head := range heads {
		h := histories[head]
		if !h.Landed {
			continue
		}
		fingerprint, err := s.fingerprint(FingerprintRequest{Commits: h.Commits, Head: head})
		if err != nil {
			return err
		}
		s.follow(t, t.after(h.Fork), Work{Key: string(head), Commit: head, Fingerprint: fingerprint})
		if s.found[string(head)].Arrival == Reverted {
			h.Landed = false
			h.Resembles = false
		}
	}
	return nil
}

// markReviewed finds the heads that one commit squashed with small changes.
func markReviewed(t *timeline, heads []gitops.OID, histories map[gitops.OID]*gitops.History) error {
	marker := newMarker(t.repo)
	for _, head := range heads {
		h := histories[head]
		if h.Landed {
			continue
		}
		squashes, err := t.possibleSquashes(h)
		if err != nil {
			return err
		}
		if len(squashes) == 0 {
			continue
		}
		work := Work{Commit: head}
		work.Fingerprint, err = marker.fingerprint(FingerprintRequest{Commits: h.Commits, Head: head})
		if err != nil {
			return err
		}
		for _, step := range squashes {
			found := marker.match(work.Fingerprint, step.parent, step.id, nil)
			// The lane may have gone on after the squash, and what a review added is not that commit.
			if step.names(work) < byCommit && (found.lacksLast || len(h.Commits) > 1 && marker.stopsShort(step.id, h)) {
				continue
			}
			landing := Landing{}.after(found, step, work)
			isNamedReview := landing.Arrival == Reviewed && landing.Named
			isOwnSquash := found.gains() || found.isReworded() || isNamedReview
			isSquash := isOwnSquash && landing.Landed()
			// Two lanes that do one job may well have one subject.
			saysItIsOne := landing.Named && step.names(work) >= bySquash
			if isSquash && (saysItIsOne || !changesElsewhere(t.repo, step.id, head, h)) {
				isSure := landing.Named && marker.hasSeen(step, work, h)
				h.Landed = marker.err == nil
				h.Resembles = h.Landed && !isSure
				break
			}
		}
	}
	return marker.err
}

// possibleSquashes lists the first advances, after a head's work, that change all of its files.
func (t *timeline) possibleSquashes(h *gitops.History) ([]*advance, error) {
	var found []*advance
	for i := t.after(h.Fork); i < len(t.advances) && len(found) < maxSquashTries; i++ {
		if !t.advances[i].follows(h.Commits[0].Authored) {
			continue
		}
		changes, err := t.changesAt(i)
		if err != nil {
			return nil, err
		}
		isLeftOut := func(own gitops.Change) bool {
			_, changed := gitops.ChangeAt(changes, own.Path)
			return !changed
		}
		if !slices.ContainsFunc(h.Changes, isLeftOut) {
			found = append(found, &t.advances[i])
		}
	}
	return found, nil
}

// baseChangedAny reports whether the base is known to have changed one of these paths.
func baseChangedAny(r *gitops.Repo, base gitops.OID, changes []gitops.Change) bool {
	return slices.ContainsFunc(changes, func(c gitops.Change) bool {
		inBase, err := r.FilesAt(base).Blob(c.Path)
		return err == nil && inBase != c.Old
	})
}

// baseHolds reports whether the base has changed every one of these paths, and whether to the same content.
func baseHolds(r *gitops.Repo, base gitops.OID, changes []gitops.Change) (touched, same bool, err error) {
	same = len(changes) > 0
	for _, change := range changes {
		inBase, err := r.FilesAt(base).Blob(change.Path)
		if err != nil || inBase == change.Old {
			return false, false, err
		}
		same = same && inBase == change.New
	}
	return len(changes) > 0, same, nil
}

// markLandedByPatch finds the heads whose whole patch the base has in one commit, or each of whose patches it has.
func markLandedByPatch(r *gitops.Repo, base, oldest gitops.OID, heads []gitops.OID, histories map[gitops.OID]*gitops.History) error {
	if len(heads) == 0 {
		return nil
	}
	var wholes, steps []gitops.Span
	for _, head := range heads {
		h := histories[head]
		wholes = append(wholes, gitops.Span{From: h.Fork, To: head})
		steps = append(steps, gitops.SpansOf(h.Commits)...)
	}
	since, err := r.RevList(gitops.RevListRequest{Heads: []gitops.OID{base}, Excluded: []gitops.OID{oldest}, NoMerges: true, Limit: maxLandingSearch})
	if err != nil {
		return err
	}
	steps = append(steps, gitops.SpansOf(since)...)
	wholePatch, err := r.PatchIDs(wholes)
	if err != nil {
		return err
	}
	stepPatch, err := r.PatchIDs(steps)
	if err != nil {
		return err
	}
	landedAs := map[string]gitops.OID{}
	for _, commit := range slices.Backward(since) {
		landedAs[stepPatch[commit.ID]] = commit.ID
	}
	marker := newMarker(r)
	for _, head := range heads {
		h := histories[head]
		landed := func(patch string) bool {
			if patch == "" || landedAs[patch] == "" {
				return false
			}
			// A patch from before the fork was reverted since, and the lane brings it back.
			before, err := r.IsAncestor(landedAs[patch], h.Fork)
			return err == nil && !before
		}
		patches := slices.DeleteFunc(slices.Clone(h.Commits), func(c gitops.Commit) bool { return stepPatch[c.ID] == "" })
		isMissing := func(c gitops.Commit) bool { return !landed(stepPatch[c.ID]) }
		// The whole patch keeps its name when a later commit only moves the work's lines.
		isSquashed := landed(wholePatch[head]) && !marker.stopsShort(landedAs[wholePatch[head]], h)
		isRebased := len(patches) > 0 && !slices.ContainsFunc(patches, isMissing) && !marker.stopsShort(landedAs[stepPatch[patches[0].ID]], h)
		switch {
		case isSquashed:
			h.Landed = !changesElsewhere(r, landedAs[wholePatch[head]], head, h)
		case isRebased:
			h.Landed = !changesElsewhere(r, landedAs[stepPatch[patches[0].ID]], head, h)
		}
	}
	return marker.err
}
