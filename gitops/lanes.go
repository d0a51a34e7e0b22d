package gitops

import "slices"

// Lanes are the lines of work in a repository.
type Lanes struct {
	Base Base
	// List has the active lanes: those with a worktree first, and otherwise by name.
	List []*Lane
	// Current is the lane of the worktree that the Repo was opened in, even if
	// List leaves it out. It is nil in a bare repository.
	Current *Lane
	// Aside has the lanes that List leaves out, when all were asked for or they were named.
	Aside []*Lane
}

// Find returns the lane with this name, in List or Aside, or nil.
func (l *Lanes) Find(name string) *Lane {
	for _, lanes := range [][]*Lane{l.List, l.Aside} {
		if i := slices.IndexFunc(lanes, func(lane *Lane) bool { return lane.Name == name }); i >= 0 {
			return lanes[i]
		}
	}
	return nil
}
