package claims

import (
	"cmp"
	"slices"
	"strings"
	"sync"
	"time"

	"gitgm/gates/ledger"
	"gitgm/gitops"
	"gitgm/gitops/landed"
	"gitgm/gitops/laneid"
	"gitgm/gitops/remotes"
	"gitgm/gitops/store"
	"gitgm/prd"
)

// Tracker follows finished work from its lane into one commit of the base. It is safe for concurrent use.
type Tracker struct {
	Repo   *gitops.Repo
	Ledger *ledger.Ledger
	Base   gitops.Base
	// Shared picks the paths that every item may change.
	Shared func(path string) bool
	// ReopenedAt says when an item's own tool opened it again.
	ReopenedAt func(id string) time.Time

	mu sync.Mutex
	// traced holds what became of each list of finishes that was asked for.
	traced map[string]map[string]Item
}

// Read gives the state of each item. With an unreadable ledger, the plan stands as written.
func (t *Tracker) Read(items []prd.Item, claims []Claim) States {
	finishes := t.finishesOf(items)
	traced := t.traceOnce(finishes)
	states := make(States, len(items))
	for _, f := range finishes {
		// A finish whose work is lost does not undo another.
		found := traced[f.ID]
		if !f.of.Done() && f.Time.Before(t.ReopenedAt(f.Item)) {
			found = found.as(Lost, Reopened)
		}
		if earlier := states[f.Item]; found.State != Lost || !earlier.IsFinished() {
			states[f.Item] = found
		}
	}
	lanes := map[string]string{}
	for _, claim := range claims {
		if claim.Lapsed == "" {
			lanes[claim.Item] = claim.LaneName()
		}
	}
	for _, item := range items {
		found := states[item.ID]
		lane, claimed := lanes[item.ID]
		switch {
		case found.IsFinished():
		case item.Done():
			found = Item{State: Done, Lane: lane, Finish: found.Finish}
		case claimed:
			found = Item{State: InProgress, Lane: lane}
		case item.IsHeld():
			found = Item{State: Held, hold: item.Held}
		case found.State == Lost:
		case item.Status == prd.InProgress:
			found.State = InProgress
		default:
			found.State = Pending
		}
		found.ID = item.ID
		states[item.ID] = found
	}
	return states
}

// hasLanded reports whether the base holds one finish's work. Its item may no longer be among the plan's.
func (t *Tracker) hasLanded(items []prd.Item, event ledger.FinishEvent) bool {
	it, isPlanned := t.traceOnce(t.finishesOf(items))[event.ID]
	if !isPlanned {
		it = t.traceOnce([]finish{{FinishEvent: event}})[event.ID]
	}
	return it.State == Landed
}

// finish is a finish that stands, with the item that it is of.
type finish struct {
	ledger.FinishEvent
	of prd.Item
}

// titles are what a pull request for the work is likely to be called. One bare word is anybody's subject.
func (f finish) titles() []string {
	var titles []string
	if strings.Contains(f.of.Subject, " ") {
		titles = append(titles, f.of.Subject, f.Item+": "+f.of.Subject)
	}
	if strings.Contains(f.Lane, "/") {
		titles = append(titles, f.Lane)
	}
	return titles
}

// finishesOf lists them oldest first.
func (t *Tracker) finishesOf(items []prd.Item) []finish {
	ids := make([]string, len(items))
	for i, item := range items {
		ids[i] = item.ID
	}
	all, _ := t.Ledger.Finishes(ids...) // the ledger gate reports a failure
	var finishes []finish
	for _, item := range items {
		for _, event := range all[item.ID] {
			if event.IsOf(ledger.TaskOf(item)) {
				finishes = append(finishes, finish{event, item})
			}
		}
	}
	slices.SortStableFunc(finishes, func(a, b finish) int { return a.Time.Compare(b.Time) })
	return finishes
}

