package workflow

import (
	"context"
	"fmt"
	"strings"

	"gitgm/gates"
	"gitgm/gates/claims"
	"gitgm/gates/ledger"
	"gitgm/gates/ledgersync"
	"gitgm/gates/phrase"
	"gitgm/gates/plansource"
	"gitgm/gates/step"
	"gitgm/gitops"
	"gitgm/prd"
)

// ReleaseOptions say what to give up.
type ReleaseOptions struct {
	// Item is the current lane's when it is empty.
	Item string
	// Force also ends the claim of another lane that is at work, and reopens a finished item.
	Force bool
}

// Released is the outcome of a release. Unless OK is set, Refusal says why nothing changed.
type Released struct {
	OK   bool   `json:"ok"`
	Item string `json:"item"`
	// Lane and Worktree are the former holder's, and are left as they are.
	Lane     string   `json:"lane"`
	Worktree string   `json:"worktree"`
	Notices  []string `json:"notices"`
	Refusal
}

// Release ends a claim of this lane, of a lane that it started, or of one that is gone or stale.
func Release(ctx context.Context, where gates.Options, opts ReleaseOptions) (*Released, error) {
	released := &Released{Item: opts.Item}
	return released, WithProject(ctx, where, func(p *gates.Project) error {
		online, notices := ledgersync.Auto(p)
		released.Notices = notices
		released.Item = p.Plans().ItemID(opts.Item)
		err := underClaimLock(ctx, where, p, func(p *gates.Project) error { return released.releaseIn(p, opts.Force) })
		if err != nil || !released.OK || !online {
			return err
		}
		return WithProject(ctx, where, func(p *gates.Project) error {
			_, notices := ledgersync.Auto(p)
			released.Notices = append(released.Notices, notices...)
			return nil
		})
	})
}

func (r *Released) releaseIn(p *gates.Project, force bool) error {
	claims, err := p.Claims().All()
	if err != nil {
		return err
	}
	here, _ := p.CurrentLane() // nil in a bare repository
	if r.Item == "" {
		r.Item, err = onlyItem(claims, here)
		if err != nil {
			return err
		}
	}
	claim, claimed := claimOn(claims, r.Item)
	if !claimed {
		return r.reopen(p, force)
	}
	if !isOwnClaim(claim, here) && claim.Lapsed == "" && !force {
		r.Refusal = claimedBy(claim)
		r.Next = step.Say("release it in that lane, or take it away").Run(r.forced())
		return nil
	}
	if claim.Holder != nil {
		r.Worktree = claim.Holder.Worktree.Path
	}
	_, err = p.Record(claim.Release(ledger.GivenUp, ""))
	if err == nil && claim.Holder != nil {
		err = updateIDTransfer(p, claim.Holder)
	}
	r.OK = err == nil
	r.Lane = claim.LaneName()
	return err
}

// isOwnClaim reports whether a lane has a claim, or made the lane that has it.
func isOwnClaim(claim claims.Claim, lane *gitops.Lane) bool {
	if lane == nil {
		return false
	}
	return claim.Holder == lane || claim.By != "" && claim.By == lane.ID
}

func (r *Released) forced() step.Step { return step.GM("release", r.Item, "--force") }

// onlyItem returns the one item that a lane has started.
func onlyItem(claims []claims.Claim, lane *gitops.Lane) (string, error) {
	var items []string
	for _, claim := range claims {
		if lane != nil && claim.Holder == lane {
			items = append(items, claim.Item)
		}
	}
	switch len(items) {
	case 0:
		return "", fmt.Errorf("this lane has started no item: %s shows which lanes have", step.GM("plan", "list"))
	case 1:
		return items[0], nil
	}
	return "", fmt.Errorf("this lane holds %s, so name the one to release: %s", phrase.Count(len(items), "item"), strings.Join(items, ", "))
}

// reopen undoes an item's finishes, as when their work was thrown away.
func (r *Released) reopen(p *gates.Project, force bool) error {
	item, _, err := findItem(p, r.Item)
	if err != nil {
		return err
	}
	finish, finished := p.FinishOf(item)
	switch {
	case !finished:
		r.Refusal = Refusal{Reason: Unclaimed, Message: "no lane has claimed " + r.Item}
		if item.Status == prd.InProgress {
			r.Next = plansource.TakeOutOfProgress(item)
		}
		return nil
	case !force:
		r.Refusal = Refusal{Reason: Done, Message: fmt.Sprintf("%s was finished in %s", r.Item, finish.Lane), Next: step.Say("to reopen it").Run(r.forced())}
		return nil
	}
	finishes, err := p.Ledger().Finishes(r.Item)
	if err != nil {
		return err
	}
	var releases []ledger.Body
	for _, finish := range finishes[r.Item] {
		releases = append(releases, finish.Release(ledger.GivenUp, ""))
	}
	_, err = p.Record(releases...)
	r.OK = err == nil
	r.Lane = finish.Lane
	return err
}
