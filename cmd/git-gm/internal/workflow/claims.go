package workflow

import (
	"context"
	"slices"

	"gitgm/gates"
	"gitgm/gitops"
	"gitgm/gitops/laneid"
)

// LockClaims keeps every other start in this clone waiting.
func LockClaims(repo *gitops.Repo) (unlock func(), err error) { return repo.Store.Lock("claims") }

func underClaimLock(ctx context.Context, where gates.Options, p *gates.Project, step func(*gates.Project) error) error {
	unlock, err := LockClaims(p.Repo())
	if err != nil {
		return err
	}
	defer unlock()
	return withProject(ctx, where, step)
}

func claimOn(standing []gates.Claim, item string) (gates.Claim, bool) {
	if i := slices.IndexFunc(standing, func(claim gates.Claim) bool { return claim.Item == item }); i >= 0 {
		return standing[i], true
	}
	return gates.Claim{}, false
}

func liveClaim(p *gates.Project, id string) (gates.Claim, bool) {
	standing, _ := p.Claims() // an unreadable ledger must not stop an edit of the plan
	claim, claimed := claimOn(standing, id)
	return claim, claimed && claim.Lapsed == ""
}

// itemOf returns the id of the lane's earliest started item, or "".
func itemOf(project *gates.Project, lane *gitops.Lane) string {
	if claims, _ := project.ClaimsOf(lane); len(claims) > 0 {
		return claims[0].Item
	}
	return ""
}

// updateIDTransfer lets the base branch's claims, while it has any, pass to the next branch that is made from it.
func updateIDTransfer(p *gates.Project, lane *gitops.Lane) error {
	if !lane.OnBase() || lane.Worktree.Path == "" {
		return nil
	}
	holds, err := p.ClaimsOf(lane)
	if err != nil {
		return err
	}
	return laneid.SetTransfer(p.Repo(), lane, len(holds) > 0)
}
