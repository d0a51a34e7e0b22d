package gates

import (
	"cmp"
	"fmt"
	"iter"
	"path"
	"slices"
	"strings"

	"gitgm/gates/internal/landing"
	"gitgm/gitops"
	"gitgm/gitops/lane"
	"gitgm/gitops/merge"
)

// MergeOrder is a way to land lanes that trial merges have proved.
type MergeOrder struct {
	// Lanes merge into the base in this order with no conflict.
	Lanes []string
	// Needs says what each of the rest needs, in words that follow "needs".
	Needs map[string]string
	// Unmergeable are those of the rest that conflict with the base itself.
	Unmergeable []string
}

// landingPlan is a MergeOrder in the making. Lanes and branches share their positions.
type landingPlan struct {
	*Project
	lanes    []*gitops.Lane
	branches []landing.Branch
	result   MergeOrder
}

// orderMerges lands the commits of as many of these lanes as it can, each after
// the lanes that it builds on and those whose items it waits for.
func (p *Project) orderMerges(candidates []*gitops.Lane) (*MergeOrder, error) {
	sorted := slices.SortedStableFunc(slices.Values(candidates), func(a, b *gitops.Lane) int {
		return cmp.Or(a.Pull.Number-b.Pull.Number, cmp.Compare(started(a), started(b)), strings.Compare(a.Name, b.Name))
	})
	return p.land(sorted, landing.Choose)
}

// MergeInTurn lands lanes after those that they need. Of two that conflict, the
// one that is given first lands, even if more lanes could land without it.
func (p *Project) MergeInTurn(candidates []*gitops.Lane) (*MergeOrder, error) {
	return p.land(candidates, func(branches []landing.Branch) []bool { return make([]bool, len(branches)) })
}

// land tries the lanes that choose picks, and then the others.
func (p *Project) land(candidates []*gitops.Lane, choose func([]landing.Branch) []bool) (*MergeOrder, error) {
	all, err := p.Lanes()
	if err != nil {
		return nil, err
	}
	plan := &landingPlan{Project: p, result: MergeOrder{Needs: map[string]string{}}}
	for _, lane := range candidates {
		plan.lanes = append(plan.lanes, lane.With(nil))
	}
	plan.dropUnlandable(all.Base)
	plan.linkNeeds(slices.Concat(all.List, all.Aside))
	if err := plan.linkRivals(); err != nil {
		return nil, err
	}
	return plan.prove(all.Base, choose(plan.branches))
}

// started is when a lane's first commit was written.
func started(lane *gitops.Lane) int64 {
	if len(lane.Commits) == 0 {
		return 0
	}
	return lane.Commits[len(lane.Commits)-1].Authored.Unix()
}

func (l *landingPlan) dropHeld() {
	l.lanes = slices.DeleteFunc(l.lanes, func(lane *gitops.Lane) bool { return l.result.Needs[lane.Name] != "" })
}

// dropUnlandable takes out the lanes that do not merge even alone, so that they keep no rival out.
func (l *landingPlan) dropUnlandable(base gitops.Base) {
	chains := make([][]merge.MergeStep, len(l.lanes))
	for i, lane := range l.lanes {
		chains[i] = []merge.MergeStep{{Head: lane.Head}}
	}
	outcomes, _ := merge.ProveMerges(l.Repo(), base.ID, chains) // the proof that follows reports a failure
	for i, outcome := range outcomes {
		if !outcome[0].Merged {
			l.result.Needs[l.lanes[i].Name] = needOf(outcome[0], base.Name)
			l.result.Unmergeable = append(l.result.Unmergeable, l.lanes[i].Name)
		}
	}
	l.dropHeld()
}

func needOf(outcome merge.MergeOutcome, rivals string) string {
	if outcome.Failure != "" {
		return "a merge that git could not try: " + outcome.Failure
	}
	return fmt.Sprintf("to resolve a conflict with %s in %s", rivals, Some(outcome.Conflicts))
}

// linkNeeds takes out the lanes that wait for something that is not landing, and links the rest.
func (l *landingPlan) linkNeeds(all []*gitops.Lane) {
	waits := l.waits(all)
	position := map[string]int{}
	for count := -1; count != len(l.lanes); l.dropHeld() {
		count = len(l.lanes)
		clear(position)
		for i, lane := range l.lanes {
			position[lane.Name] = i
		}
		l.branches = make([]landing.Branch, count)
		for i, lane := range l.lanes {
			for _, wait := range waits[lane.Name] {
				if j, landing := position[wait.lane]; landing {
					l.branches[i].Needs = append(l.branches[i].Needs, j)
				} else {
					l.result.Needs[lane.Name] = wait.reason
				}
			}
		}
	}
}

// wait is something that must land before a lane. An item that no lane holds has no lane.
type wait struct{ lane, reason string }

func (l *landingPlan) waits(all []*gitops.Lane) map[string][]wait {
	open := map[string]bool{}
	for _, lane := range all {
		open[lane.Name] = lane.State == gitops.Active || lane.State == gitops.Stale
	}
	waits := map[string][]wait{}
	for _, lane := range l.lanes {
		for _, below := range slices.Concat(lane.BuildsOn, lane.Below) {
			if open[below] {
				waits[lane.Name] = append(waits[lane.Name], wait{below, below + " to land first, since it builds on it"})
			}
		}
	}
	plan, err := l.Plan()
	if err != nil {
		return waits // the plan gate reports it
	}
	holders := l.itemHolders(plan, all)
	for _, item := range plan.Items {
		lane := holders[item.ID]
		for _, id := range item.BlockedBy {
			earlier, known := plan.Item(id)
			if holder := holders[id]; holder != lane && (open[holder] || holder == "" && known && !earlier.Done()) {
				waits[lane] = append(waits[lane], wait{holder, "item " + id + " to land first"})
			}
		}
	}
	return waits
}

