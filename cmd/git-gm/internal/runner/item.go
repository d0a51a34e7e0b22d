package runner

import (
	"slices"

	"gitgm/gates"
	"gitgm/gates/ledger"
)

// refreshItem takes in the edits that were made to the item while the run was at work, and stops work that is no longer wanted.
// Its lane keeps what it has.
func (j *job) refreshItem() error {
	return j.look(j.home, func(p *gates.Project) error {
		plan, err := p.Plan()
		if err != nil {
			return nil //nolint:nilerr // a plan that cannot be read for a moment changes nothing, and a finish reports it
		}
		item, inPlan := plan.Item(j.item.ID)
		holds := p.Ledger().EventsOn(j.item.ID)
		if !inPlan {
			j.holdsClaim = slices.ContainsFunc(holds, ledger.ItemEvent.IsClaim)
			return &halt{result: Blocked, reason: "it was removed from the plan, so its work is not merged"}
		}
		if item.IsHeld() {
			return &halt{result: Held, reason: "it is " + item.Held.String()}
		}
		if !ledger.TaskOf(j.item).IsStillAtWork(ledger.TaskOf(item)) && !ledger.AnyOf(holds, ledger.TaskOf(item)) {
			return &halt{result: Blocked, reason: "the plan has given its id to another item, so its work is not merged"}
		}
		j.item = item
		j.memo.Subject = ledger.TaskOf(item).Subject
		return nil
	})
}
