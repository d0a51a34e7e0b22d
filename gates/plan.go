package gates

import (
	"cmp"
	"slices"
	"time"

	"gitgm/gates/internal/gate"
	"gitgm/gates/phrase"
	"gitgm/gates/plansource"
	"gitgm/gitops"
	"gitgm/prd"
)

// Plans returns what decides which plan counts, and edits it.
func (p *Project) Plans() *plansource.Source { return p.inputs.Plans }

// Plan returns the current worktree's plan, or in a bare repository the base's,
// with the progress that is known. With no plan it is empty, and never nil.
func (p *Project) Plan() (*prd.Plan, error) {
	return gate.Shared(p.inputs, currentPlanKey{}, func() (*prd.Plan, error) {
		started := time.Now()
		log := p.Repo().Store.Logger("plan")
		view, err := p.Plans().Here()
		if err != nil {
			log.Debug("cannot be read", "cause", err)
			return nil, err
		}
		log.Debug("read", "sources", phrase.Some(view.Plan.Sources), "items", len(view.Plan.Items), "took", time.Since(started))
		return p.withAllLanes(view.HeldTo(p.startedHere()...), nil)
	})
}

// startedHere returns the items that the current lane has claimed.
func (p *Project) startedHere() []string {
	holds, _ := p.Ledger().Claims() // ledgerGate reports a failure
	if len(holds) == 0 {
		return nil
	}
	lane, err := p.CurrentLane()
	if err != nil {
		return nil
	}
	claim, _ := p.ClaimOf(lane)
	return claim.Items
}

// PlanAt returns the plan that a commit holds, with the progress that is known.
func (p *Project) PlanAt(commit gitops.OID) (*prd.Plan, error) {
	return p.withAllLanes(p.Plans().At(commit))
}

// ItemID returns the id of the item that a user names, perhaps by a label such as T002.
func (p *Project) ItemID(name string) string {
	written, err := p.WrittenPlan()
	if err != nil {
		return name // whatever needs the item reports that
	}
	return written.IDFor(name)
}

// WaveOptions returns the settings' terms for the independence test.
func (p *Project) WaveOptions() prd.WaveOptions { return p.inputs.WaveOptions() }

type currentPlanKey struct{}

// WrittenPlan is Plan without the ledger's progress.
func (p *Project) WrittenPlan() (*prd.Plan, error) {
	view, err := p.Plans().Here()
	if err != nil {
		return nil, err
	}
	return view.Plan, nil
}

// planOf returns the plan that a subject is held to. It takes progress from the
// subject's own lanes, so that a commit's check does not scan them twice.
func (p *Project) planOf(s *gate.Subject) (*prd.Plan, error) {
	view, err := p.viewOf(s)
	if err == nil && len(view.Plan.Sources) == 0 && p.Repo().Root != "" {
		view, err = p.Plans().Here() // it may be untracked
	}
	if err != nil {
		return nil, err
	}
	claim, _ := s.ClaimOf(s.Lane)
	written := view.HeldTo(append(claim.Items, s.Finish.Item)...)
	if !HasOpenItems(written) {
		return written, nil
	}
	return p.withProgress(written, append([]*gitops.Lane{s.Lane}, s.Others...))
}

func (p *Project) viewOf(s *gate.Subject) (*plansource.View, error) {
	switch {
	case s.Lane.IsPull():
		return p.Plans().OfPull(s.Lane, cmp.Or(p.opts.SettingsFrom, s.Lane.Base.ID))
	case s.View == gate.Commits || s.Lane.Worktree.Path == "":
		return p.Plans().OfCommits(s.Lane)
	case s.View != gate.Worktree && s.ChangesPlan():
		return p.Plans().OfContent(s.Lane)
	}
	return p.Plans().OfWorktree(s.Lane.Worktree.Path)
}

func HasOpenItems(written *prd.Plan) bool {
	return slices.ContainsFunc(written.Items, func(item prd.Item) bool { return !item.Done() })
}

func (p *Project) withAllLanes(written *prd.Plan, err error) (*prd.Plan, error) {
	if err != nil || !HasOpenItems(written) {
		return written, err
	}
	lanes, err := p.Lanes()
	if err != nil {
		return nil, err
	}
	return p.withProgress(written, lanes.List)
}