// linkRivals merges each two lanes that share a path.
func (l *landingPlan) linkRivals() error {
	var trials []merge.Trial
	var pairs [][2]int
	for i, j := range l.neighbours() {
		paths, err := lane.Contested(l.Repo(), l.lanes[i], l.lanes[j])
		if err != nil {
			return err
		}
		l.branches[i].Touches = append(l.branches[i].Touches, j)
		if len(paths) > 0 {
			trials = append(trials, merge.Trial{Lane: l.lanes[i], Other: l.lanes[j], Paths: paths})
			pairs = append(pairs, [2]int{i, j})
		}
	}
	for n, result := range merge.TrialMerges(l.Repo(), trials) {
		if i, j := pairs[n][0], pairs[n][1]; len(result.Conflicts) > 0 {
			l.branches[i].Rivals, l.branches[j].Rivals = append(l.branches[i].Rivals, j), append(l.branches[j].Rivals, i)
		}
	}
	return nil
}

// neighbours yields each two lanes whose merges may bear on each other: they
// change one path, or one adds below a path where the other has a file, or to a
// folder from which the other deletes, which git may take for a renamed folder.
func (l *landingPlan) neighbours() iter.Seq2[int, int] {
	changers := map[string][]int{}
	reach := make([][]gitops.Change, len(l.lanes))
	for i, lane := range l.lanes {
		reach[i] = l.reachOf(lane)
		for _, change := range reach[i] {
			changers[change.Path] = append(changers[change.Path], i)
			if !change.New.Exists() {
				for folder := path.Dir(change.Path); folder != "."; folder = path.Dir(folder) {
					changers[folder] = append(changers[folder], i)
				}
			}
		}
	}
	return func(yield func(int, int) bool) {
		seen := map[[2]int]bool{}
		for i := range l.lanes {
			for _, change := range reach[i] {
				near := changers[change.Path]
				for folder := path.Dir(change.Path); folder != "." && !change.Old.Exists(); folder = path.Dir(folder) {
					near = slices.Concat(near, changers[folder])
				}
				for _, j := range near {
					if pair := [2]int{max(i, j), min(i, j)}; i != j && !seen[pair] {
						seen[pair] = true
						if !yield(pair[0], pair[1]) {
							return
						}
					}
				}
			}
		}
	}
}

// reachOf lists where a lane's merge may write. If the base has since dropped one of the
// lane's files, git may follow it to any file that the base has added.
func (l *landingPlan) reachOf(lane *gitops.Lane) []gitops.Change {
	reach := lane.SinceFork()
	trial, err := merge.BaseTrial(l.Repo(), lane)
	if err != nil || trial.Other == nil {
		return reach // the proof reports a failure
	}
	dropped := func(own gitops.Change) bool {
		moved, ok := trial.Other.Change(own.Path)
		return ok && !moved.New.Exists()
	}
	if !slices.ContainsFunc(reach, dropped) {
		return reach
	}
	return slices.Concat(reach, slices.DeleteFunc(slices.Clone(trial.Other.Changes), func(c gitops.Change) bool { return c.Old.Exists() }))
}

// prove merges the chosen lanes, and then tries the others too.
func (l *landingPlan) prove(base gitops.Base, chosen []bool) (*MergeOrder, error) {
	order := landing.Order(l.branches, chosen)
	groups := landing.Groups(l.branches)
	chains := make([][]merge.MergeStep, len(groups))
	for g, group := range groups {
		slices.SortFunc(group, func(a, b int) int { return slices.Index(order, a) - slices.Index(order, b) })
		for n, i := range group {
			step := merge.MergeStep{Head: l.lanes[i].Head}
			for _, need := range l.branches[i].Needs {
				// In a cycle of the plan, one need has to be passed over.
				if at := slices.Index(group[:n], need); at >= 0 {
					step.Needs = append(step.Needs, at)
				}
			}
			for at, earlier := range group[:n] {
				if slices.Contains(l.branches[i].Touches, earlier) || slices.Contains(l.branches[earlier].Touches, i) {
					step.Meets = append(step.Meets, at)
				}
			}
			chains[g] = append(chains[g], step)
		}
	}
	outcomes, err := merge.ProveMerges(l.Repo(), base.ID, chains)
	if err != nil {
		return nil, err
	}
	outcomeOf := map[int]merge.MergeOutcome{}
	for g, group := range groups {
		for n, i := range group {
			outcomeOf[i] = outcomes[g][n]
		}
	}
	result := &l.result
	for _, i := range order {
		if outcomeOf[i].Merged {
			result.Lanes = append(result.Lanes, l.lanes[i].Name)
		} else {
			result.Needs[l.lanes[i].Name] = l.leftOut(i, outcomeOf)
		}
	}
	return result, nil
}

func (l *landingPlan) leftOut(i int, outcomeOf map[int]merge.MergeOutcome) string {
	named := func(positions []int, merged bool) []string {
		var names []string
		for _, j := range positions {
			if outcomeOf[j].Merged == merged {
				names = append(names, l.lanes[j].Name)
			}
		}
		return names
	}
	if missing := named(l.branches[i].Needs, false); len(missing) > 0 {
		return Some(missing) + " to land first"
	}
	return needOf(outcomeOf[i], cmp.Or(Some(named(l.branches[i].Rivals, true)), "the lanes before it"))
}
