package runner

import (
	"fmt"
	"slices"

	"gitgm/gates"
	"gitgm/gates/phrase"
	"gitgm/gates/plansource"
	"gitgm/gates/step"
	"gitgm/gitops"
	"gitgm/prd"
)

// Settled reports whether nothing is left to do for an item: it is complete, or somebody has set it aside.
func (o Outcome) Settled() bool {
	return o.Result == Complete || o.Result == Held && o.Held.Reason.SetAside()
}

// heldOutcome adds an item's hold to what the run has done for it so far.
func heldOutcome(plan *prd.Plan, item prd.Item, outcome Outcome) Outcome {
	outcome.Result = Held
	outcome.Reason = "it is " + item.Held.String()
	outcome.Held = item.Held
	outcome.Next = plansource.LiftHold(plan, item)
	return outcome
}

// waitingOutcome says what an item waits for, and why that will not come by itself.
func waitingOutcome(plan *prd.Plan, item prd.Item) Outcome {
	waiting := plan.Waiting(item.ID)
	outcome := Outcome{Result: Waiting, Reason: "it waits for " + phrase.Some(waiting)}
	for _, id := range waiting {
		switch before, known := plan.Item(id); {
		case !known:
			return Outcome{Result: Waiting, Reason: fmt.Sprintf("it waits for %q, which names no item", id), Next: step.Say("to mend that").Run(step.GM("plan", "check"))}
		case before.IsSetAside():
			return Outcome{Result: Waiting, Reason: fmt.Sprintf("it waits for %s, which is %s", id, before.Held), Next: plansource.GoOnWithout(plan, item, before)}
		}
	}
	return outcome
}

// heldByPlanner returns a fault for each new item of a goal's plan that no agent would be started for.
func heldByPlanner(p *gates.Project, desk *gitops.Lane, drafted *prd.Plan) []string {
	var faults []string
	before, err := p.PlanAt(desk.Base.ID)
	for _, item := range drafted.Items {
		isOld := err == nil && slices.ContainsFunc(before.Items, func(old prd.Item) bool { return old.ID == item.ID })
		if item.IsHeld() && !item.IsSetAside() && !isOld {
			faults = append(faults, fmt.Sprintf("%s is %s, so no agent would be started for it: plan work that an agent can do, and let it ask when it needs a person", item.ID, item.Held))
		}
	}
	return faults
}
