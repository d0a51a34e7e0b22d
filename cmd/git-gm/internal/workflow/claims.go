package workflow

import (
	"context"
	"slices"

	"gitgm/gates"
	"gitgm/gates/claims"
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
	return WithProject(ctx, where, step)
}

func claimOn(standing []claims.Claim, item string) (claims.Claim, bool) {
	if i := slices.IndexFunc(standing, func(claim claims.Claim) bool { return claim.Item == item }); i >= 0 {
		return standing[i], true
	}
	return claims.Claim{}, false
}

func liveClaim(p *gates.Project, id string) (claims.Claim, bool) {
	standing, _ := p.Claims().All() // an unreadable ledger must not stop an edit of the plan
	claim, claimed := claimOn(standing, id)
	return claim, claimed && claim.Lapsed == ""
}

// itemOf returns the id of the lane's earliest started item, or "".
func itemOf(project *gates.Project, lane *gitops.Lane) string {
	if claims, _ := project.Claims().Of(lane); len(claims) > 0 {
		return claims[0].Item
	}
	return ""
}

// updateIDTransfer lets the base branch's claims, while it has any, pass to the next branch that is made from it.
func updateIDTransfer(p *gates.Project, lane *gitops.Lane) error {
	if !lane.OnBase() || lane.Worktree.Path == "" {
		return nil
	}
	holds, err := p.Claims().Of(lane)
	if err != nil {
		return err
	}
	return laneid.SetTransfer(p.Repo(), lane, len(holds) > 0)
}
