package gitops

import "slices"

// Graph answers questions of ancestry within one listing of commits, without starting git.
type Graph struct {
	commits  []Commit
	position map[OID]int
}

// NewGraph indexes a listing of commits.
func NewGraph(commits []Commit) Graph {
	g := Graph{commits: commits, position: make(map[OID]int, len(commits))}
	for i, commit := range commits {
		g.position[commit.ID] = i
	}
	return g
}

// Has reports whether a commit is listed.
func (g Graph) Has(commit OID) bool {
	_, listed := g.position[commit]
	return listed
}

// Reach returns the listed commits that head leads to, in the listing's order.
func (g Graph) Reach(head OID) []Commit {
	commits, _ := g.ReachWithBoundary(head)
	return commits
}

// ReachWithBoundary is Reach that also returns the first unlisted commits beyond them.
func (g Graph) ReachWithBoundary(head OID) (commits []Commit, boundary []OID) {
	var positions []int
	seen := map[OID]bool{head: true}
	for queue := []OID{head}; len(queue) > 0; queue = queue[1:] {
		i, listed := g.position[queue[0]]
		if !listed {
			boundary = append(boundary, queue[0])
			continue
		}
		positions = append(positions, i)
		for _, parent := range g.commits[i].Parents {
			if !seen[parent] {
				seen[parent] = true
				queue = append(queue, parent)
			}
		}
	}
	slices.Sort(positions)
	for _, i := range positions {
		commits = append(commits, g.commits[i])
	}
	return commits, boundary
}
