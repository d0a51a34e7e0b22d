package workflow

import (
	"fmt"
	"slices"

	"gitgm/gates/step"
	"gitgm/gitops"
)

// NamedLanes finds lanes by their names, each once. A lane that only a remote has also answers to its branch's name.
func NamedLanes(lanes *gitops.Lanes, names []string) ([]*gitops.Lane, error) {
	all := slices.Concat(lanes.List, lanes.Aside)
	var found []*gitops.Lane
	for _, name := range names {
		i := slices.IndexFunc(all, func(lane *gitops.Lane) bool { return lane.Name == name })
		if i < 0 && name != "" {
			i = slices.IndexFunc(all, func(lane *gitops.Lane) bool { return lane.Branch == name })
		}
		if i < 0 {
			return nil, fmt.Errorf("no lane is named %q: %s lists them", name, step.GM("audit", "--all"))
		}
		if !slices.Contains(found, all[i]) {
			found = append(found, all[i])
		}
	}
	return found, nil
}
