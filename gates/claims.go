package gates

import (
	"maps"
	"slices"
	"time"

	"gitgm/gates/claims"
	"gitgm/gates/internal/gate"
	"gitgm/gates/ledger"
	"gitgm/gitops"
	"gitgm/gitops/lane"
	"gitgm/gitops/laneid"
	"gitgm/prd"
)

// Claim is a claim that stands in the ledger, with what has become of its lane.
type Claim = claims.Claim

// Claims returns every claim that stands, oldest first.
func (p *Project) Claims() ([]Claim, error) {
	lanes, err := p.Lanes()
	if err != nil {
		return nil, err
	}
	return p.claimsAmong(withCurrent(lanes))
}

func withCurrent(lanes *gitops.Lanes) []*gitops.Lane {
	if lanes.Current == nil || slices.Contains(lanes.List, lanes.Current) {
		return lanes.List
	}
	return append(slices.Clone(lanes.List), lanes.Current)
}

// ClaimsOf returns a lane's claims that stand, oldest first.
func (p *Project) ClaimsOf(lane *gitops.Lane) ([]ledger.ItemEvent, error) {
	holds, err := p.standingClaims()
	if len(holds) == 0 {
		return nil, err
	}
	id, err := p.Ledger().LaneID(lane)
	var own []ledger.ItemEvent
	for _, hold := range holds {
		if id != "" && hold.LaneID == id {
			own = append(own, hold)
		}
	}
	return own, err
}

// standingClaims leaves out the claims on an id that the plan has since given to another item.
func (p *Project) standingClaims() ([]ledger.ItemEvent, error) {
	holds, err := p.Ledger().Claims()
	if len(holds) == 0 {
		return nil, err
	}
	written, err := p.WrittenPlan()
	if err != nil {
		return holds, nil //nolint:nilerr // the plan gate reports it
	}
	return slices.DeleteFunc(slices.Clone(holds), func(hold ledger.ItemEvent) bool {
		item, ok := written.Item(hold.Item)
		return ok && !hold.IsOf(ledger.TaskOf(item))
	}), nil
}

type claimKey struct{ name, id string }

func (p *Project) ClaimOf(lane *gitops.Lane) (gate.Claim, bool) {
	// ledgerGate reports a failure.
	holds, _ := gate.Shared(p.inputs, claimKey{lane.Name, lane.ID}, func() ([]ledger.ItemEvent, error) { return p.ClaimsOf(lane) })
	if len(holds) == 0 {
		return gate.Claim{}, false
	}
	// A lane that marked one item done in the plan's own file, and went on to the next, is at work on that.
	current := holds[0]
	if written, err := p.WrittenPlan(); err == nil {
		isOpen := func(hold ledger.ItemEvent) bool { item, _ := written.Item(hold.Item); return !item.Done() }
		current = holds[max(0, slices.IndexFunc(holds, isOpen))]
	}
	claim := gate.Claim{Item: current.Item, Time: current.Time}
	for _, hold := range holds {
		claim.Items = append(claim.Items, hold.Item)
	}
	return claim, true
}

func (p *Project) claimsAmong(lanes []*gitops.Lane) ([]Claim, error) {
	holds, err := p.standingClaims()
	if len(holds) == 0 {
		return nil, err
	}
	byID := map[string]*gitops.Lane{}
	for _, lane := range slices.Backward(lanes) {
		if id, _ := p.Ledger().LaneID(lane); id != "" {
			byID[id] = lane
		}
	}
	claims := make([]Claim, len(holds))
	for i, hold := range holds {
		claims[i] = Claim{ItemEvent: hold, Holder: byID[hold.LaneID]}
		claims[i].Lapsed = p.lapse(claims[i])
	}
	return claims, nil
}

// lapse says why a claim no longer keeps others out. Nobody renews a claim: work in its lane does.
func (p *Project) lapse(claim Claim) string {
	limit := time.Duration(p.Config().StaleAfter)
	old := func(t time.Time) bool { return limit > 0 && time.Since(t) > limit }
	lane := claim.Holder
	repo := p.Repo()
	switch {
	case lane != nil && lane.State == gitops.Active && len(lane.Changes)+len(lane.Commits) > 0:
		return ""
	case old(claim.Time):
		return "stale"
	case lane == nil && laneid.IsOwn(repo, claim.LaneID) && !laneid.IsCheckedOut(repo, claim.LaneID):
		return "gone"
	}
	return ""
}

