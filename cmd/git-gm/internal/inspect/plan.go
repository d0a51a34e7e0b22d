package inspect

import (
	"fmt"

	"gitgm/gates"
	"gitgm/gates/phrase"
	"gitgm/gates/planning"
	"gitgm/gates/report"
)

// Plan is the plan as it was read. One that cannot be read has only its Error.
type Plan struct {
	planning.Summary
	planning.Listing
}

func readPlan(project *gates.Project) (State, error) {
	state := Plan{Summary: planning.Summarize(project)}
	if plan, err := project.Plan(); err == nil {
		state.Listing = *planning.Describe(project, plan, plan.Items)
	}
	return state, nil
}

// Text sums the plan up, and says where each item is written.
func (p Plan) Text(opts report.Options) string {
	if p.Error != "" {
		return report.Lines("the plan cannot be read: " + p.Error)
	}
	rows := [][]string{{"ITEM", "STATE", "LANE", "WAITS FOR", "SOURCE"}}
	for _, item := range p.Items {
		rows = append(rows, []string{item.ID, string(item.State), orDash(item.Lane), listed(item.Waiting), fmt.Sprintf("%s:%d", item.Source, item.Line)})
	}
	return opts.Table([][]string{
		{"sources", orDash(phrase.Some(p.Sources))},
		{"done", fmt.Sprintf("%d of %d", p.Done, p.Total)},
		{"ready", listed(p.Ready)},
		{"faults", fmt.Sprint(p.Faults)},
	}) + "\n" + tableOr(opts, "no items", rows)
}
