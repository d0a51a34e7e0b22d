package claims

import (
	"maps"
	"slices"

	"gitgm/gates/ledger"
	"gitgm/gitops"
	"gitgm/gitops/landed"
	"gitgm/prd"
	"gitgm/prd/formats"
)

// anyLane is the name under which what lanes hold is remembered. No branch can have it.
const anyLane = "any lane"

// Need is an item that another must start from.
type Need struct {
	Item
	// Conflict says why the plan puts the one after the other.
	Conflict prd.Conflict
}

// IsFirm reports whether the later item is wrong without this one's work, and not only kept apart from it.
func (n Need) IsFirm() bool {
	return n.Conflict.Reason == prd.Waits || n.Conflict.Reason == prd.SameFile || n.Conflict.Reason == prd.ReadsWritten
}

// Needs lists, in the plan's order, the items that were finished and that one waits for, directly or not, or is not independent of.
func (s States) Needs(plan *prd.Plan, item prd.Item, opts prd.WaveOptions) []Need {
	changed := map[string][]string{}
	for id, it := range s {
		if it.State == Finished && it.work != nil {
			changed[id] = slices.DeleteFunc(it.work.Paths(), formats.IsPlanFile)
		}
	}
	plan = plan.With(prd.Progress{Changed: changed})
	var needs []Need
	for _, other := range plan.Items {
		if other.ID == item.ID || s[other.ID].Finish == nil {
			continue
		}
		conflict, found := plan.Conflict(item.ID, other.ID, opts)
		comesLater := conflict.Reason == prd.Waits && conflict.Item == other.ID
		need := Need{s[other.ID], conflict}
		// Of all the landed items, few have a bearing on this one.
		hasBearing := need.IsFirm() || need.State == Finished
		if found && !comesLater && hasBearing {
			needs = append(needs, need)
		}
	}
	return needs
}

// StartingPoint returns the commit to build on for Finished work. What its lane has committed since,
// as after a review, comes along, unless the lane has gone on to another item.
func (t *Tracker) StartingPoint(it Item) gitops.OID {
	if t.hasGoneOn(it) {
		return it.keeper.Head
	}
	return it.Commit
}

// hasGoneOn reports whether the work's own branch has later commits, and no later item to answer for them.
func (t *Tracker) hasGoneOn(it Item) bool {
	isOwnBranch := it.keeper.Branch == it.Finish.Lane && it.keeper.Branch != t.Base.Branch
	if !isOwnBranch || it.keeper.Head == it.Commit {
		return false
	}
	lane := &gitops.Lane{ID: it.Finish.LaneID}
	claims, errClaims := ledger.Of[ledger.Claim](t.Ledger, lane)
	finishes, errFinishes := ledger.Of[ledger.Finish](t.Ledger, lane)
	hasLaterItem := slices.ContainsFunc(claims, func(e ledger.Entry[ledger.Claim]) bool { return e.Time.After(it.Finish.Time) }) ||
		slices.ContainsFunc(finishes, func(e ledger.Entry[ledger.Finish]) bool { return e.Time.After(it.Finish.Time) })
	return !hasLaterItem && errClaims == nil && errFinishes == nil
}

// Lacking picks the needs whose work, be it in a lane or in the base, a commit does not hold.
func (t *Tracker) Lacking(head gitops.OID, needs []Need) ([]Need, error) {
	var commits []gitops.OID
	for _, need := range needs {
		if need.Commit != "" {
			commits = append(commits, need.Commit)
		}
	}
	if len(commits) == 0 {
		return nil, nil
	}
	beyond, err := t.Repo.Commits(commits, []gitops.OID{head})
	if err != nil {
		return nil, err
	}
	missing := map[gitops.OID]bool{}
	for _, commit := range beyond {
		missing[commit.ID] = true
	}
	var unsure []Need
	var works []Item
	for _, need := range needs {
		if !missing[need.Commit] {
			continue
		}
		unsure = append(unsure, need)
		works = append(works, need.Item)
	}
	// The lane may have the work as other commits: its own, from before a squash, or a cherry-pick.
	landings, err := t.landingsIn(head, works)
	hasWork := func(need Need) bool {
		own := landings[need.Finish.ID]
		// Work on top of the version from before the review would conflict with the base.
		lacksReview := need.Cause == Changed && own.Arrival == landed.Whole
		return own.Landed() && !lacksReview
	}
	return slices.DeleteFunc(unsure, hasWork), err
}

