package runner

import (
	"errors"

	"gitgm/gates"
	"gitgm/gates/step"
	"gitgm/gitops"
)

// noteDiscarded names the finished items whose work went with a branch that was deleted or reset.
// They stay complete, for the user may have dropped that work on purpose.
func (r *run) noteDiscarded(p *gates.Project) error {
	plan, errPlan := p.Plan()
	tip, errTip := p.Repo().BranchTip(r.Into)
	if err := errors.Join(errPlan, errTip); err != nil {
		return err
	}
	for _, item := range plan.Items {
		if finish, ok := p.FinishOf(item); ok && finish.NoChange == "" && isDiscarded(p.Repo(), finish.Commit, tip) {
			r.notice("%s is complete, but its work is on no branch. Take it back with git merge %s, or have it done again: %s",
				item.ID, finish.Commit.Short(), step.GM("release", item.ID, "--force"))
		}
	}
	return nil
}

// isDiscarded tells lost work from squashed work, whose merge would change nothing, or conflict with what came after it.
func isDiscarded(repo *gitops.Repo, work, tip gitops.OID) bool {
	if !repo.HasCommit(work) {
		return false
	}
	if lost, _ := repo.Unreferenced(work); len(lost) == 0 {
		return false
	}
	merged, conflicts, errMerge := repo.MergeTree(tip, work)
	now, errTree := repo.TreeOf(tip)
	return errMerge == nil && errTree == nil && len(conflicts) == 0 && merged != now
}
