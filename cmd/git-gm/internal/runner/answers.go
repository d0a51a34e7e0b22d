package runner

import (
	"fmt"
	"maps"
	"slices"

	"gitgm/cmd/git-gm/internal/runner/brief"
	"gitgm/gates"
	"gitgm/gates/ledger"
	"gitgm/prd"
)

// recordAnswers writes the user's new answers to the ledger, from where they reach each brief.
func recordAnswers(p *gates.Project, opts Options) error {
	var decisions []ledger.Body
	for _, id := range slices.Sorted(maps.Keys(opts.Answers)) {
		item, err := answeredItem(p, opts, id)
		if err != nil {
			return err
		}
		answer := opts.Answers[id]
		if !slices.Contains(brief.Answers(p, item), answer) {
			decisions = append(decisions, ledger.Decision{Task: ledger.TaskOf(item), Text: answer})
		}
	}
	if len(decisions) == 0 {
		return nil
	}
	_, err := p.Ledger().Append(nil, decisions...)
	return err
}

// answeredItem finds the item that an answer is for.
func answeredItem(p *gates.Project, opts Options, id string) (prd.Item, error) {
	if opts.Goal != "" && id == goalID {
		return goalItem(opts.Goal), nil
	}
	plan, err := planToRun(p, opts)
	if err != nil {
		return prd.Item{}, err
	}
	item, ok := plan.Item(plan.IDFor(id))
	if !ok {
		return item, fmt.Errorf("--answer: the plan has no item %q", id)
	}
	return item, nil
}

// planToRun is the checkout's plan, or for a goal the one in the integration branch, once that exists.
func planToRun(p *gates.Project, opts Options) (*prd.Plan, error) {
	if opts.Goal == "" {
		return p.Plan()
	}
	tip, err := p.Repo().BranchTip(opts.Into)
	if err != nil {
		return nil, err
	}
	if tip == "" {
		return p.Plan()
	}
	return p.PlanAt(tip)
}