// RevertedIn finds a landed dependency whose work a commit has taken out again, though the base has not. It returns the revert too.
func (t *Tracker) RevertedIn(head gitops.OID, needs []Need, states States) (Need, gitops.OID, error) {
	if len(needs) == 0 || t.isInBase(head) {
		return Need{}, "", nil
	}
	// All items count, since one may have taken another's work out on purpose.
	landings, err := t.landingsIn(head, slices.Collect(maps.Values(states)))
	for _, need := range needs {
		landing := landings[need.Finish.ID]
		isLandedDependency := need.Conflict.Reason == prd.Waits && need.State == Landed
		if isLandedDependency && landing.Arrival == landed.Reverted && !t.isInBase(landing.Commit) {
			return need, landing.Commit, nil
		}
	}
	return Need{}, "", err
}

// landingsIn looks for some items' work in a lane, and answers by the id of the finish.
func (t *Tracker) landingsIn(head gitops.OID, items []Item) (map[string]landed.Landing, error) {
	items = slices.DeleteFunc(items, func(it Item) bool { return it.work == nil || len(it.work.Parts) == 0 })
	slices.SortFunc(items, func(a, b Item) int { return a.Finish.Time.Compare(b.Finish.Time) })
	works := make([]landed.Work, len(items))
	for i, it := range items {
		works[i] = landed.Work{Key: it.Finish.ID, Commit: it.Finish.Commit, Minor: t.isMinor, Fingerprint: it.work}
	}
	return landed.Find(t.Repo, gitops.Base{Name: anyLane, ID: head}, works)
}

// Prelude is a merge that must come before another, or that one would conflict with its own squashed past.
type Prelude struct {
	Commit gitops.OID
	// Superseded is set when the lane has that work already, as other commits, and must keep its own version.
	Superseded bool
}

// NextPrelude returns what to merge into head before tip, if anything. Ask again after each.
func (t *Tracker) NextPrelude(head, tip gitops.OID, states States) (Prelude, error) {
	brought, err := t.Repo.Commits([]gitops.OID{tip}, []gitops.OID{head})
	if err != nil {
		return Prelude{}, err
	}
	finished := map[gitops.OID]Item{}
	for _, it := range states {
		if it.IsFinished() && it.work != nil && len(it.work.Parts) > 0 {
			finished[it.Finish.Commit] = it
		}
	}
	upTo, err := landed.UpTo(t.Repo, t.Base, tip)
	if err != nil {
		return Prelude{}, err
	}
	var underLanded Prelude
	sawLanded := false
	for _, commit := range brought {
		it, ends := finished[commit.ID]
		if commit.ID == tip || !ends && commit.ID != upTo {
			continue
		}
		has, err := t.hasAllOf(head, commit.ID, it)
		if has || err != nil {
			return Prelude{Commit: commit.ID, Superseded: true}, err
		}
		// Work that landed without what it stood on can be passed over once that is merged.
		if sawLanded && it.State == Finished {
			underLanded.Commit = commit.ID
		}
		sawLanded = sawLanded || it.State == Landed
	}
	return underLanded, nil
}

// hasAllOf reports whether head has, as other commits, all that merging a commit would bring. It is the last of an item's, if any.
func (t *Tracker) hasAllOf(head, commit gitops.OID, it Item) (bool, error) {
	commits, err := t.Repo.Commits([]gitops.OID{commit}, []gitops.OID{head})
	if err != nil {
		return false, err
	}
	plain := slices.DeleteFunc(slices.Clone(commits), func(c gitops.Commit) bool { return len(c.Parents) > 1 })
	if it.State == Landed && len(plain) <= it.work.Commits() {
		return true, nil
	}
	whole, err := landed.NewFingerprint(t.Repo, landed.FingerprintRequest{Commits: commits, Head: commit, Base: head})
	if err != nil {
		return false, err
	}
	work := landed.Work{Key: string(whole.Since + commit + commits[len(commits)-1].ID), Commit: commit, Fingerprint: whole}
	landings, err := landed.Find(t.Repo, gitops.Base{Name: anyLane, ID: head}, []landed.Work{work})
	return landings[work.Key].Landed(), err
}
