package checkout

import (
	"fmt"

	"gitgm/gitops"
)

// InTheWayError is a checkout that cannot follow its branch.
type InTheWayError struct {
	Worktree gitops.Worktree
	// InTheWay is empty where something is half done there.
	InTheWay
}

func (e *InTheWayError) Error() string {
	if e.Worktree.Operation != "" {
		return fmt.Sprintf("a %s is half done in %s", e.Worktree.Operation, e.Worktree.Path)
	}
	return fmt.Sprintf("%s has unsaved work in %s", e.Worktree.Path, e.Paths()[0])
}

// AdvanceBranch moves a local branch from one commit to a later one, and its checkout with it if it has one.
// It returns [gitops.ErrRefMoved] if the branch stands elsewhere, and an [*InTheWayError] in place of touching an unsaved file.
func AdvanceBranch(r *gitops.Repo, branch string, from, to gitops.OID, why string) error {
	worktrees, err := r.ReadWorktrees()
	if err != nil {
		return err
	}
	w, isCheckedOut := worktrees.On(branch)
	switch {
	case !isCheckedOut:
		return r.SwapBranch(branch, from, to, why)
	case w.Operation != "":
		return &InTheWayError{Worktree: w}
	case w.Head != from:
		return gitops.ErrRefMoved
	}
	if err := UndoHalfMove(r, w); err != nil {
		return err
	}
	changes, err := r.DiffOnce(from, to)
	if err != nil {
		return err
	}
	found, err := FindInTheWay(r, w, changes)
	if err == nil && len(found.Paths()) > 0 {
		err = &InTheWayError{Worktree: w, InTheWay: found}
	}
	if err == nil {
		err = FastForward(r, w, to, why)
	}
	if err == nil {
		return nil
	}
	if now, errTip := r.BranchTip(branch); errTip == nil && now != from {
		return gitops.ErrRefMoved
	}
	return err
}
