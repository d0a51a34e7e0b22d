package undone

import (
	"cmp"
	"slices"

	"gitgm/gitops"
)

// group is the stale files that are all as they were before the landing of one age.
type group struct {
	age   int
	files []staleFile
	// isWhole is set when they are nearly all that the base has changed since: the lane has an old tree, not an old file.
	isWhole bool
}

// oldestOf picks the file that goes back furthest, among those that show it best.
func oldestOf(stale []staleFile) staleFile {
	return slices.MaxFunc(stale, func(a, b staleFile) int {
		return cmp.Or(cmp.Compare(a.sign, b.sign), cmp.Compare(a.earlier.Age, b.earlier.Age))
	})
}

func (s *search) groupAt(age int, stale []staleFile) group {
	landed := s.history.since(age)
	found := group{age: age}
	for _, file := range stale {
		change, _ := gitops.ChangeAt(landed, file.Path)
		if change.Path != "" && change.Old.ID == file.earlier.Blob.ID {
			found.files = append(found.files, file)
		}
	}
	found.isWhole = isNearlyAll(len(found.files), len(landed))
	if !found.isWhole {
		found.files = slices.DeleteFunc(found.files, func(f staleFile) bool { return f.sign == none })
		return found
	}
	// In an old tree, a file that both sides have changed is old too, however little of that still shows.
	for _, change := range landed {
		ours, isChanged := gitops.ChangeAt(s.changes, change.Path)
		if isChanged && !found.has(change.Path) && s.lacksMostOf(change, ours) {
			found.files = append(found.files, staleFile{Change: ours, earlier: version{Age: age, Blob: change.Old}})
		}
	}
	slices.SortFunc(found.files, func(a, b staleFile) int { return cmp.Compare(a.Path, b.Path) })
	return found
}

// lacksMostOf reports whether the lane's file is without most of what the base did to it.
func (s *search) lacksMostOf(landed, ours gitops.Change) bool {
	old := s.texts.of(landed.Old).joints
	base := s.texts.of(landed.New).joints
	return share(base.without(old), base.without(s.texts.of(ours.New).joints)) > 0.5
}

// isOldTree is isWhole with more than one file to show for it.
func (g group) isOldTree() bool { return g.isWhole && len(g.files) > 1 }

func (g group) has(path string) bool {
	return slices.ContainsFunc(g.files, func(f staleFile) bool { return f.Path == path })
}

func anyShows(files []staleFile) bool {
	return slices.ContainsFunc(files, func(f staleFile) bool { return f.sign != none })
}

func isNearlyAll(some, all int) bool { return 4*some >= 3*all }

// agesOf lists the landings that are undone in some files, newest first.
func (s *search) agesOf(files []staleFile) []int {
	var ages []int
	for _, file := range files {
		for _, earlier := range s.history.versions(file.Path) {
			if earlier.Age <= file.earlier.Age {
				ages = append(ages, earlier.Age)
			}
		}
	}
	slices.Sort(ages)
	return slices.Compact(ages)
}
