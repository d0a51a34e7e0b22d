package runner

import (
	"gitgm/gates"
	"gitgm/gates/claims"
	"gitgm/gates/step"
)

// noteLost names the items that are done again because their work is lost, and how to have that work back.
func (r *run) noteLost(p *gates.Project) error {
	plan, err := p.Plan()
	if err != nil {
		return err
	}
	states := p.Claims().States(plan)
	for _, item := range plan.Items {
		it := states[item.ID]
		switch {
		case it.State != claims.Lost:
		case it.Cause != claims.Reverted && p.Repo().Objects.HasCommit(it.Finish.Commit):
			r.notice("%s is open again: %s. To see that work: %s", it.ID, it.Why(), step.Git("show", it.Finish.Commit.Short()))
		default:
			r.notice("%s is open again: %s", it.ID, it.Why())
		}
	}
	return nil
}
