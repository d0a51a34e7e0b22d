package saving

import (
	"os"

	"gitgm/gitops"
)

// WayBack is how to make a dropped lane again from its snapshot.
type WayBack struct {
	Lane string
	// Branch and Worktree are what Restore makes. Either may be empty.
	Branch, Worktree string
	// Restore is the command, as it was shown.
	Restore string
}

// KeepWayBack remembers the way back from a snapshot, for when the output of the drop is long gone.
func KeepWayBack(repo *gitops.Repo, snapshot string, way WayBack) {
	repo.Store.State("dropped", snapshot).Store(way)
}

// WayBackFrom returns the way back from a snapshot, unless there is none, or its branch's name or its folder is in use again.
func WayBackFrom(repo *gitops.Repo, snapshot string) (WayBack, bool) {
	var way WayBack
	if !repo.Store.State("dropped", snapshot).Load(&way) {
		return WayBack{}, false
	}
	tip, err := repo.ListedRef(gitops.LocalPrefix + way.Branch)
	_, errFolder := os.Lstat(way.Worktree)
	return way, err == nil && tip == "" && errFolder != nil
}
