package workflow

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"gitgm/gates"
	"gitgm/gates/ledger"
	"gitgm/gates/plansource"
	"gitgm/gates/step"
	"gitgm/gitops"
	"gitgm/gitops/reflog"
	"gitgm/prd"
)

// itemToFinish finds the item. One that nobody started may be finished too, once it waits for nothing.
func itemToFinish(project *gates.Project, lane *gitops.Lane, id string) (prd.Item, error) {
	plan, errPlan := project.Plan()
	claims, errClaims := project.Claims().All()
	if err := errors.Join(errPlan, errClaims); err != nil {
		return prd.Item{}, err
	}
	var started []string
	for _, claim := range claims {
		if claim.Holder == lane {
			started = append(started, claim.Item)
		} else if claim.Item == id && claim.Lapsed == "" {
			if claim.LaneName() == lane.Name {
				return prd.Item{}, fmt.Errorf("%s is at work in another clone's branch named %s: finish it there", id, lane.Name)
			}
			return prd.Item{}, fmt.Errorf("%s is at work in the lane %s: finish it there", id, claim.LaneName())
		}
	}
	switch {
	case id != "":
	case len(started) == 0:
		return prd.Item{}, fmt.Errorf("this lane has started no item: name one, or sum the work up with %s", step.GM("summary"))
	case len(started) > 1:
		return prd.Item{}, fmt.Errorf("this lane has started %s: name the one to finish", strings.Join(started, " and "))
	default:
		id = started[0]
	}
	item, ok := plan.Item(id)
	if err := project.Plans().CheckWanted(id, slices.Contains(started, id)); err != nil {
		return item, err
	}
	item = project.Plans().ToFinish(item)
	if !ok {
		return item, NoSuchItem(id)
	}
	if item.IsHeld() && !slices.Contains(started, id) {
		return item, fmt.Errorf("%s was never started, and is %s; %s", id, item.Held, plansource.LiftHold(plan, item))
	}
	if waiting := plan.Waiting(id); len(waiting) > 0 && !slices.Contains(started, id) {
		return item, fmt.Errorf("%s was never started, and waits for %s", id, strings.Join(waiting, ", "))
	}
	return item, nil
}

// ownPaths leaves out what belongs to the lane's other started items, as when agents share a worktree. It is nil when there are none.
func ownPaths(project *gates.Project, lane *gitops.Lane, item prd.Item) func(path string) bool {
	// itemToFinish has read both.
	plan, _ := project.Plan()
	holds, _ := project.Claims().Of(lane)
	var others []prd.Item
	for _, hold := range holds {
		if other, ok := plan.Item(hold.Item); ok && other.ID != item.ID && !other.Done() {
			others = append(others, other)
		}
	}
	if len(others) == 0 {
		return nil
	}
	return func(path string) bool {
		return item.Declares(path) || !slices.ContainsFunc(others, func(other prd.Item) bool { return other.Declares(path) })
	}
}

// wentOnAfter reports whether a lane has committed more since its finish of an item, and has no other item to answer for that.
func wentOnAfter(project *gates.Project, lane *gitops.Lane, finish ledger.FinishEvent) bool {
	latest, found, _ := ledger.Latest[ledger.Finish](project.Ledger(), lane) // the ledger gate reports a failure
	if !found || latest.ID != finish.ID || project.Claims().HasAny(lane) {
		return false
	}
	// A merge is not among the lane's own commits, and may hold anything.
	if lane.Head != finish.Commit && len(lane.Commits) > 0 {
		return true
	}
	later, err := reflog.OwnCommitsSince(project.Repo(), lane, finish.Commit)
	return err != nil || len(later) > 0
}
