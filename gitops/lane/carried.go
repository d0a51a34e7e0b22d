package lane

import (
	"slices"

	"gitgm/gitops"
	"gitgm/gitops/reflog"
	"gitgm/gitops/store"
)

// withoutCarried drops the paths to which lower has done nothing that upper does not carry.
// A stacked branch that is rebased alone takes copies of the commits below it along.
func withoutCarried(r *gitops.Repo, paths []string, lower, upper *gitops.Lane) []string {
	if len(paths) == 0 || !upper.IsLocalBranch() || upper.IsPull() {
		return paths
	}
	carried := carriedCommits(r, lower, upper)
	if len(carried) == 0 {
		return paths
	}
	steps, err := r.CommitChanges(lower.Commits)
	if err != nil {
		return paths // every path still overlaps
	}
	covered := map[string]bool{}
	for commit, changes := range steps {
		for _, change := range changes {
			soFar, seen := covered[change.Path]
			covered[change.Path] = carried[commit] && (soFar || !seen)
		}
	}
	return slices.DeleteFunc(paths, func(path string) bool { return covered[path] && !lower.HasUncommitted(path) })
}

// carriedCommits finds those of lower's commits of which a rebase gave upper a copy: the same date, subject and patch.
func carriedCommits(r *gitops.Repo, lower, upper *gitops.Lane) map[gitops.OID]bool {
	originals := map[gitops.Likeness][]gitops.OID{}
	for _, commit := range lower.Commits {
		key := commit.Likeness()
		originals[key] = append(originals[key], commit.ID)
	}
	carried := map[gitops.OID]bool{}
	for _, commit := range upper.Commits {
		for _, original := range originals[commit.Likeness()] {
			if original != commit.ID && !reflog.CommitsMadeOn(r, upper.Ref)[commit.ID] && samePatch(r, original, commit.ID) {
				carried[original] = true
			}
		}
	}
	return carried
}

func samePatch(r *gitops.Repo, a, b gitops.OID) bool {
	same, err := store.Cached(r.Store, "same-patch", []string{string(a), string(b)}, func() (bool, error) {
		ids, err := r.PatchIDs([]gitops.Span{{To: a}, {To: b}})
		return ids[a] != "" && ids[a] == ids[b], err
	})
	return err == nil && same
}
