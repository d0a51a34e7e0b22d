package uncommitted

import (
	"fmt"
	"slices"

	"gitgm/gitops"
	"gitgm/gitops/internal/statcache"
)

// Seal is the same only while all that FindAll would list stays as the Repo's last Status saw it, content included.
// It is for a cache's key, and is empty where stat data cannot tell, as with a submodule or a file that was written a moment ago.
// IsLeftOut picks the ignored files that the caller passes over for a reason outside the worktree.
func Seal(r *gitops.Repo, w gitops.Worktree, skip SkipFunc, isLeftOut func(Entry) bool) (string, error) {
	seal, hidden := statcache.Seal(r, w)
	if seal == "" {
		return "", nil
	}
	s := search{repo: r, root: w.Path, skip: skip}
	if err := s.ignored("", hidden); err != nil {
		return "", err
	}
	ignored := Names(slices.DeleteFunc(s.found, isLeftOut))
	stamps := statcache.Stamps(r, w, ignored)
	if slices.Contains(stamps, 0) {
		return "", nil
	}
	return seal + fmt.Sprint(ignored, stamps, readByproducts(w)), nil
}
