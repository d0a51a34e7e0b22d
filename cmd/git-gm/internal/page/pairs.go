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
	ruleBroken   = "overlap/broken"

	// maxFiles is how many files a lane or a pair of lanes lists.
	maxFiles = 30
)

// kind says how two lanes overlap. The page's scripts know these names.
type kind string

const (
	conflictKind  kind = "conflict"
	baseKind      kind = "base"
	otherKind     kind = "clash" // any other overlap: a claim, an assumption, a number in a series
	duplicateKind kind = "duplicate"
	fileKind      kind = "file"
)

func (k kind) rank() int {
	return slices.Index([]kind{conflictKind, otherKind, duplicateKind, baseKind, fileKind}, k)
}

func kindOf(rule string) (k kind, paired bool) {
	switch {
	case rule == ruleConflict:
		return conflictKind, true
	case rule == ruleBase:
		return baseKind, true
	case rule == ruleFile:
		return fileKind, true
	case strings.HasPrefix(rule, "duplicate/"):
		return duplicateKind, true
	}
	return otherKind, strings.HasPrefix(rule, "overlap/")
}

// pair is one cell of the matrix. A lane that is paired with itself conflicts with the base.
type pair struct {
	Lanes [2]int    `json:"lanes"`
	Kind  kind      `json:"kind"`
	Files []overlap `json:"files"`
	More  int       `json:"more,omitempty"`
}

// overlap is one place where a pair overlaps. Each array has an entry for each of the pair's lanes.
type overlap struct {
	Kind     kind      `json:"kind"`
	Paths    [2]string `json:"paths"`
	Lines    [2]int    `json:"lines"`
	Listings [2]int    `json:"listings"`
	// Message is left out where the kind says it all.
	Message string `json:"message,omitempty"`
	// Log stands in place of the files, for two lanes that fail the test together.
	Log []string `json:"log,omitempty"`
	// Resolvable is set for a conflict in which both sides only add.
	Resolvable bool `json:"resolvable,omitempty"`
}

// repeats reports whether two overlaps of one pair are at one place. Each region of a conflict is a place.
func (o overlap) repeats(other overlap) bool {
	isConflict := o.Kind == conflictKind || o.Kind == baseKind
	isOtherRegion := isConflict && o.Lines[0] != other.Lines[0] && o.Lines[1] != other.Lines[1]
	return o.Kind == other.Kind && o.Paths == other.Paths && !isOtherRegion
}

// addPairs makes the matrix from the findings that name two lanes, which come gravest first.
func (g gatherer) addPairs(findings []gates.Finding) {
	cells := map[[2]int][]overlap{}
	for _, finding := range byTwin(gates.Unfold(findings)) {
		lanes, found, ok := g.overlapOf(finding)
		if ok && !slices.ContainsFunc(cells[lanes], found.repeats) {
			cells[lanes] = append(cells[lanes], found)
		}
	}
	for lanes, overlaps := range cells {
		slices.SortStableFunc(overlaps, func(a, b overlap) int { return a.Kind.rank() - b.Kind.rank() })
		cell := pair{Lanes: lanes, Kind: overlaps[0].Kind}
		cell.Files, cell.More = firstOf(overlaps, maxFiles)
		g.Pairs = append(g.Pairs, cell)
	}
	slices.SortFunc(g.Pairs, func(a, b pair) int {
		return cmp.Or(a.Kind.rank()-b.Kind.rank(), slices.Compare(a.Lanes[:], b.Lanes[:]))
	})
	g.addDiffs()
}

func (g gatherer) overlapOf(finding gates.Finding) (lanes [2]int, found overlap, ok bool) {
	k, paired := kindOf(finding.Rule)
	isOutdated := finding.Rule == ruleBroken && finding.Level == gates.Note
	if !paired || isOutdated || len(finding.Related) == 0 {
		return lanes, found, false
	}
	other := finding.Related[0]
	breaksWithBase := finding.Rule == ruleBroken && other.Lane == g.Base
	if k == baseKind || breaksWithBase {
		other.Lane = finding.Lane
	} else if other.Lane == finding.Lane || g.lanes.Find(other.Lane) == nil {
		return lanes, found, false
	}
	lanes = [2]int{g.placeOf(finding.Lane), g.placeOf(other.Lane)}
	found = overlap{Kind: k, Paths: [2]string{finding.Path, cmp.Or(other.Path, finding.Path)}, Lines: [2]int{finding.Line, other.Line}}
	found.Log = finding.Log
	found.Resolvable = finding.Resolvable
	if k == otherKind || k == duplicateKind {
		found.Message = finding.Lane + ": " + finding.Message
	}
	if lanes[0] > lanes[1] {
		slices.Reverse(lanes[:])
		slices.Reverse(found.Paths[:])
		slices.Reverse(found.Lines[:])
	}
	return lanes, found, true
}

// addDiffs spends the page's room on every pair's first file before any pair's second, the gravest pairs first.
func (g gatherer) addDiffs() {
	type laneFile struct {
		change gitops.Change
		line   int
		into   *int
	}
	var wanted []laneFile
	for n := range maxFiles {
		for _, cell := range g.Pairs {
			for side := 0; side < 2 && n < len(cell.Files); side++ {
				found := &cell.Files[n]
				wanted = append(wanted, laneFile{g.changeOf(cell, side, found.Paths[side]), found.Lines[side], &found.Listings[side]})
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
		*file.into = g.listings.diff(file.change, focus[file.change])
	}
}

func (g gatherer) changeOf(cell pair, side int, path string) gitops.Change {
	lane := g.lane(g.Lanes[cell.Lanes[side]].Name)
	if side == 1 && cell.Lanes[0] == cell.Lanes[1] {
		// A conflict came from this same trial. A failed test has no file to show.
		if trial, err := merge.BaseTrial(g.project.Repo(), lane); err == nil && trial.Other != nil {
			lane = trial.Other
		}
	}
	change, _ := lane.Change(path)
	return change
}
