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
	wasRebasedAlong := func(commit gitops.OID) bool { return !reflog.CommitsMadeOn(r, upper.Ref)[commit] }
	copied := copiedPaths(r, lower, copiedCommits(r, lower, upper, wasRebasedAlong))
	return slices.DeleteFunc(paths, func(path string) bool { return copied[path] })
}

// Supersedes reports whether a rebase has given upper copies of all that lower did to a path.
func Supersedes(r *gitops.Repo, upper, lower *gitops.Lane, path string) bool {
	return len(withoutCarried(r, []string{path}, lower, upper)) == 0
}

// WithoutCopies drops the paths at which two lanes are alike because one has copied the other's commits, as by a cherry-pick.
func WithoutCopies(r *gitops.Repo, paths []string, a, b *gitops.Lane) []string {
	isAlike := func(path string) bool {
		ours, _ := a.Change(path)
		theirs, _ := b.Change(path)
		return ours.New == theirs.New
	}
	if !slices.ContainsFunc(paths, isAlike) {
		return paths
	}
	anyCopy := func(gitops.OID) bool { return true }
	fromA := copiedPaths(r, a, copiedCommits(r, a, b, anyCopy))
	fromB := copiedPaths(r, b, copiedCommits(r, b, a, anyCopy))
	return slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return isAlike(path) && (fromA[path] || fromB[path]) })
}

// copiedPaths picks the paths that a lane has changed in the copied commits alone.
func copiedPaths(r *gitops.Repo, lane *gitops.Lane, copied map[gitops.OID]bool) map[string]bool {
	if len(copied) == 0 {
		return nil
	}
	steps, err := r.CommitChanges(lane.Commits)
	if err != nil {
		return nil // every path still overlaps
	}
	covered := map[string]bool{}
	for commit, changes := range steps {
		for _, change := range changes {
			soFar, seen := covered[change.Path]
			covered[change.Path] = copied[commit] && (soFar || !seen)
		}
	}
	for _, change := range lane.SinceHead() {
		delete(covered, change.Path)
	}
	return covered
}

// copiedCommits finds those of a lane's commits of which the copier has a copy that counts: the same date, subject and patch.
func copiedCommits(r *gitops.Repo, lane, copier *gitops.Lane, counts func(gitops.OID) bool) map[gitops.OID]bool {
	originals := map[gitops.Likeness][]gitops.OID{}
	for _, commit := range lane.Commits {
		key := commit.Likeness()
		originals[key] = append(originals[key], commit.ID)
	}
	copied := map[gitops.OID]bool{}
	for _, commit := range copier.Commits {
		for _, original := range originals[commit.Likeness()] {
			if original != commit.ID && counts(commit.ID) && samePatch(r, original, commit.ID) {
				copied[original] = true
			}
		}
	}
	return copied
}

func samePatch(r *gitops.Repo, a, b gitops.OID) bool {
	same, err := store.Cached(r.Store, "same-patch", []string{string(a), string(b)}, func() (bool, error) {
		ids, err := r.PatchIDs([]gitops.Span{{To: a}, {To: b}})
		return ids[a] != "" && ids[a] == ids[b], err
	})
	return err == nil && same
}
