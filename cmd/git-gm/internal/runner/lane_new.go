package runner

import (
	"slices"

	"gitgm/cmd/git-gm/internal/workflow"
	"gitgm/gates"
	"gitgm/gitops"
	"gitgm/gitops/checkout"
	"gitgm/gitops/lane"
)

// laneNames are the folder and the branch of a lane that is about to be made.
type laneNames struct {
	Dir    string `json:"dir"`
	Branch string `json:"branch"`
}

func nextLaneNames(repo *gitops.Repo, label string) (*laneNames, error) {
	dir, branch, err := checkout.NextNames(repo, workflow.LaneBranchPrefix, label)
	return &laneNames{Dir: dir, Branch: branch}, err
}

// removeHalfMade removes what a killed run had made of a lane.
// It leaves one that is in use: someone may have made a lane of that name since, or begun to work in this one.
func removeHalfMade(p *gates.Project, names laneNames, into string) error {
	repo := p.Repo()
	made, err := lane.OfBranch(repo, names.Branch)
	if err != nil {
		return err
	}
	if made == nil || p.Claims().HasAny(made) {
		return nil
	}
	worktrees, err := repo.Worktrees()
	if err != nil {
		return err
	}
	if slices.ContainsFunc(worktrees, func(w gitops.Worktree) bool { return names.areUsedBy(repo, w) }) {
		return nil
	}
	tip, err := repo.BranchTip(into)
	if err != nil {
		return err
	}
	defer repo.Refresh()
	return checkout.UndoAddLane(repo, names.Dir, names.Branch, tip)
}

// areUsedBy reports whether a worktree has one of the names without the other, or has both and holds work.
func (n laneNames) areUsedBy(repo *gitops.Repo, w gitops.Worktree) bool {
	hasDir := w.Path == n.Dir
	hasBranch := w.Branch == n.Branch
	switch {
	case !w.IsCheckedOut():
		return false
	case hasDir && hasBranch:
		return workflow.CheckRemovable(repo, w) != nil
	}
	return hasDir || hasBranch
}