func (t *Tracker) traceOnce(finishes []finish) map[string]Item {
	var key strings.Builder
	for _, f := range finishes {
		key.WriteString(f.ID)
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.traced == nil {
		t.traced = map[string]map[string]Item{}
	}
	if t.traced[key.String()] == nil {
		t.traced[key.String()] = t.trace(finishes)
	}
	return t.traced[key.String()]
}

// trace finds what became of each finish's work, by the finish's id: first in the base, and then on the branches.
func (t *Tracker) trace(finishes []finish) map[string]Item {
	prints := t.fingerprints(finishes)
	var works []landed.Work
	var requests []landed.TipRequest
	for _, f := range finishes {
		if prints[f.ID] == nil || len(prints[f.ID].Parts) == 0 {
			continue
		}
		work := landed.Work{Key: f.ID, Commit: f.Commit, Titles: f.titles(), Minor: t.isMinor, Fingerprint: prints[f.ID]}
		works = append(works, work)
		requests = append(requests, landed.TipRequest{Work: work, Branch: f.Lane})
	}
	landings, errBase := landed.Find(t.Repo, t.Base, works)
	missing := slices.DeleteFunc(requests, func(req landed.TipRequest) bool { return landings[req.Key].Landed() })
	keepers, errBranches := landed.FindTips(t.Repo, t.Base, missing)
	failure := cmp.Or(errBase, errBranches)
	traced := map[string]Item{}
	for _, f := range finishes {
		found := Item{ID: f.Item, Finish: &f.FinishEvent, work: prints[f.ID], landing: landings[f.ID], keeper: keepers[f.ID]}
		if failure != nil {
			found.landing.Doubt = failure.Error()
		}
		if found.work == nil {
			traced[f.ID] = t.judgeOld(found, f.of)
		} else {
			traced[f.ID] = t.judge(found)
		}
	}
	return traced
}

// judge gives finished work its state.
func (t *Tracker) judge(it Item) Item {
	isKept := it.keeper.Head != ""
	switch {
	case len(it.work.Parts) == 0 && it.Finish.NoChange != "":
		return it.as(Done, NoChange)
	case len(it.work.Parts) == 0:
		return it.as(Done, Plain)
	case it.landing.Arrival == landed.Whole:
		it.Commit = it.landing.Commit
		return it.as(Landed, Plain)
	case it.landing.Arrival == landed.Reviewed:
		it.Commit = it.landing.Commit
		return it.as(Landed, Changed)
	case it.landing.Arrival == landed.Reverted:
		return it.as(Lost, Reverted)
	}
	it.Commit = t.landedWithBranch(it)
	if it.Commit != "" {
		return it.as(Landed, Plain)
	}
	cause := Plain
	if it.landing.Arrival == landed.Partial {
		cause = Partly
	}
	switch {
	case isKept:
		it.Commit = it.keeper.Commit
		if cause == Plain && t.hasGoneOn(it) {
			cause = WentOn
		}
		return it.as(Finished, cause)
	case it.landing.Doubt != "":
		return it.as(Finished, Unreadable)
	case cause == Partly && it.Finish.Work == nil:
		// A fingerprint that was made afterwards is too rough to reopen work which has counted as landed.
		return it.as(Done, Untraceable)
	case t.mayBeElsewhere(it.Finish):
		return it.as(Finished, Elsewhere)
	}
	return it.as(Lost, cause)
}

func (it Item) as(state State, cause Cause) Item {
	it.State = state
	it.Cause = cause
	if state == Finished {
		it.Lane = cmp.Or(it.keeper.Name, it.Finish.Lane)
	}
	return it
}

// landedWithBranch returns a commit of the base that holds the work's branch as it went on after the finish, however
// much that changed. It is remembered, since such a branch is soon deleted.
func (t *Tracker) landedWithBranch(it Item) gitops.OID {
	entry := t.Repo.Store.Cache("landed-branch", it.Finish.ID, t.Base.Name)
	var seen gitops.OID
	if entry.Load(&seen) && t.isInBase(seen) {
		return seen
	}
	if it.keeper.Head == "" {
		return ""
	}
	hasLanded, err := landed.HasLanded(t.Repo, t.Base, it.keeper)
	if err != nil || !hasLanded {
		return ""
	}
	entry.Store(t.Base.ID)
	return t.Base.ID
}

func (t *Tracker) isInBase(commit gitops.OID) bool {
	if !t.Repo.Objects.HasCommit(commit) {
		return false
	}
	held, err := t.Repo.IsAncestor(commit, t.Base.ID)
	return err == nil && held
}

// mayBeElsewhere reports whether a branch that this clone has not seen may have a finish's work.
func (t *Tracker) mayBeElsewhere(finish *ledger.FinishEvent) bool {
	isOwn := laneid.IsOwn(t.Repo, finish.LaneID)
	// A mirror, such as the App's, fetches only what it needs.
	if remotes.SingleBranchRemote(t.Repo) != "" || t.Repo.Root == "" && !isOwn {
		return !isOwn || finish.Pushed
	}
	var fetched bool
	return !isOwn && !t.Repo.Objects.HasCommit(finish.Commit) && !t.fetchedAfter(finish).Load(&fetched)
}

func (t *Tracker) fetchedAfter(finish *ledger.FinishEvent) store.CacheEntry {
	return t.Repo.Store.Cache("fetched-after", finish.ID)
}

// Fetch brings the remote's branches. Work that was pushed there, and that they still lack, is lost from then on.
func (t *Tracker) Fetch(remote string, states States) error {
	if err := remotes.FetchBranches(t.Repo, remotes.Peer{Remote: remote, Unattended: true}); err != nil {
		return err
	}
	for _, it := range states {
		if it.Cause == Elsewhere && it.Finish.Pushed {
			t.fetchedAfter(it.Finish).Store(true)
		}
	}
	return nil
}

// FetchMayTell reports whether a fetch may show that the item's work is somewhere else than this clone last saw it.
func (it Item) FetchMayTell() bool {
	if it.State == Finished {
		return it.Finish.Pushed || it.Commit == ""
	}
	return it.State == Lost || it.Cause == Untraceable
}
