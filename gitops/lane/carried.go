package lane

import (
	"slices"
	"strings"

	"gitgm/gitops"
	"gitgm/gitops/landed"
	"gitgm/gitops/store"
)

// withoutCarried drops the paths to which lower has done nothing that upper does not carry.
// A stacked branch that is rebased alone takes copies of the commits below it along.
func withoutCarried(r *gitops.Repo, paths []string, lower, upper *gitops.Lane) []string {
	if len(paths) == 0 || !strings.HasPrefix(upper.Ref, gitops.LocalPrefix) || upper.IsPull() {
		return paths
	}
	carried := carriedCommits(r, lower, upper)
	if len(carried) == 0 {
		return paths
	}
	steps, _ := r.CommitChanges(lower.Commits) // on a failure every path still overlaps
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
	type mark struct {
		authored int64
		subject  string
	}
	originals := map[mark][]gitops.OID{}
	for _, commit := range lower.Commits {
		key := mark{commit.Authored.Unix(), commit.Subject}
		originals[key] = append(originals[key], commit.ID)
	}
	carried := map[gitops.OID]bool{}
	for _, commit := range upper.Commits {
		for _, original := range originals[mark{commit.Authored.Unix(), commit.Subject}] {
			if original != commit.ID && !r.CommitsMadeOn(upper.Ref)[commit.ID] && samePatch(r, original, commit.ID) {
				carried[original] = true
			}
		}
	}
	return carried
}

func samePatch(r *gitops.Repo, a, b gitops.OID) bool {
	same, _ := store.Cached(r.Store, "same-patch", []string{string(a), string(b)}, func() (bool, error) {
		ids, err := landed.PatchIDs(r, []gitops.Span{{To: a}, {To: b}})
		return ids[a] != "" && ids[a] == ids[b], err
	})
	return same
}
