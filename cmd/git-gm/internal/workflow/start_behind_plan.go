package workflow

import (
	"fmt"
	"slices"

	"gitgm/gates"
	"gitgm/gates/phrase"
	"gitgm/gates/step"
	"gitgm/prd"
)

// BehindThePlan refuses items that wait for work which only the base's plan calls done, in commits that this worktree lacks.
// No finish says where such work is, so those commits stand for it.
func BehindThePlan(p *gates.Project, plan *prd.Plan, items []prd.Item, again step.Step) Refusal {
	view, err := p.Plans().Here()
	if err != nil {
		return Refusal{} // the plan was read through it
	}
	states := p.Claims().States(plan)
	for _, item := range items {
		ids := slices.DeleteFunc(view.DoneOnlyInBase(item), func(id string) bool { return states[id].IsFinished() })
		if item.Done() || item.IsHeld() || len(ids) == 0 {
			continue
		}
		if catchUp := view.CatchUp(); !catchUp.IsZero() {
			message := fmt.Sprintf("%s waits for %s, which is done or removed in commits of the base that this lane lacks", item.ID, phrase.Some(ids))
			return Refusal{Reason: Behind, Message: message, Next: catchUp.Then(again)}
		}
	}
	return Refusal{}
}
