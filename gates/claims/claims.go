// Package claims tells which lane works on which item of the plan, and what has become of finished work.
// It goes by evidence: the plan's files, the ledger's claims and finishes, the branches, and the base's history.
//
// What it cannot read counts as absent, unless a method returns an error: the ledger gate
// reports an unreadable ledger, the plan gate a plan, and the overlap gate a lane.
package claims

import (
	"maps"
	"slices"
	"time"

	"gitgm/gates/internal/config"
	"gitgm/gates/internal/once"
	"gitgm/gates/internal/policy"
	"gitgm/gates/ledger"
	"gitgm/gates/plansource"
	"gitgm/gitops"
	"gitgm/gitops/lane"
	"gitgm/gitops/laneid"
)

// Claim gives one item to one lane.
type Claim struct {
	ledger.ItemEvent
	// Holder is nil when the lane is another clone's and is not pushed, or is not at work.
	Holder *gitops.Lane
	// Lapsed is "gone" or "stale" when another lane may take the item over.
	Lapsed string
}

// LaneName is the present name of the claim's lane.
func (c Claim) LaneName() string {
	if c.Holder != nil {
		return c.Holder.Name
	}
	return c.Lane
}

// Reader reads the claims that stand. It reads nothing until it is asked, and is safe for concurrent use.
type Reader struct {
	Repo   *gitops.Repo
	Config *config.Config
	Policy policy.Policy
	Ledger *ledger.Ledger
	Plans  *plansource.Plans
	// Lanes finds all lanes, which is slow the first time. It is called only when an answer depends on them.
	Lanes func() (*gitops.Lanes, error)

	known once.Values
}

// All returns every claim that stands, oldest first.
func (r *Reader) All() ([]Claim, error) {
	lanes, err := r.Lanes()
	if err != nil {
		return nil, err
	}
	holders := lanes.List
	if lanes.Current != nil && !slices.Contains(holders, lanes.Current) {
		holders = append(slices.Clone(holders), lanes.Current)
	}
	return r.among(holders)
}

// Of returns a lane's claims, oldest first. There may be several, since agents that share a worktree share a lane.
func (r *Reader) Of(lane *gitops.Lane) ([]Claim, error) {
	events, err := r.standing()
	if len(events) == 0 {
		return nil, err
	}
	id, err := r.Ledger.LaneID(lane)
	var own []Claim
	for _, event := range events {
		if id != "" && event.LaneID == id {
			own = append(own, r.claimOf(event, lane))
		}
	}
	return own, err
}

type laneKey struct{ name, id string }

// asFirstRead is Of for the gates, which ask many times while nothing changes.
func (r *Reader) asFirstRead(lane *gitops.Lane) []Claim {
	own, _ := once.Get(&r.known, laneKey{lane.Name, lane.ID}, func() ([]Claim, error) { return r.Of(lane) }) // the ledger gate reports a failure
	return own
}

// HasAny reports whether a lane has started an item, and not yet finished or released it.
func (r *Reader) HasAny(lane *gitops.Lane) bool { return len(r.asFirstRead(lane)) > 0 }

// Current returns the claim that a lane is at work on: its earliest, unless the plan's own file marks that item done.
func (r *Reader) Current(lane *gitops.Lane) (Claim, bool) {
	own := r.asFirstRead(lane)
	if len(own) == 0 {
		return Claim{}, false
	}
	written, err := r.Plans.Chosen().Written()
	if err != nil {
		return own[0], true
	}
	for _, claim := range own {
		if item, _ := written.Item(claim.Item); !item.Done() {
			return claim, true
		}
	}
	return own[0], true
}

// ItemsOf returns the ids of the items that a lane has claimed, oldest claim first.
func (r *Reader) ItemsOf(lane *gitops.Lane) []string {
	var ids []string
	for _, claim := range r.asFirstRead(lane) {
		ids = append(ids, claim.Item)
	}
	return ids
}

// ItemsHere is ItemsOf for the current lane, if there is one.
func (r *Reader) ItemsHere() []string {
	events, err := r.Ledger.Claims()
	if err != nil || len(events) == 0 {
		return nil
	}
	lanes, err := r.Lanes()
	if err != nil || lanes.Current == nil {
		return nil
	}
	return r.ItemsOf(lanes.Current)
}

