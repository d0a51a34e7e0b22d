package gates

import (
	"slices"

	"gitgm/gates/ledger"
	"gitgm/prd"
)

// withClaimedItems adds the claimed items that a lane's copy of the plan lacks:
// they were added after the lane began, or are not committed yet.
func (p *Project) withClaimedItems(written *prd.Plan, err error) (*prd.Plan, error) {
	if err != nil {
		return nil, err
	}
	holds, _ := p.Ledger().Claims() // ledgerGate reports a failure
	var missing []prd.Item
	for _, hold := range holds {
		if _, has := written.Item(hold.Item); has {
			continue
		}
		for _, other := range p.otherPlans() {
			if item, has := other.Item(hold.Item); has && hold.IsOf(ledger.TaskOf(item)) {
				missing = append(missing, item)
				break
			}
		}
	}
	if len(missing) == 0 {
		return written, nil
	}
	return written.Including(missing...), nil
}

// otherPlans returns those that can be read of the main worktree's plan and, off the base branch, the base's.
func (p *Project) otherPlans() []*prd.Plan {
	var plans []*prd.Plan
	if home, ok := p.mainPlan(); ok {
		plans = append(plans, home.plan)
	}
	worktrees, _ := p.Repo().Worktrees()
	base, err := p.Repo().FindBase(p.Config().Base)
	for _, w := range worktrees {
		if err == nil && w.Path == p.Repo().Root && w.Branch != base.Branch {
			if committed, err := p.committedPlan(base.ID); err == nil {
				plans = append(plans, committed)
			}
		}
	}
	return plans
}

func (p *Project) mainPlan() (planHome, bool) {
	worktrees, _ := p.Repo().Worktrees()
	if len(worktrees) == 0 {
		return planHome{}, false
	}
	home, err := p.planHome(worktrees[0].Path)
	return home, err == nil
}

// PlanEditorFor is PlanEditor, or the main worktree's for a claimed item that only its plan has.
func (p *Project) PlanEditorFor(id string) (prd.Editor, error) {
	editor, err := p.PlanEditor()
	if err != nil {
		return editor, err
	}
	own, _ := p.writtenPlan() // PlanEditor has read it
	if _, has := own.Item(id); has {
		return editor, nil
	}
	holds, _ := p.Ledger().Claims()
	if home, ok := p.mainPlan(); ok && slices.ContainsFunc(holds, func(h ledger.Hold) bool { return h.Item == id }) {
		if _, has := home.plan.Item(id); has {
			editor.Root = home.dir
		}
	}
	return editor, nil
}
