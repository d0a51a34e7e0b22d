package runner

import (
	"fmt"

	"gitgm/cmd/git-gm/internal/process"
	"gitgm/cmd/git-gm/internal/runner/worktree"
	"gitgm/gates"
	"gitgm/gitops"
	"gitgm/gitops/binding"
	"gitgm/gitops/checkout"
	"gitgm/prd"
)

// runLane is the branch and the worktree that a run has for one item, or for planning a goal.
type runLane struct {
	// Lane has only the names and the id. For the lane's commits and files as they are now, use open.
	*gitops.Lane
	run *run
	// label is the item's id, or the goal's key.
	label string
}

func (r *run) laneFor(label string, lane *gitops.Lane) *runLane {
	return &runLane{Lane: lane, run: r, label: label}
}

// guard moves the worktree of an open lane without losing a file.
func (r *run) guard(p *gates.Project, lane *gitops.Lane) worktree.Guard {
	return worktree.Guard{Repo: p.Repo(), Lane: lane, User: r.progress}
}

// bind records that the lane is part of this run, and whether its setup has passed.
func (l *runLane) bind(prepared bool) error {
	r := l.run
	return binding.Write(r.repo, l.Lane, binding.RunBinding{
		Into: r.opts.Into, Label: labelOf(r.planName, l.label), Settings: r.checkout, Plan: r.planDir, PlanName: r.planName,
		Push: r.opts.Push, Prepared: prepared,
	})
}

// isPrepared reports whether the setup command has passed in the lane's worktree.
func (l *runLane) isPrepared() bool {
	bound, _ := binding.OfWorktree(l.Worktree.GitDir)
	return bound.Prepared
}

// reattach finds the worktree of an earlier run's lane, or makes it again, and binds the lane to this run.
func (l *runLane) reattach(repo *gitops.Repo) error {
	worktrees, err := repo.Worktrees()
	if err != nil {
		return err
	}
	for _, w := range worktrees {
		// An agent may have left it on another branch.
		if bound, inRun := binding.OfWorktree(w.GitDir); inRun && bound.Branch == l.Branch {
			l.Worktree = w
			return l.bind(bound.Prepared)
		}
	}
	if l.Worktree.Path == l.run.checkout || l.Worktree.GitDir == repo.CommonDir {
		return &halt{result: Waiting, reason: fmt.Sprintf("its branch %s is checked out in %s: switch that to another branch", l.Branch, l.Worktree.Path)}
	}
	if l.Worktree.Path == "" {
		if err := checkout.RestoreWorktree(repo, l.Lane, l.label); err != nil {
			return err
		}
	}
	return l.bind(false)
}

// setUp runs the setup command, once in each worktree.
func (l *runLane) setUp(item prd.Item) error {
	if l.run.setup == "" || l.isPrepared() {
		return nil
	}
	script, err := process.EveryLine(l.run.setup)
	if err != nil {
		return fmt.Errorf(".gm.yml: cannot read the setup command: %w", err)
	}
	cmd := command{item: item.ID, role: "setup", line: script, lane: l.Lane, doing: "setting its worktree up"}
	result, err := l.run.launcher.runTool(cmd, item)
	switch {
	case err != nil:
		return err
	case result.Stopped:
		return errInterrupted
	case result.failure != "":
		return &halt{result: Failed, reason: "the setup command " + result.failure + result.lastLine(), log: result.log}
	}
	return l.bind(true)
}
