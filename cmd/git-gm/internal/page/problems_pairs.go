package page

import (
	"slices"

	"gitgm/gates"
	"gitgm/gates/audit"
	"gitgm/gates/step"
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
	withBase := g.conflictsWithBase()
	for i, cell := range g.Pairs {
		// A lane's conflict with the base comes back with each lane that has the base's version.
		isEcho := func(file overlap) bool {
			return file.Kind == conflictKind && (withBase[laneFile{cell.Lanes[0], file.Paths[0]}] || withBase[laneFile{cell.Lanes[1], file.Paths[1]}])
		}
		at := slices.IndexFunc(cell.Files, func(file overlap) bool { return needsPerson(file) && !isEcho(file) })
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

type laneFile struct {
	lane int
	path string
}

func (g gatherer) conflictsWithBase() map[laneFile]bool {
	files := map[laneFile]bool{}
	for _, cell := range g.Pairs {
		for _, file := range cell.Files {
			if file.Kind == baseKind {
				files[laneFile{cell.Lanes[0], file.Paths[0]}] = true
			}
		}
	}
	return files
}

// baseProblems makes one problem of all the lanes that no longer merge into the base. No level or waiver bears on that.
func (g gatherer) baseProblems() []problem {
	found := problem{Key: "base", Kind: baseKind}
	for place, lane := range g.Lanes {
		if !lane.ConflictsWithBase || lane.State == audit.Stale {
			continue
		}
		found.Lanes = append(found.Lanes, lane.Name)
		at := slices.IndexFunc(g.Pairs, func(cell pair) bool { return cell.Lanes == [2]int{place, place} && cell.Kind == baseKind })
		if at >= 0 {
			found.Pairs = append(found.Pairs, at)
			continue
		}
		found.Details = append(found.Details, detail{lane.Name, advise(step.Say("bring the base in").Run(updateOf(g.lane(lane.Name))))})
	}
	found.PairCount = len(found.Pairs)
	switch len(found.Lanes) {
	case 0:
		return nil
	case 1:
		found.Title = found.Lanes[0] + " conflicts with " + g.lane(found.Lanes[0]).Base.Name
	default:
		found.Title = subjectOf(found.Lanes) + " conflict with the base"
	}
	return []problem{found}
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
