package beads

import "slices"

// maxAncestors keeps a chain of parents cheap. People nest three or four.
const maxAncestors = 50

// graph holds the issues by id. As in beads, a dependency on an id that it lacks counts for nothing.
type graph map[string]*issue

// newGraph also tells each issue of its children and ancestors.
func newGraph(issues []*issue) graph {
	g := make(graph, len(issues))
	for _, i := range issues {
		g[i.id] = i
	}
	for _, i := range issues {
		for _, parent := range g.parents(i) {
			parent.children = append(parent.children, i)
		}
		i.ancestors = g.ancestors(i)
	}
	return g
}

func (g graph) parents(i *issue) []*issue {
	var parents []*issue
	for _, d := range i.dependencies {
		if parent := g[d.target]; d.kind == "parent-child" && parent != nil && parent != i {
			parents = append(parents, parent)
		}
	}
	return parents
}

// ancestors stops at a parent that is settled, since that passes nothing down.
func (g graph) ancestors(i *issue) []*issue {
	family := []*issue{i}
	for at := 0; at < len(family); at++ {
		for _, parent := range g.parents(family[at]) {
			if len(family) <= maxAncestors && !parent.isSettled() && !slices.Contains(family, parent) {
				family = append(family, parent)
			}
		}
	}
	return family[1:]
}

// blocks reports whether the issue waits for the target itself. beads does not look at a conditional one's condition.
func (d dependency) blocks() bool { return d.kind == "blocks" || d.kind == "conditional-blocks" }

// statedBlockers returns what an issue's own dependencies make it wait for, closed or not.
func (g graph) statedBlockers(i *issue) []*issue {
	var blockers []*issue
	for _, d := range i.dependencies {
		switch target := g[d.target]; {
		case target == nil:
		case d.blocks():
			blockers = append(blockers, target)
		case d.kind == "waits-for":
			blockers = append(blockers, awaitedChildren(target, d)...)
		}
	}
	return slices.DeleteFunc(blockers, func(other *issue) bool { return other == i || other.status == pinned })
}

// awaitedChildren returns all children until one is closed, even if any one would do: a plan has no "or".
func awaitedChildren(parent *issue, d dependency) []*issue {
	first := slices.IndexFunc(parent.children, func(child *issue) bool { return child.status == closed })
	if d.anyChild && first >= 0 {
		return parent.children[first : first+1]
	}
	return parent.children
}

// inheritedBlockers returns the open issues that hold up an issue's ancestors.
// An epic that waits for its own children does not make them wait for each other.
func (g graph) inheritedBlockers(i *issue) []*issue {
	var blockers []*issue
	for _, ancestor := range i.ancestors {
		for _, other := range g.statedBlockers(ancestor) {
			if !other.isSettled() && !slices.Contains(other.ancestors, ancestor) {
				blockers = append(blockers, other)
			}
		}
	}
	return blockers
}

func idsOf(issues []*issue) []string {
	var ids []string
	for _, i := range issues {
		ids = append(ids, i.id)
	}
	return ids
}
