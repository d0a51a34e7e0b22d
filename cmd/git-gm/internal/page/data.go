// Package page shows an audit as one web page: a file that stands alone, or live on loopback.
package page

import (
	"path/filepath"
	"strings"
	"time"

	"gitgm/gates"
	"gitgm/gates/audit"
	"gitgm/gates/step"
	"gitgm/gitops"
)

// Use says what a page is for.
type Use int

// The uses.
const (
	// Live is read by the user of this machine. It holds no time of its own, so it changes only when the repository does.
	Live Use = iota
	// Saved gets passed around. It has a date, and neither a test that was typed nor the place of a log.
	Saved
)

// Data is all that the page shows.
type Data struct {
	Project    string    `json:"project"`
	Base       string    `json:"base"`
	BaseCommit string    `json:"base_commit"`
	Saved      time.Time `json:"saved,omitzero"`
	// Problems need a person now, the gravest first.
	Problems     []problem        `json:"problems"`
	MoreProblems int              `json:"more_problems"`
	Landing      landing          `json:"landing"`
	Tests        tests            `json:"tests"`
	Lanes        []lane           `json:"lanes"`
	Skipped      int              `json:"skipped"`
	Fetch        string           `json:"fetch"`
	Drop         step.Step        `json:"drop"`
	SameWork     []audit.SameWork `json:"same_work"`
	Stranded     []stranded       `json:"stranded"`
	CleanUp      []string         `json:"clean_up"`
	Recorded     bool             `json:"recorded"`
	Pairs        []pair           `json:"pairs"`
	// Listings are the diffs and functions that pairs and duplicates point at.
	Listings       []listing   `json:"listings"`
	Duplicates     []duplicate `json:"duplicates"`
	MoreDuplicates int         `json:"more_duplicates"`
	Plan           plan        `json:"plan"`
	Ledger         timeline    `json:"ledger"`
}

type stranded struct {
	audit.Stranded
	Steps []advice `json:"steps"`
}

func strandedOf(work audit.Stranded) stranded {
	if work.Next.HasCommand() {
		return stranded{work, advise(work.Next)}
	}
	// A drop's way back is kept as the line that it printed.
	return stranded{work, []advice{{{Text: work.Next.String(), IsCommand: true}}}}
}

// gatherer gathers the Data.
type gatherer struct {
	*Data
	use      Use
	project  *gates.Project
	lanes    *gitops.Lanes
	listings *listings
	places   map[string]int // a lane's name to its place in Lanes
	sides    map[sideKey]side
}

// Gather gathers what the page shows of an audit. It changes nothing, and runs nothing of the repository's.
func Gather(project *gates.Project, audited *audit.Report, use Use) (*Data, error) {
	lanes, err := project.Lanes()
	if err != nil {
		return nil, err
	}
	standings, err := readStatus(project)
	if err != nil {
		return nil, err
	}
	data := &Data{
		Project:    projectName(project.Repo()),
		Base:       audited.Base,
		BaseCommit: lanes.Base.ID.Short(),
		Skipped:    audited.Skipped,
		Fetch:      audited.Fetch,
		Drop:       audited.Drop,
		SameWork:   audited.SameWork,
		CleanUp:    audited.CleanUp,
		Recorded:   audited.Recorded,
		Plan:       planOf(project),
		Ledger:     timelineOf(project),
	}
	if use == Saved {
		data.Saved = time.Now().UTC().Truncate(time.Second)
	}
	for _, work := range audited.Stranded {
		data.Stranded = append(data.Stranded, strandedOf(work))
	}
	g := gatherer{
		Data: data, use: use, project: project, lanes: lanes,
		listings: newListings(project.Repo()), places: map[string]int{}, sides: map[sideKey]side{},
	}
	g.addLanes(audited.Branches)
	if err := g.addTests(); err != nil {
		return nil, err
	}
	if err := g.addLanding(standings); err != nil {
		return nil, err
	}
	g.addDuplicates(audited.Findings())
	g.addPairs(audited)
	g.addDiffs()
	g.addProblems(audited, standings)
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

// firstOf cuts a list, and counts what it left out.
func firstOf[T any](list []T, limit int) (kept []T, more int) {
	kept = list[:min(len(list), limit)]
	return kept, len(list) - len(kept)
}
