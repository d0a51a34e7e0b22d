package merge

import (
	"slices"

	"gitgm/gitops"
)

// AreApart tells the trials that are sure to have no conflict, since the lanes' changes to each file
// do not touch, or git keeps both. It makes no merge.
func AreApart(r *gitops.Repo, trials ...Trial) []bool {
	apart := make([]bool, len(trials))
	for i, files := range plainFiles(r, trials) {
		apart[i] = files != nil && !slices.ContainsFunc(files, plainFile.mayConflict)
	}
	return apart
}

// MayEndAsOneSide reports whether all that one of two lanes changes is known to be in conflict with the other.
// To settle each conflict the other's way then gives just that lane's files.
func MayEndAsOneSide(r *gitops.Repo, ours, theirs *gitops.Lane, resolvers NamedResolvers) bool {
	ourChanges := ours.SinceFork()
	theirChanges := theirs.SinceFork()
	paths := gitops.OverlappingPaths(ourChanges, theirChanges)
	if ours.Fork != theirs.Fork || len(paths) == 0 || len(paths) != min(len(ourChanges), len(theirChanges)) {
		return false
	}
	var ourFiles, theirFiles int
	for _, conflict := range Try(r, Trial{Lane: ours, Other: theirs, Paths: paths, Resolvers: resolvers})[0].Conflicts {
		if conflict.HasAllOurs && !conflict.Resolvable {
			ourFiles++
		}
		if conflict.HasAllTheirs && !conflict.Resolvable {
			theirFiles++
		}
	}
	return ourFiles == len(ourChanges) || theirFiles == len(theirChanges)
}

// ByDiffs gives the files of two lanes merged, if that takes only the diffs of their files, and else nil. With
// a conflict that no resolver takes it gives two versions: one with each conflict settled our way, and one theirs.
func ByDiffs(r *gitops.Repo, ours, theirs *gitops.Lane, resolvers []Resolver) []gitops.Files {
	if ours.Fork != theirs.Fork {
		return nil
	}
	ourSide := Side{r.FilesOf(ours), ours.SinceFork()}
	paths, err := Contested(ourSide, Side{r.FilesOf(theirs), theirs.SinceFork()})
	trial := Trial{Lane: ours, Other: theirs, Paths: paths}
	files := plainFiles(r, []Trial{trial})[0]
	if err != nil || files == nil {
		return nil
	}
	var ourWay, theirWay []gitops.Change
	for _, file := range files {
		ways, ok := trial.settleEachWay(r, file, resolvers)
		if !ok {
			return nil
		}
		ourWay = append(ourWay, gitops.Change{Path: file.path, New: ways[0]})
		theirWay = append(theirWay, gitops.Change{Path: file.path, New: ways[1]})
	}
	both := r.FilesOf(theirs).With(ourSide.Changes)
	if slices.Equal(ourWay, theirWay) {
		return []gitops.Files{both.With(ourWay)}
	}
	return []gitops.Files{both.With(ourWay), both.With(theirWay)}
}

// settleEachWay merges a file our way and theirs. The two are the same unless a conflict is left.
func (t Trial) settleEachWay(r *gitops.Repo, file plainFile, resolvers []Resolver) (ways [2]gitops.Blob, ok bool) {
	m, ok := file.readLines(r)
	if !ok {
		return ways, false
	}
	hold := func(settle func(stretch) []byte) gitops.Blob {
		return gitops.Blob{ID: r.Objects.Hold(m.merged(settle)), Mode: file.base.Mode}
	}
	if !m.hasConflict() {
		merged := hold(nil)
		return [2]gitops.Blob{merged, merged}, true
	}
	conflict := m.conflict()
	resolution, err := firstResolution(resolvers, t.plainSides(r, conflict, m), conflict)
	if len(resolution) > 0 {
		return [2]gitops.Blob{resolution[0].Blob, resolution[0].Blob}, len(resolution) == 1
	}
	return [2]gitops.Blob{hold(m.ourLines), hold(m.theirLines)}, err == nil
}
