package audit

import (
	"context"

	"gitgm/gates"
	"gitgm/gitops"
)

// Open opens the project of the current folder as Run needs it. The caller closes it.
func Open(ctx context.Context, opts Options, progress func(task string, done, total int)) (*gates.Project, error) {
	open := gates.Options{AllLanes: true, Equals: true, Progress: progress}
	project, err := gates.Open(ctx, open)
	if err != nil || !opts.Revive {
		return project, err
	}
	defer project.Close()
	a, err := newAuditor(project)
	if err != nil {
		return nil, err
	}
	// An old branch that the report leaves out stays stale, so that it stands in the way of none that it lists.
	for _, lane := range a.branches() {
		if lane.State == gitops.Stale && opts.lists(a.describe(lane)) {
			open.Revive = append(open.Revive, lane.Name)
		}
	}
	return gates.Open(ctx, open)
}
