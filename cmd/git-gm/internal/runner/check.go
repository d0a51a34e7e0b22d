package runner

import (
	"errors"
	"fmt"

	"gitgm/cmd/git-gm/internal/workflow"
	"gitgm/gates"
	"gitgm/gates/step"
	"gitgm/gitops"
	"gitgm/gitops/binding"
)

// checkOptions refuses options that cannot work where the run is started.
func checkOptions(repo *gitops.Repo, opts Options) error {
	if repo.Root == "" {
		return errors.New("a run needs a worktree, and the repository is bare: add one with git worktree add")
	}
	if other, inRun := binding.OfWorktree(repo.GitDir); inRun {
		return fmt.Errorf("this worktree is part of a run: start %s in %s", step.GM("run"), other.Settings)
	}
	if err := repo.CheckBranchName(opts.Into); err != nil {
		return fmt.Errorf("--into: %w", err)
	}
	if opts.Push && len(repo.Config().Remotes()) == 0 {
		return errors.New("--push needs a remote, and there is none")
	}
	return nil
}

// checkPlan refuses a plan that is empty, or that is ahead of the checkout's commits.
func checkPlan(p *gates.Project) error {
	plan, err := p.Plan()
	if err != nil {
		return err
	}
	if behind := workflow.BehindThePlan(p, plan, plan.Items, step.Step{}); behind.Reason != "" {
		return fmt.Errorf("%s; run again after: %s", behind.Message, behind.Next)
	}
	if marked := p.Inputs().Plans.MarkedInstead(); marked != "" {
		return fmt.Errorf("the current feature has no %s yet; to run the one that has tasks, add --plan %s", marked, step.QuotePath(p.PlanName()))
	}
	if len(plan.Items) == 0 && p.PlanName() != "" {
		return fmt.Errorf("%s has no tasks to run", p.PlanName())
	}
	if len(plan.Items) == 0 {
		return fmt.Errorf("there is no plan to run: add items with %s, or have one written with --goal TEXT", step.GM("plan", "add", "ID", "SUBJECT"))
	}
	return nil
}
