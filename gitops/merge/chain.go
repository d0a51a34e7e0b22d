package merge

import (
	"fmt"
	"slices"

	"gitgm/gitops"
	"gitgm/gitops/store"
)

// Step is one commit of a chain.
type Step struct {
	Head gitops.OID
	// Needs holds the positions of earlier steps without which this one is skipped.
	Needs []int
	// Meets holds the positions of all other earlier steps that may bear on this one's merge.
	Meets []int
	// Resolvers are as in a [Request]. Later steps merge with what they made.
	Resolvers NamedResolvers
}

// Outcome is what became of a Step.
type Outcome struct {
	Merged bool
	// Conflicts kept it out. With neither these nor a Failure, a step that it needs was not merged.
	Conflicts []Conflict
	// Failure says why git could not try.
	Failure string
}

// chain is one run of merges in progress.
type chain struct {
	steps    []Step
	outcomes []Outcome
	entries  []store.CacheEntry
	// todo holds the positions of the steps that are still to be taken.
	todo   []int
	tip    gitops.OID
	failed bool
}

// Chains merges each chain's steps into the base, one after another,
// leaving out those that conflict. It changes nothing in the repository.
// The chains advance together, so there is one git process for each step of the longest.
func Chains(r *gitops.Repo, base gitops.OID, chains [][]Step) ([][]Outcome, error) {
	setting := fmt.Sprint(base, r.Config().Digest("merge", "diff"), r.AttributeFiles(r.Root, "."))
	outcomes := make([][]Outcome, len(chains))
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
func recallChain(r *gitops.Repo, base gitops.OID, setting string, steps []Step) *chain {
	c := &chain{steps: steps, tip: base, outcomes: make([]Outcome, len(steps))}
	known := make([]bool, len(steps))
	for i, step := range steps {
		key := []string{setting, string(step.Head), step.Resolvers.Name, fmt.Sprint(len(step.Needs))}
		for _, earlier := range slices.Concat(step.Needs, step.Meets) {
			key = append(key, c.entries[earlier].ID())
		}
		c.entries = append(c.entries, r.Store.Cache("step", key...))
		known[i] = !r.Shallow && c.entries[i].Load(&c.outcomes[i])
	}
	wanted := make([]bool, len(steps))
	for i, step := range slices.Backward(steps) {
		isBuiltOn := wanted[i] && c.outcomes[i].Merged
		if !known[i] || isBuiltOn {
			c.todo = append(c.todo, i)
			for _, earlier := range slices.Concat(step.Needs, step.Meets) {
				wanted[earlier] = true
			}
		}
	}
	slices.Reverse(c.todo)
	return c
}

// record ends the chain's next step. What follows a failure is not remembered, since it may rest on it.
func (c *chain) record(outcome Outcome) {
	at := c.todo[0]
	c.todo = c.todo[1:]
	c.outcomes[at] = outcome
	c.failed = c.failed || outcome.Failure != ""
	if !c.failed {
		c.entries[at].Store(outcome)
	}
}

// advance takes the next step of every chain.
func advance(r *gitops.Repo, open []*chain) error {
	var moving []*chain
	var requests []Request
	for _, c := range open {
		step := c.steps[c.todo[0]]
		if slices.ContainsFunc(step.Needs, func(i int) bool { return !c.outcomes[i].Merged }) {
			c.record(Outcome{})
			continue
		}
		moving = append(moving, c)
		requests = append(requests, Request{Ours: c.tip, Theirs: step.Head, Resolvers: step.Resolvers.List})
	}
	results, errs := Batch(r, requests)
	for i, c := range moving {
		switch {
		case errs[i] != nil:
			c.record(Outcome{Failure: errs[i].Error()})
		case !results[i].Clean():
			c.record(Outcome{Conflicts: results[i].Conflicts})
		default:
			tip, err := r.Objects.StoreScratchCommit(results[i].Tree, requests[i].Ours, requests[i].Theirs)
			if err != nil {
				return err
			}
			c.tip = tip
			c.record(Outcome{Merged: true})
		}
	}
	return nil
}
