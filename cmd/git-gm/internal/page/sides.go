package page

import (
	"slices"
	"sync"

	"gitgm/gitops"
	"gitgm/gitops/merge"
)

// fileChange is what one side did to a file. From is the file's old name, if it was renamed.
type fileChange struct {
	gitops.Change
	From string
}

// side is one half of a pair: a lane, or what the base has gained since a lane left it.
type side struct {
	lane *gitops.Lane
	// renames maps old names to new ones.
	renames func() map[string]string
}

type sideKey struct {
	lane   int
	isBase bool
}

// sideOf gives the first or second side of a pair of lanes. It makes each once, so that its renames are read once.
func (g gatherer) sideOf(lanes [2]int, i int) side {
	key := sideKey{lanes[i], i == 1 && lanes[0] == lanes[1]}
	if made, isMade := g.sides[key]; isMade {
		return made
	}
	repo := g.project.Repo()
	own := g.lane(g.Lanes[key.lane].Name)
	lane := own
	if key.isBase {
		// A conflict came from this same trial. A failed test has no file to show.
		if trial, err := merge.BaseTrial(repo, own); err == nil && trial.Other != nil {
			lane = trial.Other
		}
	}
	g.sides[key] = side{lane, sync.OnceValue(func() map[string]string {
		if !slices.ContainsFunc(lane.Changes, func(c gitops.Change) bool { return !c.New.Exists() }) {
			return nil
		}
		renames, _ := repo.RenamesIn(own.Fork, lane) // a rename then shows as its two halves
		return renames
	})}
	return g.sides[key]
}

// changeAt joins the two halves of a rename, by either of the file's names.
func (s side) changeAt(path string) fileChange {
	change, isChanged := s.lane.Change(path)
	if !isChanged || change.Old.Exists() && change.New.Exists() {
		return fileChange{Change: change}
	}
	for from, to := range s.renames() {
		if path != from && path != to {
			continue
		}
		gone, isGone := s.lane.Change(from)
		come, hasCome := s.lane.Change(to)
		if isGone && hasCome {
			return fileChange{gitops.Change{Path: to, Old: gone.Old, New: come.New}, from}
		}
	}
	return fileChange{Change: change}
}

// nameOf gives the name that a file has on this side. The two lanes' findings may know it by different ones.
func (s side) nameOf(path string) string {
	if change := s.changeAt(path); change.From != "" {
		return change.Path
	}
	return path
}
