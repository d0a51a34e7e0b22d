package laneid

import (
	"strings"

	"gitgm/gitops"
)

// BranchWith returns the local branch that has a lane id, or "" if none has.
func BranchWith(r *gitops.Repo, config gitops.Config, id string) string {
	for key := range config.Values {
		section, isID := strings.CutSuffix(key, "."+laneIDKey)
		if !isID || id == "" || config.Get(key) != id {
			continue
		}
		// A copy of the branch has the key too, as has one that was begun anew under its name.
		branch := strings.TrimPrefix(section, "branch.")
		if Stored(r, config, &gitops.Lane{Branch: branch}) == id {
			return branch
		}
	}
	return ""
}
