package gates

import (
	"slices"

	"gitgm/gates/internal/gate"
	"gitgm/gates/ledger"
	"gitgm/gitops"
	"gitgm/prd"
)

// Unlanded is a finished item whose work has not reached the base.
type Unlanded struct {
	Item string `json:"item"`
	Lane string `json:"lane"`
	// Commit holds the work. It is empty when this clone has not fetched it.
	Commit gitops.OID `json:"commit"`
}

// unlanded looks for a finish's work among lanes, by its commit or, after a rebase, by its lane.
func (p *Project) unlanded(finish ledger.Hold, lanes []*gitops.Lane) (Unlanded, bool) {
	if finish.Commit == "" || finish.NoChange != "" {
		return Unlanded{}, false
	}
	for _, lane := range lanes {
		if lane.State == gitops.Merged {
			continue
		}
		if slices.ContainsFunc(lane.Commits, func(c gitops.Commit) bool { return c.ID == finish.Commit }) {
			return Unlanded{finish.Item, lane.Name, finish.Commit}, true
		}
		if finish.WasIn(lane) {
			if id, _ := p.Ledger().LaneID(lane); id == finish.LaneID {
				return Unlanded{finish.Item, lane.Name, lane.Head}, true
			}
		}
	}
	// Work that was squashed into the base leaves no commit to find either, but then the base has moved on.
	if !p.Repo().IsOwnLaneID(finish.LaneID) && !p.baseMayHold(finish) && !p.Repo().HasCommit(finish.Commit) {
		return Unlanded{Item: finish.Item, Lane: finish.Lane}, true
	}
	return Unlanded{}, false
}

// baseMayHold reports whether the base has a commit that could be a squash of a finish's work.
func (p *Project) baseMayHold(finish ledger.Hold) bool {
	base := p.baseTip()
	switch {
	case base.ID == finish.Base:
		return false
	case base.Time.Before(finish.CommitTime):
		// History cannot tell this: the finisher may not have fetched for long.
		return false
	case finish.Base == "", base.Time.After(finish.Time):
		// The date spares a git process for each old finish, and holds where old history is cut off or rewritten.
		return true
	case !p.Repo().HasCommit(finish.Base):
		return false
	}
	behind, _ := p.Repo().IsAncestor(base.ID, finish.Base)
	return !behind
}

type baseTipKey struct{}

func (p *Project) baseTip() gitops.Ref {
	tip, _ := gate.Shared(p.scene, baseTipKey{}, func() (gitops.Ref, error) {
		base, _ := p.Repo().FindBase(p.Config().Base)
		refs, err := p.Repo().Refs()
		if i := slices.IndexFunc(refs, func(ref gitops.Ref) bool { return ref.ID == base.ID }); i >= 0 {
			return refs[i], err
		}
		return gitops.Ref{ID: base.ID}, err
	})
	return tip
}

// unlandedOf picks the items that are finished in a lane at work, and not yet in the base.
func (p *Project) unlandedOf(items []prd.Item) []Unlanded {
	var found []Unlanded
	finishes := p.finishesOf(items)
	for _, item := range items {
		if finish, ok := finishes[item.ID]; ok {
			lanes, err := p.Lanes()
			if err != nil {
				break
			}
			if work, ok := p.unlanded(finish, lanes.List); ok {
				found = append(found, work)
			}
		}
	}
	return found
}

// Groundwork returns the work that an item waits for, directly or not, and that the base lacks.
// unfetched is set when a fetch may bring some that this clone has not seen.
func (p *Project) Groundwork(of *prd.Plan, item prd.Item) (work []Unlanded, unfetched bool, err error) {
	var finishes []ledger.Hold
	seen := map[string]bool{}
	for todo := slices.Clone(item.BlockedBy); len(todo) > 0; todo = todo[1:] {
		if before, ok := of.Item(todo[0]); ok && !seen[before.ID] {
			seen[before.ID], todo = true, append(todo, before.BlockedBy...)
			if finish, ok := p.FinishOf(before); ok && finish.Commit != "" {
				finishes = append(finishes, finish)
				unfetched = unfetched || !p.Repo().HasCommit(finish.Commit)
			}
		}
	}
	if len(finishes) == 0 {
		return nil, false, nil
	}
	// Finished work may have lain idle for long.
	opts := p.laneOptions()
	opts.StaleAfter = 0
	lanes, err := p.Repo().Lanes(opts)
	if err != nil {
		return nil, false, err
	}
	for _, finish := range finishes {
		if found, ok := p.unlanded(finish, lanes.List); ok {
			work = append(work, found)
		}
	}
	return work, unfetched, nil
}

// whereabouts gives, by id, the lane of each item that is claimed or unlanded, and which are unlanded.
func (p *Project) whereabouts(items []prd.Item) (lanes map[string]string, unlanded map[string]bool) {
	lanes, unlanded = map[string]string{}, map[string]bool{}
	if standing, _ := p.standingClaims(); len(standing) > 0 {
		claims, _ := p.Claims()
		for _, claim := range claims {
			if claim.Lapsed == "" {
				lanes[claim.Item] = claim.LaneName()
			}
		}
	}
	for _, work := range p.unlandedOf(items) {
		lanes[work.Item], unlanded[work.Item] = work.Lane, true
	}
	return lanes, unlanded
}
