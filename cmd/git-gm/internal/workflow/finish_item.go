package workflow

import (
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
	plan, err := project.Plan()
	if err != nil {
		return prd.Item{}, err
	}
	id, isStarted, err := idToFinish(project, lane, id)
	if err != nil {
		return prd.Item{}, err
	}
	if err := project.Plans().CheckWanted(id, isStarted); err != nil {
		return prd.Item{}, err
	}
	item, ok := plan.Item(id)
	if !ok {
		return item, NoSuchItem(id)
	}
	item = project.Plans().ToFinish(item)
	if isStarted {
		return item, nil
	}
	if item.IsHeld() {
		return item, fmt.Errorf("%s was never started, and is %s; %s", id, item.Held, plansource.LiftHold(plan, item))
	}
	if waiting := plan.Waiting(id); len(waiting) > 0 {
		return item, fmt.Errorf("%s was never started, and waits for %s", id, strings.Join(waiting, ", "))
	}
	return item, nil
}

// idToFinish returns the id that was asked for, or else that of the lane's only item, and whether the lane has started it.
// It refuses an item that another lane is at work on.
func idToFinish(project *gates.Project, lane *gitops.Lane, asked string) (id string, isStarted bool, err error) {
	claims, err := project.Claims().All()
	if err != nil {
		return "", false, err
	}
	var started []string
	for _, claim := range claims {
		if claim.Holder == lane {
			started = append(started, claim.Item)
		} else if claim.Item == asked && claim.Lapsed == "" {
			if claim.LaneName() == lane.Name {
				return "", false, fmt.Errorf("%s is at work in another clone's branch named %s: finish it there", asked, lane.Name)
			}
			return "", false, fmt.Errorf("%s is at work in the lane %s: finish it there", asked, claim.LaneName())
		}
	}
	switch {
	case asked != "":
		return asked, slices.Contains(started, asked), nil
	case len(started) == 0:
		return "", false, fmt.Errorf("this lane has started no item: name one, or sum the work up with %s", step.GM("summary"))
	case len(started) > 1:
		return "", false, fmt.Errorf("this lane has started %s: name the one to finish", strings.Join(started, " and "))
	}
	return started[0], true, nil
}

// ownPaths leaves out what belongs to the lane's other started items, as when agents share a worktree. It is nil when there are none.
func ownPaths(project *gates.Project, lane *gitops.Lane, item prd.Item) func(path string) bool {
	plan, _ := project.Plan()              // itemToFinish reports a failure
	claims, _ := project.Claims().Of(lane) // likewise
	var others []prd.Item
	for _, claim := range claims {
		if other, ok := plan.Item(claim.Item); ok && other.ID != item.ID && !other.Done() {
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

// committedSince reports whether a lane has committed more since its finish of an item, and has no other item to answer for that.
func committedSince(project *gates.Project, lane *gitops.Lane, finish ledger.FinishEvent) bool {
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
