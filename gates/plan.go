package gates

import (
	"time"

	"gitgm/gates/ledger"
	"gitgm/gates/phrase"
	"gitgm/gitops"
	"gitgm/prd"
)

// Plan returns the current worktree's plan, or in a bare repository the base's,
// with the progress that is known. With no plan it is empty, and never nil.
func (p *Project) Plan() (*prd.Plan, error) { return p.plan() }

func (p *Project) readPlan() (*prd.Plan, error) {
	started := time.Now()
	log := p.Repo().Store.Logger("plan")
	view, err := p.Plans().Here()
	if err != nil {
		log.Debug("cannot be read", "cause", err)
		return nil, err
	}
	log.Debug("read", "sources", phrase.Some(view.Plan.Sources), "items", len(view.Plan.Items), "took", time.Since(started))
	return p.Claims().WithProgress(view.HeldTo(p.Claims().ItemsHere()...))
}

// NeededPlan is Plan for a caller that cannot do without. Where Plan passes over the plans of other tools, it says why.
func (p *Project) NeededPlan() (*prd.Plan, error) {
	if err := p.inputs.Plans.PassedOver(); err != nil {
		return nil, err
	}
	return p.Plan()
}

// PlanWithClaimed is the plan with the claimed items of every other plan, and no progress.
func (p *Project) PlanWithClaimed() (*prd.Plan, error) {
	return p.inputs.Plans.WithClaimed()
}

// PlanAt returns the plan that a commit holds, with the progress that is known.
func (p *Project) PlanAt(commit gitops.OID) (*prd.Plan, error) {
	written, err := p.Plans().At(commit)
	if err != nil {
		return nil, err
	}
	return p.Claims().WithProgress(written)
}

// FinishOf returns the finish that completes an item. One whose work is lost does not.
func (p *Project) FinishOf(item prd.Item) (ledger.FinishEvent, bool) {
	// Other items' work may have carried this one's into the base.
	items := []prd.Item{item}
	if plan, err := p.Plan(); err == nil {
		known, inPlan := plan.Item(item.ID)
		if inPlan && ledger.TaskOf(known) == ledger.TaskOf(item) {
			items = plan.Items
		}
	}
	it := p.Claims().Tracker().Read(items, nil)[item.ID]
	if !it.IsFinished() {
		return ledger.FinishEvent{}, false
	}
	return *it.Finish, true
}
