package page

import (
	"cmp"
	"slices"

	"gitgm/gates"
	"gitgm/gates/audit"
)

const (
	// maxFiles is how many files a lane or a pair of lanes lists.
	maxFiles = 30
	// maxDetailedPairs is how many pairs, the gravest first, have next steps and more than one file.
	maxDetailedPairs = 2000
)

// pair is one cell of the matrix. A lane that is paired with itself meets the base.
type pair struct {
	Lanes [2]int `json:"lanes"`
	Kind  kind   `json:"kind"`
	// First names the lane that came first, or the base. It is empty while neither has a claim, or a commit to the files.
	First string    `json:"first"`
	Files []overlap `json:"files"`
	More  int       `json:"more,omitempty"`
}

func (p pair) isWithBase() bool { return p.Lanes[0] == p.Lanes[1] }

// overlap is one file in which a pair overlaps. Each array has an entry for each of the pair's lanes.
type overlap struct {
	Kind  kind      `json:"kind"`
	Paths [2]string `json:"paths"`
	// Places are the lines at which the two meet: one for each conflict in the file.
	Places   [][2]int `json:"places"`
	Listings [2]int   `json:"listings"`
	// Message is left out where the kind says it all.
	Message string   `json:"message,omitempty"`
	Steps   []advice `json:"steps,omitempty"`
	Waiver  *waiver  `json:"waiver,omitempty"`
	// Failure stands in place of a file, for lanes that fail the test together. It is a place among the page's failures.
	Failure *int `json:"failure,omitempty"`

	// findings has each lane's gravest that no waiver took out. One that has none has no Rule.
	findings [2]gates.Finding
	rule     string
}

type waiver struct {
	Lane string `json:"lane"`
	Why  string `json:"why"`
}

// level is that of the gravest finding that is not waived.
func (o overlap) level() gates.Level {
	return slices.MaxFunc(o.findings[:], func(a, b gates.Finding) int { return a.Level.Weight() - b.Level.Weight() }).Level
}

// addPlace passes over a place that the other lane's finding has told.
func (o *overlap) addPlace(lines [2]int) {
	isSame := func(known [2]int) bool {
		return known[0] == lines[0] && lines[0] > 0 || known[1] == lines[1] && lines[1] > 0
	}
	if lines != [2]int{} && !slices.ContainsFunc(o.Places, isSame) {
		o.Places = append(o.Places, lines)
	}
}

// cells holds the overlaps of each pair of lanes while they are gathered.
type cells map[[2]int][]overlap

// addPairs makes the matrix from the failed tests, and from the findings that name two lanes, waived or not.
func (g gatherer) addPairs(audited *audit.Report) {
	found := cells{}
	for _, finding := range gates.Unfold(audited.Findings()) {
		for _, part := range byTwin(finding) {
			// A duplicate is one problem, with the twin that it names first. The others only fill their cells.
			if len(part.Related) > 0 && part.Related[0].Lane != finding.Related[0].Lane {
				part.Level = gates.Note
			}
			g.addOverlap(found, part, nil)
		}
	}
	for _, branch := range audited.Branches {
		for _, waived := range branch.Waived {
			for _, finding := range byTwin(gates.Unfold([]gates.Finding{waived.Finding})...) {
				g.addOverlap(found, finding, &waiver{branch.Name, waived.Why})
			}
		}
	}
	g.addFailures(found)
	for lanes, overlaps := range found {
		g.Pairs = append(g.Pairs, g.pairOf(lanes, overlaps))
	}
	slices.SortFunc(g.Pairs, func(a, b pair) int {
		return cmp.Or(a.Kind.rank()-b.Kind.rank(), slices.Compare(a.Lanes[:], b.Lanes[:]))
	})
	for i := range g.Pairs {
		cell := &g.Pairs[i]
		if i >= maxDetailedPairs {
			cell.Files, cell.More = firstOf(cell.Files, 1)
			continue
		}
		cell.Files, cell.More = firstOf(cell.Files, maxFiles)
		g.addSteps(cell)
	}
}

// otherLaneOf names the lane with which a finding's own has a cell in the matrix: itself, for a conflict with the base.
func (g gatherer) otherLaneOf(finding gates.Finding) (name string, hasCell bool) {
	k, paired := kindOf(finding.Rule)
	if !paired || k == brokenKind || len(finding.Related) == 0 {
		return "", false
	}
	if k == baseKind {
		return finding.Lane, true
	}
	name = finding.Related[0].Lane
	return name, name != finding.Lane && g.lanes.Find(name) != nil
}

