package gates

import (
	"path"
	"slices"

	"gitgm/gates/claims"
	"gitgm/gitops"
	"gitgm/prd"
)

// itemHolders names the lane that holds each item's work: by the ledger, else
// by the lane's commits, else by its name.
func (p *Project) itemHolders(plan *prd.Plan, lanes []*gitops.Lane) map[string]string {
	holders := map[string]string{}
	if len(plan.Items) == 0 {
		return holders
	}
	for _, lane := range lanes {
		if item, ok := plan.Item(path.Base(lane.Branch)); ok {
			holders[item.ID] = lane.Name
		}
	}
	for _, lane := range lanes {
		for _, commit := range lane.Commits {
			for _, item := range claims.NamedItems(plan, commit.Subject) {
				holders[item.ID] = lane.Name
			}
		}
	}
	for _, lane := range lanes {
		if claim, ok := p.ClaimOf(lane); ok {
			holders[claim.Item] = lane.Name
		}
	}
	for id, it := range p.Tracker().Read(plan.Items, nil) {
		for _, lane := range lanes {
			if it.IsFinished() && slices.ContainsFunc(lane.Commits, func(c gitops.Commit) bool { return c.ID == it.Finish.Commit || c.ID == it.Commit }) {
				holders[id] = lane.Name
			}
		}
	}
	return holders
}
