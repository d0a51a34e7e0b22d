package merge

import (
	"fmt"
	"path/filepath"
	"slices"

	"gitgm/gitops"
	"gitgm/gitops/store"
)

// MergeStep is one commit to merge.
type MergeStep struct {
	Head gitops.OID
	// Needs holds the positions of earlier steps without which this one is skipped.
	Needs []int
	// Meets holds the positions of all other earlier steps that may bear on this one's merge.
	Meets []int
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
	entries  []store.CacheEntry
	// todo holds the positions of the steps that are still to be taken.
	todo   []int
	tip    gitops.OID
	failed bool
}

// ProveMerges merges each chain's steps into the base, one after another,
// leaving out those that conflict. It changes nothing in the repository.
// The chains advance together, so there is one git process for each step of the longest.
func ProveMerges(r *gitops.Repo, base gitops.OID, chains [][]MergeStep) ([][]MergeOutcome, error) {
	config := r.Config()
	setting := fmt.Sprint(base, config.Digest("merge", "diff"), r.AttributeFiles(r.Root, "."))
	outcomes := make([][]MergeOutcome, len(chains))
	var open []*chain
	for i, steps := range chains {
		c := recallChain(r, base, setting, steps)
		open = append(open, c)
		outcomes[i] = c.outcomes
	}
	for {
		open = slices.DeleteFunc(open, func(c *chain) bool { return len(c.todo) == 0 })
		if len(open) == 0 {
			return outcomes, r.Git.Context.Err()
		}
		if err := advance(r, open); err != nil {
			return nil, err
		}
	}
}

// recallChain leaves to do only the steps that are new, and the merges that those rest on.
// A step is known by its commit and by the steps that bear on it, so a change to one spares most others.
func recallChain(r *gitops.Repo, base gitops.OID, setting string, steps []MergeStep) *chain {
	c := &chain{steps: steps, tip: base, outcomes: make([]MergeOutcome, len(steps))}
	known := make([]bool, len(steps))
	for i, step := range steps {
		key := []string{setting, string(step.Head), fmt.Sprint(len(step.Needs))}
		for _, earlier := range slices.Concat(step.Needs, step.Meets) {
			key = append(key, filepath.Base(c.entries[earlier].File))
		}
		c.entries = append(c.entries, r.Store.Cache("step", key...))
		known[i] = !r.Shallow && c.entries[i].Load(&c.outcomes[i])
	}
	wanted := make([]bool, len(steps))
	for i, step := range slices.Backward(steps) {
		if !known[i] || wanted[i] && c.outcomes[i].Merged {
			c.todo = append(c.todo, i)
			for _, earlier := range slices.Concat(step.Needs, step.Meets) {
				wanted[earlier] = true
			}
		}
	}
	slices.Reverse(c.todo)
	return c
}

// settle ends the chain's next step. What follows a failure is not remembered, since it may rest on it.
func (c *chain) settle(outcome MergeOutcome) {
	at := c.todo[0]
	c.todo = c.todo[1:]
	c.outcomes[at] = outcome
	c.failed = c.failed || outcome.Failure != ""
	if !c.failed {
		c.entries[at].Store(outcome)
	}
}

// advance takes the next step of every chain.
func advance(r *gitops.Repo, open []*chain) (err error) {
	var moving []*chain
	var pairs [][2]gitops.OID
	for _, c := range open {
		step := c.steps[c.todo[0]]
		if slices.ContainsFunc(step.Needs, func(i int) bool { return !c.outcomes[i].Merged }) {
			c.settle(MergeOutcome{})
			continue
		}
		moving = append(moving, c)
		pairs = append(pairs, [2]gitops.OID{c.tip, step.Head})
	}
	for i, merged := range MergeTrees(r, pairs) {
		var outcome MergeOutcome
		for _, conflict := range merged.Conflicts {
			outcome.Conflicts = append(outcome.Conflicts, conflict.paths...)
		}
		slices.Sort(outcome.Conflicts)
		outcome.Conflicts = slices.Compact(outcome.Conflicts)
		if merged.Err != nil {
			outcome.Failure = merged.Err.Error()
		} else if outcome.Merged = len(merged.Conflicts) == 0; outcome.Merged {
			if moving[i].tip, err = r.Objects.StoreScratchCommit(merged.Tree, pairs[i][0], pairs[i][1]); err != nil {
				return err
			}
		}
		moving[i].settle(outcome)
	}
	return nil
}
