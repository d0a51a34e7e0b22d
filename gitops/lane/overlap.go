package lane

import (
	"slices"

	"gitgm/gitops"
)

// Overlap lists the paths that both lanes changed, each on its own account.
// A file in one lane where the other has a folder counts too. Git may refuse more: see [Pairs].
func Overlap(r *gitops.Repo, a, b *gitops.Lane) ([]string, error) {
	if a.Unrelated || b.Unrelated {
		return nil, nil
	}
	paths := gitops.OverlappingPaths(a.Changes, b.Changes)
	if len(paths) == 0 {
		return nil, nil
	}
	// Lanes with commits in common overlap only in what each changed after those.
	for _, tip := range a.History.Newest(b.History.CommitSet()) {
		var later []string
		for _, path := range paths {
			inherited, err := r.FilesAt(tip).Blob(path)
			if err != nil {
				return nil, err
			}
			mine, inA := a.Change(path)
			theirs, inB := b.Change(path)
			bothChanged := mine.New != inherited && theirs.New != inherited
			if !inA || !inB || bothChanged {
				later = append(later, path)
			}
		}
		paths = later
	}
	paths = withoutLocallyMerged(paths, a, b)
	return withoutCarried(r, withoutCarried(r, paths, a, b), b, a), nil
}

// withoutLocallyMerged leaves only uncommitted work of two lanes that the base's local branch has merged.
func withoutLocallyMerged(paths []string, a, b *gitops.Lane) []string {
	if !a.InLocalBase || !b.InLocalBase {
		return paths
	}
	return slices.DeleteFunc(paths, func(path string) bool { return !a.HasUncommitted(path) && !b.HasUncommitted(path) })
}
