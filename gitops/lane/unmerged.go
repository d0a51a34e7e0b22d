package lane

import (
	"slices"

	"gitgm/gitops"
)

// Unmerged lists the paths in which a half-done merge, rebase or the like has left a conflict, sorted.
func Unmerged(lane *gitops.Lane) []string {
	return gitops.UncommittedPaths(onlyUnmerged(lane.Uncommitted))
}

func onlyUnmerged(files []gitops.Uncommitted) []gitops.Uncommitted {
	var unmerged []gitops.Uncommitted
	for _, file := range files {
		if file.State == gitops.Unmerged {
			unmerged = append(unmerged, file)
		}
	}
	return unmerged
}

// unmergedAmong lists the lane's unmerged paths that are among some changes.
func unmergedAmong(lane *gitops.Lane, changes []gitops.Change) []string {
	return slices.DeleteFunc(Unmerged(lane), func(path string) bool { return !gitops.HasChange(changes, path) })
}

// BeforeOperation returns the lane's commits as they were before its half-done merge or rebase began.
func BeforeOperation(r *gitops.Repo, lane *gitops.Lane) (*gitops.Lane, error) {
	state, err := r.State()
	if err != nil {
		return nil, err
	}
	head := lane.Head
	// A rebase moves the branch only at its end.
	if branch, ok := state.Refs.Find(lane.Ref); ok {
		head = branch.ID
	}
	return OfRange(r, lane.Name, lane.Base, head)
}
