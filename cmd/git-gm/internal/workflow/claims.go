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

// underClaimLock opens the project again once it has the lock, so that the claims which use sees stay current.
func underClaimLock(ctx context.Context, where gates.Options, p *gates.Project, use func(*gates.Project) error) error {
	unlock, err := LockClaims(p.Repo())
	if err != nil {
		return err
	}
	defer unlock()
	return WithProject(ctx, where, use)
}

func claimOn(all []claims.Claim, item string) (claims.Claim, bool) {
	if i := slices.IndexFunc(all, func(claim claims.Claim) bool { return claim.Item == item }); i >= 0 {
		return all[i], true
	}
	return claims.Claim{}, false
}

// liveClaim returns an item's claim, and whether it has one that has not lapsed.
func liveClaim(p *gates.Project, id string) (claims.Claim, bool) {
	all, _ := p.Claims().All() // an unreadable ledger must not stop an edit of the plan
	claim, claimed := claimOn(all, id)
	return claim, claimed && claim.Lapsed == ""
}

// itemOf returns the id of the lane's earliest started item, or "".
func itemOf(project *gates.Project, lane *gitops.Lane) string {
	own, _ := project.Claims().Of(lane) // an unreadable ledger must not stop work from being saved
	if len(own) > 0 {
		return own[0].Item
	}
	return ""
}

// updateIDTransfer lets the base branch's claims, while it has any, pass to the next branch that is made from it.
func updateIDTransfer(p *gates.Project, lane *gitops.Lane) error {
	if !lane.OnBase() || lane.Worktree.Path == "" {
		return nil
	}
	own, err := p.Claims().Of(lane)
	if err != nil {
		return err
	}
	return laneid.SetTransfer(p.Repo(), lane, len(own) > 0)
}
