package page

import (
	"cmp"
	"slices"

	"gitgm/gates"
	"gitgm/gates/audit"
	"gitgm/gitops"
)

// maxFindings is how many findings a lane shows.
const maxFindings = 20

// lane is an audited branch, or, with no state, a lane that was only compared with those.
type lane struct {
	audit.Branch
	Findings     []finding `json:"findings"`
	MoreFindings int       `json:"more_findings"`
	FileCount    int       `json:"file_count"`
}

type finding struct {
	gates.Finding
	Steps []advice `json:"steps"`
}

func (g gatherer) addLanes(branches []audit.Branch) {
	for _, branch := range branches {
		g.addLane(branch)
	}
	for _, lane := range g.lanes.List {
		if lane.OnBase() && len(lane.Changes) > 0 {
			g.placeOf(lane.Name)
		}
	}
}

// addLane leaves to the matrix the overlaps that refuse nothing, since their number grows with the square.
// A failed test is among the page's tests, where it is made fit to pass on.
func (g gatherer) addLane(branch audit.Branch) {
	own := slices.DeleteFunc(slices.Clone(branch.Findings), func(f gates.Finding) bool {
		return f.Rule == ruleBroken || f.Level != gates.Error && (f.Rule == ruleConflict || f.Rule == ruleFile)
	})
	shown := lane{Branch: branch, FileCount: len(branch.Files)}
	own, shown.MoreFindings = firstOf(own, maxFindings)
	for _, f := range own {
		shown.Findings = append(shown.Findings, finding{f, advise(g.fromAnywhere(f))})
	}
	shown.Files, _ = firstOf(branch.Files, maxFiles)
	g.places[branch.Name] = len(g.Lanes)
	g.Lanes = append(g.Lanes, shown)
}

// placeOf finds a lane in Lanes, and adds one that the audit passed over.
func (g gatherer) placeOf(name string) int {
	if _, listed := g.places[name]; !listed {
		found := g.lane(name)
		g.addLane(audit.Branch{
			Name: name, Head: found.Head, Worktree: found.Worktree.Path, Commits: len(found.Commits),
			Files: gitops.Paths(found.Changes), Updated: found.Updated.UTC(),
		})
	}
	return g.places[name]
}

// audited returns what the audit says of a lane. It has no state for one that was passed over.
func (g gatherer) audited(name string) audit.Branch {
	if at, listed := g.places[name]; listed {
		return g.Lanes[at].Branch
	}
	return audit.Branch{}
}

func (g gatherer) lane(name string) *gitops.Lane {
	return cmp.Or(g.lanes.Find(name), &gitops.Lane{Name: name})
}
