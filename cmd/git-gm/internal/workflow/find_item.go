package workflow

import (
	"fmt"

	"gitgm/gates"
	"gitgm/gates/step"
	"gitgm/prd"
)

// noPlan does not propose a second plan to a clone that has only the claims of the first.
func noPlan(p *gates.Project, id string) error {
	claims, _ := p.Claims().All() // they only improve the message
	if len(claims) > 0 {
		return fmt.Errorf("there is no plan here, yet %s has claimed %s: sync carries no plan, so have its file committed and pushed, then: git pull",
			claims[0].LaneName(), claims[0].Item)
	}
	return fmt.Errorf("there is no plan; to begin one: %s", step.GM("plan", "add", id, "SUBJECT"))
}

// NoSuchItem is the error for an id that the plan lacks.
func NoSuchItem(id string) error {
	return fmt.Errorf("the plan has no item %q: %s shows them", id, step.GM("plan", "list"))
}

func findItem(p *gates.Project, id string) (prd.Item, *prd.Plan, error) {
	plan, err := p.NeededPlan()
	if err != nil {
		return prd.Item{}, nil, err
	}
	item, ok := plan.Item(id)
	switch {
	case len(plan.Items) == 0:
		err = noPlan(p, id)
	case !ok:
		err = NoSuchItem(id)
	}
	return item, plan, err
}
