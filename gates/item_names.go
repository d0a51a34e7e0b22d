package gates

import (
	"path"
	"slices"
	"strings"

	"gitgm/gitops"
	"gitgm/prd"
)

// namedItems returns the items that a commit's subject is about: "feat(02-03): ...", "[login] ..." or "login: ...".
func namedItems(plan *prd.Plan, subject string) []prd.Item {
	label, _, labelled := strings.Cut(subject, ":")
	if rest, bracketed := strings.CutPrefix(subject, "["); bracketed {
		label, _, labelled = strings.Cut(rest, "]")
	} else if _, scope, scoped := strings.Cut(label, "("); scoped {
		label = strings.TrimRight(scope, ")!")
	}
	var items []prd.Item
	for id := range strings.SplitSeq(label, ",") {
		if item, ok := plan.Item(strings.TrimSpace(id)); ok && labelled {
			items = append(items, item)
		}
	}
	return items
}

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
			for _, item := range namedItems(plan, commit.Subject) {
				holders[item.ID] = lane.Name
			}
		}
	}
	for _, lane := range lanes {
		if claim, ok := p.claimOf(lane); ok {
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
