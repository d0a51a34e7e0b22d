// Package page shows an audit as one web page: a file that stands alone, or live on loopback.
package page

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"gitgm/gates"
	"gitgm/gates/audit"
	"gitgm/gates/step"
	"gitgm/gitops"
)

// maxFindings is how many findings a lane shows.
const maxFindings = 20

// Data is all that the page shows. It holds no time of its own, so it changes only when the repository does.
type Data struct {
	Project    string           `json:"project"`
	Base       string           `json:"base"`
	Lanes      []lane           `json:"lanes"`
	Skipped    int              `json:"skipped"`
	Fetch      string           `json:"fetch"`
	MergeOrder []string         `json:"merge_order"`
	Tested     bool             `json:"merge_order_tested"`
	Land       step.Step        `json:"land"`
	Drop       step.Step        `json:"drop"`
	SameWork   []audit.SameWork `json:"same_work"`
	Stranded   []audit.Stranded `json:"stranded"`
	CleanUp    []string         `json:"clean_up"`
	Recorded   bool             `json:"recorded"`
	Pairs      []pair           `json:"pairs"`
	// Listings are the diffs and functions that pairs and duplicates point at.
	Listings       []listing   `json:"listings"`
	Duplicates     []duplicate `json:"duplicates"`
	MoreDuplicates int         `json:"more_duplicates"`
	Plan           plan        `json:"plan"`
	Ledger         timeline    `json:"ledger"`
}

// lane is an audited branch, or, with no state, a lane that was only compared with those.
type lane struct {
	audit.Branch
	MoreFindings int `json:"more_findings"`
	FileCount    int `json:"file_count"`
}

// gatherer gathers the Data.
type gatherer struct {
	*Data
	project  *gates.Project
	lanes    *gitops.Lanes
	listings *listings
	places   map[string]int // a lane's name to its place in Lanes
}

// Gather gathers what the page shows of an audit. It changes nothing.
func Gather(project *gates.Project, audit *audit.Report) (*Data, error) {
	lanes, err := project.Lanes()
	if err != nil {
		return nil, err
	}
	data := &Data{
		Project:    projectName(project.Repo()),
		Base:       audit.Base,
		Skipped:    audit.Skipped,
		Fetch:      audit.Fetch,
		MergeOrder: audit.MergeOrder,
		Tested:     audit.Tested,
		Land:       audit.Land,
		Drop:       audit.Drop,
		SameWork:   audit.SameWork,
		Stranded:   audit.Stranded,
		CleanUp:    audit.CleanUp,
		Recorded:   audit.Recorded,
		Plan:       planOf(project),
		Ledger:     timelineOf(project),
	}
	g := gatherer{Data: data, project: project, lanes: lanes, listings: newListings(project.Repo()), places: map[string]int{}}
	for _, branch := range audit.Branches {
		g.addLane(branch)
	}
	for _, lane := range lanes.List {
		if lane.OnBase() && len(lane.Changes) > 0 {
			g.placeOf(lane.Name)
		}
	}
	findings := audit.Findings()
	g.addDuplicates(findings)
	g.addPairs(findings)
	g.Listings = g.listings.all
	return g.Data, nil
}

func projectName(repo *gitops.Repo) string {
	dir := repo.CommonDir
	if filepath.Base(dir) == ".git" {
		dir = filepath.Dir(dir)
	}
	return strings.TrimSuffix(filepath.Base(dir), ".git")
}

// addLane leaves to the matrix the overlaps that refuse nothing, since their number grows with the square.
func (g gatherer) addLane(branch audit.Branch) {
	own := slices.DeleteFunc(slices.Clone(branch.Findings), func(f gates.Finding) bool {
		return f.Level != gates.Error && (f.Rule == ruleConflict || f.Rule == ruleFile)
	})
	shown := lane{Branch: branch, FileCount: len(branch.Files)}
	shown.Findings, shown.MoreFindings = firstOf(own, maxFindings)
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

func (g gatherer) lane(name string) *gitops.Lane {
	return cmp.Or(g.lanes.Find(name), &gitops.Lane{Name: name})
}

// firstOf cuts a list, and counts what it left out.
func firstOf[T any](list []T, limit int) (kept []T, more int) {
	kept = list[:min(len(list), limit)]
	return kept, len(list) - len(kept)
}
