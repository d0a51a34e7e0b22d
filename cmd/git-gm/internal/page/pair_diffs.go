package page

import "slices"

// addDiffs spends the page's room on every pair's first file before any pair's second, the gravest pairs first.
func (g gatherer) addDiffs() {
	type wantedDiff struct {
		change fileChange
		into   *int
	}
	var wanted []wantedDiff
	// Pairs share a diff, so it must keep the lines that any of them points at.
	focus := map[fileChange][]int{}
	for n := range maxFiles {
		for _, cell := range g.Pairs {
			for i := 0; i < 2 && n < len(cell.Files); i++ {
				file := &cell.Files[n]
				change := g.sideOf(cell.Lanes, i).changeAt(file.Paths[i])
				wanted = append(wanted, wantedDiff{change, &file.Listings[i]})
				for _, place := range file.Places {
					if place[i] > 0 && !slices.Contains(focus[change], place[i]) {
						focus[change] = append(focus[change], place[i])
					}
				}
			}
		}
	}
	for _, diff := range wanted {
		*diff.into = g.listings.diff(diff.change, focus[diff.change])
	}
}
