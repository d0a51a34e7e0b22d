package page

import (
	"slices"

	"gitgm/gates"
	"gitgm/gates/audit"
)

// pairVerbs follow the lanes in a problem's title.
var pairVerbs = map[kind]string{
	conflictKind:   "conflict",
	resolvableKind: "add at one place",
	clashKind:      "clash",
	duplicateKind:  "write the same function",
	fileKind:       "change the same file",
}

// pairProblems makes one problem of all the pairs that meet in one way in one file.
func (g gatherer) pairProblems() []problem {
	var problems []problem
	places := map[string]int{}
	for i, cell := range g.Pairs {
		at := slices.IndexFunc(cell.Files, needsPerson)
		if at < 0 || cell.isWithBase() || g.hasStaleLane(cell) {
			continue
		}
		file := cell.Files[at]
		path := file.Paths[g.laterSide(cell)]
		key := string(file.Kind) + " " + path
		if _, isKnown := places[key]; !isKnown {
			places[key] = len(problems)
			problems = append(problems, problem{Key: key, Kind: file.Kind, Path: path})
		}
		problems[places[key]].Pairs = append(problems[places[key]].Pairs, i)
	}
	for i := range problems {
		found := &problems[i]
		found.PairCount = len(found.Pairs)
		found.Pairs, found.Lanes = g.pairsToTell(found.Pairs)
		found.Title = subjectOf(found.Lanes) + " " + pairVerbs[found.Kind]
	}
	return problems
}

// needsPerson picks what refuses a lane, and what will stop or break a landing even if it only warns now.
func needsPerson(file overlap) bool {
	switch file.Kind {
	case waivedKind, brokenKind:
		return false
	case conflictKind, clashKind:
		return file.level().Weight() >= gates.Warning.Weight()
	}
	return file.level() == gates.Error
}

func (g gatherer) hasStaleLane(cell pair) bool {
	return g.Lanes[cell.Lanes[0]].State == audit.Stale || g.Lanes[cell.Lanes[1]].State == audit.Stale
}

// pairsToTell keeps just enough pairs to name each lane, beside the one that comes before most others.
// So 40 lanes in one file are 39 steps, and not 780.
func (g gatherer) pairsToTell(all []int) (pairs []int, lanes []string) {
	wins := map[string]int{}
	for _, at := range all {
		if first := g.Pairs[at].First; first != "" {
			wins[first]++
		}
	}
	slices.SortStableFunc(all, func(a, b int) int { return wins[g.Pairs[b].First] - wins[g.Pairs[a].First] })
	isNamed := map[int]bool{}
	for _, at := range all {
		cell := g.Pairs[at]
		later := g.laterSide(cell)
		if isNamed[cell.Lanes[0]] && isNamed[cell.Lanes[1]] {
			continue
		}
		pairs = append(pairs, at)
		for _, lane := range []int{cell.Lanes[1-later], cell.Lanes[later]} {
			if !isNamed[lane] {
				isNamed[lane] = true
				lanes = append(lanes, g.Lanes[lane].Name)
			}
		}
	}
	return pairs, lanes
}
