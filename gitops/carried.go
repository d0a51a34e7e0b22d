package gitops

import (
	"slices"
	"strings"

	"gitgm/gitops/store"
)

// withoutCarried drops the paths to which lower has done nothing that upper does not carry.
// A stacked branch that is rebased alone takes copies of the commits below it along.
func (r *Repo) withoutCarried(paths []string, lower, upper *Lane) []string {
	if len(paths) == 0 || !strings.HasPrefix(upper.Ref, localPrefix) || upper.Number > 0 {
		return paths
	}
	carried := r.carriedCommits(lower, upper)
	if len(carried) == 0 {
		return paths
	}
	steps, _ := r.CommitChanges(lower.Commits) // on a failure every path stays contested
	covered := map[string]bool{}
	for commit, changes := range steps {
		for _, change := range changes {
			soFar, seen := covered[change.Path]
			covered[change.Path] = carried[commit] && (soFar || !seen)
		}
	}
	return slices.DeleteFunc(paths, func(path string) bool { return covered[path] && !lower.hasUnsaved(path) })
}

// carriedCommits finds those of lower's commits of which a rebase gave upper a copy: the same date, subject and patch.
func (r *Repo) carriedCommits(lower, upper *Lane) map[OID]bool {
	type mark struct {
		authored int64
		subject  string
	}
	originals := map[mark][]OID{}
	for _, commit := range lower.Commits {
		key := mark{commit.Authored.Unix(), commit.Subject}
		originals[key] = append(originals[key], commit.ID)
	}
	carried := map[OID]bool{}
	for _, commit := range upper.Commits {
		for _, original := range originals[mark{commit.Authored.Unix(), commit.Subject}] {
			if original != commit.ID && !r.commitsMadeOn(upper.Ref)[commit.ID] && r.samePatch(original, commit.ID) {
				carried[original] = true
			}
		}
	}
	return carried
}

func (r *Repo) samePatch(a, b OID) bool {
	same, _ := store.Cached(r.Store, "same-patch", []string{string(a), string(b)}, func() (bool, error) {
		ids, err := r.patchIDs([]span{{to: a}, {to: b}})
		return ids[a] != "" && ids[a] == ids[b], err
	})
	return same
}