// Rivals returns the claims, neither gone nor stale, that lanes other than own have.
func (r *Reader) Rivals(own *gitops.Lane, others []*gitops.Lane) []Claim {
	claims, _ := r.among(slices.Concat([]*gitops.Lane{own}, others, r.alliesOf(own))) // the ledger gate reports a failure
	isRival := func(claim Claim) bool {
		if claim.Holder != nil {
			return own.Rivals(claim.Holder)
		}
		// A branch that no event has shown yet may well be the claim's own.
		mayBeOwn := own.ID == "" && claim.Lane == own.Branch && !own.OnBase()
		return !mayBeOwn
	}
	return slices.DeleteFunc(claims, func(claim Claim) bool { return claim.Lapsed != "" || !isRival(claim) })
}

// alliesOf includes the lanes that a lane is not compared with, whose claims would otherwise seem to be
// a stranger's: the pull requests of its own stack, and the lanes that a run will merge into it.
func (r *Reader) alliesOf(own *gitops.Lane) []*gitops.Lane {
	var allies []*gitops.Lane
	if r.Policy.Submitted {
		if all, err := r.Lanes(); err == nil {
			allies = slices.Clone(all.List)
		}
	}
	ofRun, _ := lane.OfRun(r.Repo, own.Branch) // the lane was found through the same refs
	return slices.AppendSeq(allies, maps.Values(ofRun))
}

// standing leaves out the claims on an id that the plan has since given to another item.
func (r *Reader) standing() ([]ledger.ItemEvent, error) {
	events, err := r.Ledger.Claims()
	if len(events) == 0 {
		return nil, err
	}
	written, err := r.Plans.Chosen().Written()
	if err != nil {
		return events, nil //nolint:nilerr // the plan gate reports it
	}
	return slices.DeleteFunc(slices.Clone(events), func(event ledger.ItemEvent) bool {
		item, ok := written.Item(event.Item)
		return ok && !event.IsOf(ledger.TaskOf(item))
	}), nil
}

// Displaced returns a lane's last claim, if that is on another tool's item whose id now names other work.
func (r *Reader) Displaced(lane *gitops.Lane) (ledger.ItemEvent, bool) {
	events, _ := r.Ledger.Claims() // the ledger gate reports a failure
	if len(events) == 0 || r.Plans.Name() == "" {
		return ledger.ItemEvent{}, false
	}
	last, _, _ := ledger.Latest[ledger.Claim](r.Ledger, lane) // likewise
	isLast := func(event ledger.ItemEvent) bool { return event.ID == last.ID }
	standing, _ := r.standing() // likewise
	at := slices.IndexFunc(events, isLast)
	if at < 0 || slices.ContainsFunc(standing, isLast) {
		return ledger.ItemEvent{}, false
	}
	return events[at], true
}

// among returns every claim, with its holder if that is one of these lanes.
func (r *Reader) among(lanes []*gitops.Lane) ([]Claim, error) {
	events, err := r.standing()
	if len(events) == 0 {
		return nil, err
	}
	byID := map[string]*gitops.Lane{}
	for _, lane := range slices.Backward(lanes) {
		id, _ := r.Ledger.LaneID(lane) // the ledger was just read
		if id != "" {
			byID[id] = lane
		}
	}
	claims := make([]Claim, len(events))
	for i, event := range events {
		claims[i] = r.claimOf(event, byID[event.LaneID])
	}
	return claims, nil
}

// claimOf works out whether a claim has lapsed. Nobody renews a claim: work in its lane does.
func (r *Reader) claimOf(event ledger.ItemEvent, holder *gitops.Lane) Claim {
	claim := Claim{ItemEvent: event, Holder: holder}
	limit := time.Duration(r.Config.StaleAfter)
	hasWork := holder != nil && holder.State == gitops.Active && len(holder.Changes)+len(holder.Commits) > 0
	switch {
	case hasWork:
	case limit > 0 && time.Since(event.Time) > limit:
		claim.Lapsed = "stale"
	case holder == nil && laneid.IsOwn(r.Repo, event.LaneID) && !laneid.IsCheckedOut(r.Repo, event.LaneID):
		claim.Lapsed = "gone"
	}
	return claim
}
