package gitops

import (
	"fmt"
	"slices"
)

// MergeStep is one commit to merge.
type MergeStep struct {
	Head OID
	// Needs holds the positions of earlier steps without which this one is skipped.
	Needs []int
}

// MergeOutcome is what became of a MergeStep.
type MergeOutcome struct {
	Merged bool
	// Conflicts are the paths that kept it out.
	Conflicts []string
	// Failure says why git could not try.
	Failure string
}

// chain is one run of merges in progress.
type chain struct {
	steps    []MergeStep
	outcomes []MergeOutcome
	tip      OID
}

// ProveMerges merges each chain's steps into the base, one after another,
// leaving out those that conflict. It changes nothing in the repository.
// The chains advance together, so there is one git process for each step of the longest.
func (r *Repo) ProveMerges(base OID, chains [][]MergeStep) ([][]MergeOutcome, error) {
	config, err := r.Config()
	if err != nil {
		return nil, err
	}
	entry := func(steps []MergeStep) CacheEntry {
		return r.Cache("proof", config.digest("merge", "diff"), r.attributeFiles(r.Root, "."), fmt.Sprint(base, steps))
	}
	outcomes := make([][]MergeOutcome, len(chains))
	open := map[int]*chain{}
	for i, steps := range chains {
		if r.Shallow || !entry(steps).Load(&outcomes[i]) {
			open[i] = &chain{steps: steps, tip: base}
		}
	}
	for len(open) > 0 {
		if err := r.advance(open); err != nil {
			return nil, err
		}
		for i, c := range open {
			if len(c.outcomes) < len(c.steps) {
				continue
			}
			outcomes[i] = c.outcomes
			delete(open, i)
			if !slices.ContainsFunc(c.outcomes, func(o MergeOutcome) bool { return o.Failure != "" }) {
				entry(c.steps).Store(c.outcomes)
			}
		}
	}
	return outcomes, r.ctx.Err()
}

// advance takes the next step of every chain.
func (r *Repo) advance(open map[int]*chain) (err error) {
	var moving []*chain
	var pairs [][2]OID
	for _, c := range open {
		if len(c.outcomes) == len(c.steps) {
			continue
		}
		step := c.steps[len(c.outcomes)]
		if slices.ContainsFunc(step.Needs, func(i int) bool { return !c.outcomes[i].Merged }) {
			c.outcomes = append(c.outcomes, MergeOutcome{})
			continue
		}
		moving, pairs = append(moving, c), append(pairs, [2]OID{c.tip, step.Head})
	}
	for i, merged := range r.mergeTrees(pairs) {
		var outcome MergeOutcome
		for _, conflict := range merged.conflicts {
			outcome.Conflicts = append(outcome.Conflicts, conflict.paths...)
		}
		slices.Sort(outcome.Conflicts)
		outcome.Conflicts = slices.Compact(outcome.Conflicts)
		if merged.err != nil {
			outcome.Failure = merged.err.Error()
		} else if outcome.Merged = len(merged.conflicts) == 0; outcome.Merged {
			if moving[i].tip, err = r.storeScratchCommit(merged.tree, pairs[i][0], pairs[i][1]); err != nil {
				return err
			}
		}
		moving[i].outcomes = append(moving[i].outcomes, outcome)
	}
	return nil
}
