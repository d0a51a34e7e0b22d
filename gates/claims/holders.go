package claims

import (
	"path"
	"slices"
	"strings"

	"gitgm/gitops"
	"gitgm/prd"
)

// NamesIn returns the names of the items that a commit's subject is about: "feat(02-03): ...", "[login] ..." or "login: ...".
func NamesIn(subject string) []string {
	label, _, labelled := strings.Cut(subject, ":")
	if rest, bracketed := strings.CutPrefix(subject, "["); bracketed {
		label, _, labelled = strings.Cut(rest, "]")
	} else if _, scope, scoped := strings.Cut(label, "("); scoped {
		label = strings.TrimRight(scope, ")!")
	}
	if !labelled {
		return nil
	}
	var names []string
	for name := range strings.SplitSeq(label, ",") {
		names = append(names, strings.TrimSpace(name))
	}
	return names
}

// Holders names the lane that holds each item's work: by the ledger, else by the lane's commits, else by its name.
func (r *Reader) Holders(plan *prd.Plan, lanes []*gitops.Lane) map[string]string {
	holders := map[string]string{}
	if len(plan.Items) == 0 {
		return holders
	}
	// The ids of another tool repeat from plan to plan, so only the ledger tells of those.
	if r.Plans.Name() == "" {
		holders = holdersByName(plan, lanes)
	}
	for _, lane := range lanes {
		if claim, ok := r.Current(lane); ok {
			holders[claim.Item] = lane.Name
		}
	}
	for id, it := range r.Tracker().Read(plan.Items, nil) {
		if !it.IsFinished() {
			continue
		}
		isWork := func(c gitops.Commit) bool { return c.ID == it.Finish.Commit || c.ID == it.Commit }
		for _, lane := range lanes {
			if slices.ContainsFunc(lane.Commits, isWork) {
				holders[id] = lane.Name
			}
		}
	}
	return holders
}

func holdersByName(plan *prd.Plan, lanes []*gitops.Lane) map[string]string {
	holders := map[string]string{}
	for _, lane := range lanes {
		if item, ok := plan.Item(path.Base(lane.Branch)); ok {
			holders[item.ID] = lane.Name
		}
	}
	for _, lane := range lanes {
		for _, commit := range lane.Commits {
			for _, name := range NamesIn(commit.Subject) {
				if item, ok := plan.Item(name); ok {
					holders[item.ID] = lane.Name
				}
			}
		}
	}
	return holders
}
