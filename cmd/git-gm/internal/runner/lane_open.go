package runner

import (
	"fmt"

	"gitgm/cmd/git-gm/internal/workflow"
	"gitgm/gates"
	"gitgm/gitops"
	"gitgm/gitops/checkout"
)

// open loads the lane as it is now, for one step. If an agent left its branch, it first switches the worktree back.
func (l *runLane) open(use func(*gates.Project, *gitops.Lane) error) error {
	return l.openTelling(func(text string) { l.run.progress.Notice("%s", text) }, use)
}

// openTelling is open for a caller that wants to hear of the work that a switch back left in a snapshot.
func (l *runLane) openTelling(tell func(string), use func(*gates.Project, *gitops.Lane) error) error {
	switchedBack := false
	err := l.openOnBranch(use, func(p *gates.Project, elsewhere *gitops.Lane) error {
		switchedBack = true
		return l.switchBack(p, elsewhere, tell)
	})
	if err != nil || !switchedBack {
		return err
	}
	return l.openOnBranch(use, func(*gates.Project, *gitops.Lane) error {
		return fmt.Errorf("%s has left %s: switch it back", l.Worktree.Path, l.Branch)
	})
}

// openOnBranch calls use if the worktree is on the lane's branch, and orElse if it is not.
func (l *runLane) openOnBranch(use, orElse func(*gates.Project, *gitops.Lane) error) error {
	return l.run.withProject(l.Worktree.Path, func(p *gates.Project) error {
		current, err := p.CurrentLane()
		switch {
		case err != nil:
			return err
		case current.Worktree.GitDir != l.Worktree.GitDir:
			return fmt.Errorf("%s is no longer the worktree that was made for %s", l.Worktree.Path, l.Branch)
		case current.Branch != l.Branch:
			return orElse(p, current)
		}
		if err := l.followNewID(p, current); err != nil {
			return err
		}
		return use(p, current)
	})
}

// followNewID binds the branch again after it was deleted or begun anew, which cost it the id that the binding names.
func (l *runLane) followNewID(p *gates.Project, current *gitops.Lane) error {
	if current.ID == l.ID {
		return nil
	}
	if err := p.Ledger().Identify(current); err != nil {
		return err
	}
	l.ID = current.ID
	return l.bind(l.isPrepared())
}

// switchBack returns the worktree to the lane's branch, with the commits that build on that. Other work goes to a snapshot.
func (l *runLane) switchBack(p *gates.Project, elsewhere *gitops.Lane, tell func(string)) error {
	checkout.ClearLocks(p.Repo(), elsewhere.Worktree)
	returned, err := checkout.ReturnToBranch(p.Repo(), elsewhere.Worktree, l.Branch)
	if returned {
		return err
	}
	snapshot, err := workflow.Snapshot(p, nil, "")
	if err != nil {
		return err
	}
	if err := l.run.guard(p, elsewhere).SwitchTo(l.Branch); err != nil {
		return fmt.Errorf("%s has left %s, and its work is in %s; switch it back: %w", elsewhere.Worktree.Path, l.Branch, snapshot.Ref, err)
	}
	tell(fmt.Sprintf("an agent left %s for %s; what it did there is in %s", l.Branch, elsewhere.Name, snapshot.Ref))
	return nil
}
