package prd

import (
	"slices"
	"strings"

	"gitgm/prd/internal/glob"
	"gitgm/prd/internal/planpath"
)

func (p *Plan) validate() {
	first := make(map[string]int, len(p.Items))
	for i, item := range p.Items {
		if earlier, ok := first[item.ID]; ok {
			p.report(Invalid, item, "the id %s is used twice in the plan, first in %s", item.ID, p.Items[earlier].Source)
		} else {
			first[item.ID] = i
		}
		if strings.HasPrefix(item.ID, "-") {
			p.report(Invalid, item, "the id %.80q would be taken for a flag: start it with a letter or a digit", item.ID)
		}
		for _, pattern := range slices.Concat(item.Files, item.Reads) {
			if _, err := glob.Compile(pattern); err != nil {
				p.report(Invalid, item, "%s has the bad path %.80q: %v", item.ID, pattern, err)
			} else if planpath.IsOutside(pattern) {
				p.report(Outside, item, "%s names %.80q, which matches no file here: paths go from the repository's root", item.ID, pattern)
			}
		}
	}
	p.findCycles()
}

// findCycles reports rings of dependencies, no item in more than one.
func (p *Plan) findCycles() {
	const finished = -1
	depth := make([]int, len(p.Items)) // an item's place on the trail, from 1
	var trail []string
	reported := 0 // how much of the trail leads to a reported ring, or is in one
	var visit func(i int)
	visit = func(i int) {
		trail = append(trail, p.Items[i].ID)
		depth[i] = len(trail)
		for _, id := range p.Items[i].BlockedBy {
			switch next, ok := p.index[id]; {
			case !ok:
			case depth[next] == 0:
				visit(next)
			case depth[next] > reported:
				ring := strings.Join(trail[depth[next]-1:], " -> ")
				p.report(Cycle, p.Items[next], "items wait for each other: %s -> %s", ring, id)
				p.Problems[len(p.Problems)-1].Ring = slices.Clone(trail[depth[next]-1:])
				reported = len(trail)
			}
		}
		trail = trail[:len(trail)-1]
		depth[i] = finished
		reported = min(reported, len(trail))
	}
	for i := range p.Items {
		if p.WaitsAsPrevious(i) {
			depth[i] = finished // as is all that it waits for
		} else if depth[i] == 0 {
			visit(i)
		}
	}
}

func (p *Plan) report(kind ProblemKind, item Item, format string, args ...any) {
	p.Problems = append(p.Problems, item.Problem(kind, format, args...))
}