type trackerKey struct{ base gitops.Base }

// Tracker follows the plan's items from claim to landing.
func (p *Project) Tracker() *claims.Tracker {
	base, _ := p.Repo().FindBase(p.Config().Base) // finding the lanes reports a failure
	tracker, _ := gate.Shared(p.inputs, trackerKey{base}, func() (*claims.Tracker, error) {
		return &claims.Tracker{Repo: p.Repo(), Ledger: p.Ledger(), Base: base, Shared: p.Config().IsShared}, nil
	})
	return tracker
}

// States returns the state of each of a plan's items.
func (p *Project) States(of *prd.Plan) claims.States {
	var standing []Claim
	if holds, _ := p.standingClaims(); len(holds) > 0 {
		standing, _ = p.Claims() // ledgerGate reports a failure
	}
	return p.Tracker().Read(of.Items, standing)
}

func (p *Project) hasLanded(finish ledger.ItemEvent) bool {
	var items []prd.Item
	if written, err := p.WrittenPlan(); err == nil { // the plan gate reports a failure
		items = written.Items
	}
	return p.Tracker().HasLanded(items, finish)
}

// withProgress lays the items' states, and the claiming lanes' diffs, over a plan.
func (p *Project) withProgress(written *prd.Plan, lanes []*gitops.Lane) (*prd.Plan, error) {
	// With an unreadable ledger, which ledgerGate reports, the plan stands as written.
	standing, _ := p.claimsAmong(lanes)
	changed := map[string][]string{}
	for _, claim := range standing {
		if claim.Lapsed == "" && claim.Holder != nil {
			changed[claim.Item] = slices.DeleteFunc(gitops.Paths(p.inputs.SinceFinish(claim.Holder, claim.Holder.Changes)), p.Config().Ignores)
		}
	}
	return p.Tracker().Read(written.Items, standing).Over(written, changed), nil
}

// FinishOf returns the finish that completes an item. One whose work is lost does not.
func (p *Project) FinishOf(item prd.Item) (ledger.ItemEvent, bool) {
	// Other items' work may have carried this one's into the base.
	items := []prd.Item{item}
	if plan, err := p.Plan(); err == nil {
		if known, ok := plan.Item(item.ID); ok && ledger.TaskOf(known) == ledger.TaskOf(item) {
			items = plan.Items
		}
	}
	it := p.Tracker().Read(items, nil)[item.ID]
	if !it.IsFinished() {
		return ledger.ItemEvent{}, false
	}
	return *it.Finish, true
}

// rivalClaims returns the live claims of lanes other than the subject's.
func (p *Project) rivalClaims(s *gate.Subject) []gate.RivalClaim {
	lanes := append([]*gitops.Lane{s.Lane}, s.Others...)
	if s.Lane.IsPull() {
		// The pull requests of its own stack are not among the others, and their claims are no rivals.
		all, _ := p.Lanes()
		lanes = append(lanes, all.List...)
	}
	// Nor are the lanes that a run will merge into this one.
	ofRun, _ := lane.OfRun(p.Repo(), s.Lane.Branch) // the subject was found through the same refs
	lanes = slices.AppendSeq(lanes, maps.Values(ofRun))
	claims, _ := p.claimsAmong(lanes) // ledgerGate reports a failure
	var rivals []gate.RivalClaim
	for _, claim := range claims {
		// A branch that no event has shown yet may well be the claim's own.
		mayBeOwn := claim.Holder == nil && s.Lane.ID == "" && claim.Lane == s.Lane.Branch && !s.Lane.OnBase()
		if claim.Lapsed == "" && (claim.Holder == nil || s.Lane.Rivals(claim.Holder)) && !mayBeOwn {
			rivals = append(rivals, gate.RivalClaim{Item: claim.Item, Time: claim.Time, Lane: claim.LaneName(), Holder: claim.Holder})
		}
	}
	return rivals
}
