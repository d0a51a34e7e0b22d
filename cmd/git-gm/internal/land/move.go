package land

import (
	"errors"

	"gitgm/gitops"
)

// Move is where a branch is to go.
type Move struct {
	To gitops.OID
	// Why is what the branch's reflog says.
	Why string
}

// MoveBranch moves a branch by compare-and-swap to where decide says. That gets the branch's tip, or "" if there is
// no such branch yet, and is asked again each time that another program moves the branch first.
func MoveBranch(repo *gitops.Repo, branch string, decide func(tip gitops.OID) (Move, error)) error {
	for {
		tip, err := repo.BranchTip(branch)
		if err != nil {
			return err
		}
		move, err := decide(tip)
		if err != nil || move.To == tip {
			return err
		}
		err = repo.SwapBranch(branch, tip, move.To, move.Why)
		if !errors.Is(err, gitops.ErrRefMoved) {
			return err
		}
	}
}
