package mergeorder

import (
	"maps"
	"slices"

	"gitgm/gitops"
	"gitgm/gitops/lane"
	"gitgm/gitops/merge"
)

// graph holds the lanes that may still land, and how they bear on each other. Lanes and nodes share their positions.
type graph struct {
	repo  *gitops.Repo
	base  gitops.Base
	lanes []*gitops.Lane
	nodes []node
	left  map[string]Reason

	resolvers merge.NamedResolvers
}

func newGraph(req Request) (*graph, error) {
	g := &graph{repo: req.Repo, base: req.Base, left: map[string]Reason{}, resolvers: req.Resolvers}
	for _, candidate := range req.Candidates {
		g.lanes = append(g.lanes, candidate.With(nil))
	}
	if err := g.dropUnmergeable(); err != nil {
		return nil, err
	}
	if req.Refused != nil {
		maps.Copy(g.left, req.Refused(g.lanes))
		g.dropLeft()
	}
	g.linkNeeds(waitsOf(g.lanes, req))
	return g, g.linkConflicts()
}

// goesFirst ranks two nodes. The earlier one wins a tie.
func (g *graph) goesFirst(req Request) func(i, j int) bool {
	return func(i, j int) bool {
		return req.GoesFirst(g.lanes[i], g.lanes[j]) || i < j && !req.GoesFirst(g.lanes[j], g.lanes[i])
	}
}

// dropLeft takes out the lanes that have been given a reason, and reports whether there were any.
func (g *graph) dropLeft() bool {
	before := len(g.lanes)
	g.lanes = slices.DeleteFunc(g.lanes, func(l *gitops.Lane) bool {
		_, isLeft := g.left[l.Name]
		return isLeft
	})
	return len(g.lanes) < before
}

// dropUnmergeable takes out the lanes that do not merge even alone, so that they keep no other lane out.
func (g *graph) dropUnmergeable() error {
	chains := make([][]merge.Step, len(g.lanes))
	for i, l := range g.lanes {
		chains[i] = []merge.Step{{Head: l.Head, Resolvers: g.resolvers}}
	}
	outcomes, err := merge.Chains(g.repo, g.base.ID, chains)
	if err != nil {
		return err
	}
	for i, chain := range outcomes {
		if !chain[0].Merged {
			reason := unmerged(chain[0], ConflictsWithBase, []string{g.base.Name})
			reason.Alone = true
			g.left[g.lanes[i].Name] = reason
		}
	}
	g.dropLeft()
	return nil
}

// linkNeeds takes out the lanes that wait for something that is not landing, and links the rest.
func (g *graph) linkNeeds(waits map[string][]wait) {
	for {
		position := map[string]int{}
		for i, l := range g.lanes {
			position[l.Name] = i
		}
		g.nodes = make([]node, len(g.lanes))
		for i, l := range g.lanes {
			for _, w := range waits[l.Name] {
				if j, isLanding := position[w.lane]; isLanding {
					g.nodes[i].needs = append(g.nodes[i].needs, j)
				} else {
					g.left[l.Name] = w.reason()
				}
			}
		}
		if !g.dropLeft() {
			return
		}
	}
}

// linkConflicts links the neighbours, and merges each two of them that may conflict.
func (g *graph) linkConflicts() error {
	var trials []merge.Trial
	var tried []pair
	pairs := lane.NewPairs(g.repo)
	for _, p := range neighbours(g.repo, g.lanes) {
		later := g.lanes[p.later]
		earlier := g.lanes[p.earlier]
		paths, err := pairs.Contested(later, earlier, g.lanes)
		if err != nil {
			return err
		}
		g.nodes[p.later].neighbours = append(g.nodes[p.later].neighbours, p.earlier)
		if len(paths) > 0 {
			trials = append(trials, merge.Trial{Lane: later, Other: earlier, Paths: paths, Resolvers: g.resolvers})
			tried = append(tried, p)
		}
	}
	// A trial that fails links nothing. The merge in turn meets the same failure, and reports it.
	for n, result := range merge.Try(g.repo, trials...) {
		if result.HasTrueConflict() {
			p := tried[n]
			g.nodes[p.later].conflicts = append(g.nodes[p.later].conflicts, p.earlier)
			g.nodes[p.earlier].conflicts = append(g.nodes[p.earlier].conflicts, p.later)
		}
	}
	return nil
}
