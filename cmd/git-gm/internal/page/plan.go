package page

import (
	"slices"

	"gitgm/gates"
	"gitgm/gates/planning"
	"gitgm/prd"
)

const maxItems = 1000

// plan is what the page shows of the plan.
type plan struct {
	planning.Summary
	Items    []planning.Item     `json:"items"`
	More     int                 `json:"more"`
	Waves    [][]string          `json:"waves"`
	Deferred []planning.Deferral `json:"deferred"`
}

// planOf keeps the earliest waves of a long plan, and lets finished items go first.
func planOf(project *gates.Project) plan {
	shown := plan{Summary: planning.Summarize(project)}
	current, err := project.NeededPlan()
	if err != nil {
		shown.Error = err.Error()
		return shown
	}
	waves, err := planning.Waves(project, false)
	if err != nil {
		shown.Error = err.Error()
		return shown
	}
	turn := map[string]int{}
	for n, wave := range waves.Waves {
		for _, id := range wave {
			turn[id] = n - len(waves.Waves)
		}
	}
	items := slices.Clone(current.Items)
	slices.SortStableFunc(items, func(a, b prd.Item) int { return turn[a.ID] - turn[b.ID] })
	items, shown.More = firstOf(items, maxItems)
	shown.Items = planning.Describe(project, current, items).Items
	shown.Waves, _ = firstOf(waves.Waves, maxItems)
	shown.Deferred, _ = firstOf(waves.Deferred, maxItems)
	return shown
}
