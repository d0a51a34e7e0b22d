package lane

import (
	"maps"
	"slices"

	"gitgm/gitops"
	"gitgm/gitops/binding"
)

// OfRun returns the lanes that a run will merge into a branch, by their labels. They are as OfBranch returns them.
func OfRun(r *gitops.Repo, into string) (map[string]*gitops.Lane, error) {
	state, err := r.State()
	if err != nil {
		return nil, err
	}
	bindings := binding.ByBranch(r, state)
	lanes := map[string]*gitops.Lane{}
	for _, branch := range slices.Sorted(maps.Keys(bindings)) {
		if bindings[branch].Into != into {
			continue
		}
		if lane := ofBranch(r, state, branch); lane != nil {
			lane.Below = []string{into}
			lanes[bindings[branch].Label] = lane
		}
	}
	return lanes, nil
}
