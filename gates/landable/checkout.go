package landable

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"gitgm/gates/phrase"
	"gitgm/gitops"
	"gitgm/gitops/checkout"
)

// CheckoutNeeds says what keeps the base's checkout from following a landing of some lanes, in words that follow "needs".
// That stops the whole landing, but only where no remote has the base.
func CheckoutNeeds(repo *gitops.Repo, lanes *gitops.Lanes, landing []*gitops.Lane) string {
	base := lanes.Base
	if len(landing) == 0 || !base.IsLocal() {
		return ""
	}
	refs, _ := repo.Refs()           // the lanes were found through them
	worktrees, _ := repo.Worktrees() // likewise
	_, isOnRemote := refs.Find(gitops.RemotePrefix + repo.Config().PushRemote(base.Branch) + "/" + base.Branch)
	w, isCheckedOut := worktrees.On(base.Branch)
	if isOnRemote || !isCheckedOut {
		return ""
	}
	if w.Operation != "" {
		return "the " + string(w.Operation) + " in " + base.Branch + "'s checkout finished"
	}
	var changes []gitops.Change
	for _, lane := range landing {
		changes = append(changes, lane.History.Changes...)
	}
	if !mayBeInTheWay(w, lanes.Find(base.Branch), changes) {
		return ""
	}
	found, err := checkout.FindInTheWay(repo, w, gitops.SortChanges(changes))
	if err != nil {
		return base.Branch + "'s checkout to be readable: " + err.Error()
	}
	paths := found.Paths()
	if len(paths) == 0 {
		return ""
	}
	return base.Branch + "'s checkout cleared of unsaved work in " + phrase.Some(paths)
}

// mayBeInTheWay spares most calls a second look at the whole worktree. A clean checkout has no lane.
func mayBeInTheWay(w gitops.Worktree, lane *gitops.Lane, changes []gitops.Change) bool {
	return slices.ContainsFunc(changes, func(change gitops.Change) bool {
		if change.Old.Exists() {
			return lane != nil && slices.ContainsFunc(lane.Uncommitted, func(file gitops.Uncommitted) bool { return file.Path == change.Path })
		}
		_, err := os.Lstat(filepath.Join(w.Path, filepath.FromSlash(change.Path)))
		return !errors.Is(err, fs.ErrNotExist)
	})
}
