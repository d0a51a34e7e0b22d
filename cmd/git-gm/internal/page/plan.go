package page

import (
	"errors"
	"fmt"
	"slices"

	"gitgm/gates"
	"gitgm/gates/claims"
	"gitgm/gates/phrase"
	"gitgm/gates/planning"
	"gitgm/gates/plansource"
	"gitgm/gates/step"
	"gitgm/prd"
	"gitgm/prd/formats"
)

const (
	maxItems   = 1000
	maxChoices = 50
)

// plan is what the page shows of the plan.
type plan struct {
	planning.Summary
	// Tool names the tool whose plan it is, if not git gm.
	Tool     string              `json:"tool"`
	Items    []item              `json:"items"`
	More     int                 `json:"more"`
	Waves    [][]string          `json:"waves"`
	Deferred []planning.Deferral `json:"deferred"`
	// Choices are the plans that there are, where none of several is marked as current.
	Choices     []choice `json:"choices"`
	MoreChoices int      `json:"more_choices"`

	held []planning.HeldItem
}

type item struct {
	planning.Item
	// Reason says why an item that nobody has started cannot start now.
	Reason string   `json:"reason"`
	Steps  []advice `json:"steps"`
}

type choice struct {
	File  string   `json:"file"`
	Tool  string   `json:"tool"`
	Steps []advice `json:"steps"`
}

// planOf keeps the earliest waves of a long plan, and lets finished items go first.
func planOf(project *gates.Project) plan {
	shown := plan{Summary: planning.Summarize(project)}
	current, err := project.NeededPlan()
	if several, isUnclear := errors.AsType[*plansource.SeveralError](err); isUnclear {
		shown.Choices, shown.MoreChoices = choicesOf(several.Files)
	}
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
	if name, isTools := formats.ParseName(shown.Name); isTools {
		shown.Tool = formats.ToolName(name.File)
	}
	shown.held = waves.Held
	for _, described := range planning.Describe(project, current, items).Items {
		shown.Items = append(shown.Items, shown.itemOf(described, current, project.Config().WaveOptions()))
	}
	shown.Waves, _ = firstOf(waves.Waves, maxItems)
	shown.Deferred, _ = firstOf(waves.Deferred, maxItems)
	return shown
}

// choicesOf keeps the last plans, since numbered ones end in the newest.
func choicesOf(files []string) (choices []choice, more int) {
	more = max(0, len(files)-maxChoices)
	for _, file := range files[more:] {
		choices = append(choices, choice{file, formats.ToolName(file), advise(step.GM("serve", "--plan", step.Path(file)))})
	}
	return choices, more
}

func (p plan) itemOf(described planning.Item, of *prd.Plan, opts prd.WaveOptions) item {
	shown := item{Item: described}
	switch {
	case described.State == claims.Held:
		shown.Reason = described.Why
		if at := slices.IndexFunc(p.held, func(held planning.HeldItem) bool { return held.Item == described.ID }); at >= 0 {
			shown.Steps = advise(p.held[at].Next)
		}
	case described.Status != prd.Pending:
	case slices.Contains(p.Ready, described.ID):
		shown.Steps = advise(step.GM("start", described.ID, "--worktree"))
	default:
		shown.Reason = p.whyWaiting(described, of, opts)
	}
	return shown
}

// whyWaiting follows the tests by which the plan picks what can start.
func (p plan) whyWaiting(waiter planning.Item, of *prd.Plan, opts prd.WaveOptions) string {
	var awaited []string
	for _, id := range waiter.Waiting {
		switch other, isKnown := of.Item(id); {
		case !isKnown:
			id += " (no such item)"
		case other.IsHeld():
			id += " (held)"
		}
		awaited = append(awaited, id)
	}
	if len(awaited) > 0 {
		return "waits for " + phrase.Some(awaited)
	}
	for _, id := range p.InProgress {
		if conflict, collides := of.Conflict(waiter.ID, id, opts); collides {
			return fmt.Sprintf("waits until %s is finished: %s", id, conflict)
		}
	}
	return fmt.Sprintf("waits for a free place: wave-size allows no more than the %s in progress", phrase.Count(len(p.InProgress), "item"))
}
