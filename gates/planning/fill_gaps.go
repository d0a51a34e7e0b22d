package planning

import (
	"context"

	"gitgm/gates"
	"gitgm/gates/internal/rules/plan"
)

// FillGaps adds an item for each subsystem that cannot be inspected and has none
// yet, and returns their ids.
func FillGaps(ctx context.Context, p *gates.Project) ([]string, error) {
	current, err := p.Plan()
	if err != nil {
		return nil, err
	}
	var added []string
	for _, item := range plan.GapItems(p.Config(), current) {
		if _, err := p.Plans().Add(ctx, item); err != nil {
			return added, err
		}
		added = append(added, item.ID)
	}
	return added, nil
}