// addOverlap takes findings the gravest first.
func (g gatherer) addOverlap(found cells, finding gates.Finding, waived *waiver) {
	other, hasCell := g.otherLaneOf(finding)
	if !hasCell {
		return
	}
	lanes := [2]int{g.placeOf(finding.Lane), g.placeOf(other)}
	own := 0
	if lanes[0] > lanes[1] {
		own = 1
		slices.Reverse(lanes[:])
	}
	var paths [2]string
	paths[own] = g.sideOf(lanes, own).nameOf(finding.Path)
	paths[1-own] = g.sideOf(lanes, 1-own).nameOf(cmp.Or(finding.Related[0].Path, finding.Path))
	k, _ := kindOf(finding.Rule)
	if finding.Resolvable {
		k = resolvableKind
	}
	at := slices.IndexFunc(found[lanes], func(o overlap) bool { return o.Kind == k && o.Paths == paths })
	if at < 0 {
		at = len(found[lanes])
		found[lanes] = append(found[lanes], overlap{Kind: k, Paths: paths, rule: finding.Rule})
	}
	file := &found[lanes][at]
	for _, place := range placesOf(finding) {
		file.addPlace([2]int{place[own], place[1-own]})
	}
	if waived != nil {
		file.Waiver = cmp.Or(file.Waiver, waived)
	} else if file.findings[own].Rule == "" {
		file.findings[own] = finding
	}
}

// placesOf gives a finding's own line beside the other lane's. One that stands for many conflicts relates the rest in twos.
func placesOf(finding gates.Finding) [][2]int {
	places := [][2]int{{finding.Line, finding.Related[0].Line}}
	for rest := finding.Related[1:]; len(rest) >= 2 && rest[0].Lane == finding.Lane; rest = rest[2:] {
		places = append(places, [2]int{rest[0].Line, rest[1].Line})
	}
	return places
}

// addFailures sets the lanes of each failure that stands against each other. One alone is set against the base.
func (g gatherer) addFailures(found cells) {
	for i, failed := range g.Tests.Failures {
		if !failed.stands() {
			continue
		}
		for _, one := range failed.Lanes {
			for _, other := range failed.Lanes {
				lanes := [2]int{g.placeOf(one), g.placeOf(other)}
				if lanes[0] < lanes[1] || len(failed.Lanes) == 1 {
					found[lanes] = append(found[lanes], overlap{Kind: brokenKind, Failure: &i})
				}
			}
		}
	}
}

func (g gatherer) pairOf(lanes [2]int, overlaps []overlap) pair {
	cell := pair{Lanes: lanes, Files: overlaps}
	gravestFirst := func(a, b overlap) int { return a.Kind.rank() - b.Kind.rank() }
	slices.SortStableFunc(overlaps, gravestFirst)
	cell.First = g.firstIn(cell)
	for i := range overlaps {
		file := &overlaps[i]
		slices.SortFunc(file.Places, func(a, b [2]int) int { return slices.Compare(a[:], b[:]) })
		if g.isWaived(cell, *file) {
			file.Kind = waivedKind
		}
	}
	slices.SortStableFunc(overlaps, gravestFirst)
	cell.Kind = overlaps[0].Kind
	return cell
}

func (g gatherer) firstIn(cell pair) string {
	gravest := cell.Files[0]
	one := g.laneAt(cell, 0)
	switch {
	case cell.isWithBase():
		return one.Base.Name
	case gravest.Failure != nil:
		return g.Tests.Failures[*gravest.Failure].First
	}
	if first := audit.FirstOf(g.project, gravest.rule, one, g.laneAt(cell, 1), gravest.Paths[:]...); first != nil {
		return first.Name
	}
	return ""
}

// isWaived is false while the lane that came later has a finding, since the first one's waiver does not let it go on.
func (g gatherer) isWaived(cell pair, file overlap) bool {
	isAgainstLater := func(f gates.Finding) bool { return f.Rule != "" && cell.First != "" && f.Lane != cell.First }
	return file.Waiver != nil && !slices.ContainsFunc(file.findings[:], isAgainstLater)
}
