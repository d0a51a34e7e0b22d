package page

import (
	"cmp"
	"slices"
	"strings"

	"gitgm/gates"
	"gitgm/gitops"
	"gitgm/gitops/merge"
)

const (
	ruleConflict = "overlap/conflict"
	ruleFile     = "overlap/file"
	ruleBase     = "overlap/base"

	// maxFiles is how many files a lane or a pair of lanes lists.
	maxFiles = 30
)

// kind says how two lanes meet.
type kind string

const (
	conflicting kind = "conflict"
	behind      kind = "base"
	clashing    kind = "clash" // any other overlap: a claim, an assumption, a number in a series
	repeating   kind = "duplicate"
	sharing     kind = "file"
)

func (k kind) rank() int {
	return slices.Index([]kind{conflicting, clashing, repeating, behind, sharing}, k)
}

func kindOf(rule string) (k kind, paired bool) {
	switch {
	case rule == ruleConflict:
		return conflicting, true
	case rule == ruleBase:
		return behind, true
	case rule == ruleFile:
		return sharing, true
	case strings.HasPrefix(rule, "duplicate/"):
		return repeating, true
	}
	return clashing, strings.HasPrefix(rule, "overlap/")
}

// pair is one cell of the matrix. A lane that is paired with itself conflicts with the base.
type pair struct {
	Lanes [2]int    `json:"lanes"`
	Kind  kind      `json:"kind"`
	Files []meeting `json:"files"`
	More  int       `json:"more,omitempty"`
}

// meeting is one place where a pair meets. Each array has an entry for each of the pair's lanes.
type meeting struct {
	Kind     kind      `json:"kind"`
	Paths    [2]string `json:"paths"`
	Lines    [2]int    `json:"lines"`
	Listings [2]int    `json:"listings"`
	// Message is left out where the kind says it all.
	Message string `json:"message,omitempty"`
}

// addPairs makes the matrix from the findings that name two lanes, which come gravest first.
func (p painter) addPairs(findings []gates.Finding) {
	cells := map[[2]int][]meeting{}
	for _, finding := range findings {
		lanes, met, ok := p.meetingOf(finding)
		told := func(m meeting) bool { return m.Kind == met.Kind && m.Paths == met.Paths }
		if ok && !slices.ContainsFunc(cells[lanes], told) {
			cells[lanes] = append(cells[lanes], met)
		}
	}
	for lanes, meetings := range cells {
		slices.SortStableFunc(meetings, func(a, b meeting) int { return a.Kind.rank() - b.Kind.rank() })
		cell := pair{Lanes: lanes, Kind: meetings[0].Kind}
		cell.Files, cell.More = firstOf(meetings, maxFiles)
		p.Pairs = append(p.Pairs, cell)
	}
	slices.SortFunc(p.Pairs, func(a, b pair) int {
		return cmp.Or(a.Kind.rank()-b.Kind.rank(), slices.Compare(a.Lanes[:], b.Lanes[:]))
	})
	p.addDiffs()
}

func (p painter) meetingOf(finding gates.Finding) (lanes [2]int, met meeting, ok bool) {
	k, paired := kindOf(finding.Rule)
	if !paired || len(finding.Related) == 0 {
		return lanes, met, false
	}
	other := finding.Related[0]
	if k == behind {
		other.Lane = finding.Lane
	} else if other.Lane == finding.Lane || p.lanes.Find(other.Lane) == nil {
		return lanes, met, false
	}
	lanes = [2]int{p.placeOf(finding.Lane), p.placeOf(other.Lane)}
	met = meeting{Kind: k, Paths: [2]string{finding.Path, cmp.Or(other.Path, finding.Path)}, Lines: [2]int{finding.Line, other.Line}}
	if k == clashing || k == repeating {
		met.Message = finding.Lane + ": " + finding.Message
	}
	if lanes[0] > lanes[1] {
		slices.Reverse(lanes[:])
		slices.Reverse(met.Paths[:])
		slices.Reverse(met.Lines[:])
	}
	return lanes, met, true
}

// addDiffs spends the page's room on every pair's first file before any pair's second, the gravest pairs first.
func (p painter) addDiffs() {
	type laneFile struct {
		change gitops.Change
		line   int
		into   *int
	}
	var wanted []laneFile
	for n := range maxFiles {
		for _, cell := range p.Pairs {
			for side := 0; side < 2 && n < len(cell.Files); side++ {
				met := &cell.Files[n]
				wanted = append(wanted, laneFile{p.changeOf(cell, side, met.Paths[side]), met.Lines[side], &met.Listings[side]})
			}
		}
	}
	// Pairs share a diff, so it must keep the lines that any of them points at.
	focus := map[gitops.Change][]int{}
	for _, file := range wanted {
		if file.line > 0 && !slices.Contains(focus[file.change], file.line) {
			focus[file.change] = append(focus[file.change], file.line)
		}
	}
	for _, file := range wanted {
		*file.into = p.listings.diff(file.change, focus[file.change])
	}
}

func (p painter) changeOf(cell pair, side int, path string) gitops.Change {
	lane := p.lane(p.Lanes[cell.Lanes[side]].Name)
	if side == 1 && cell.Kind == behind {
		// The finding came from this same trial, so it has one.
		if trial, err := merge.BaseTrial(p.project.Repo(), lane); err == nil && trial.Other != nil {
			lane = trial.Other
		}
	}
	change, _ := lane.Change(path)
	return change
}
