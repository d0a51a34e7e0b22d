package laneid

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"gitgm/gitops"
)

// transferKey holds a branch, the HEAD of its worktree, and the length that its reflog had when the transfer was asked for.
const transferKey = "gm.bequest"

// pendingID is a branch that has taken over another's lane id, though git's config does not say so yet.
type pendingID struct{ branch, from, id string }

// SetTransfer makes a lane's id pass to the next branch that is made and checked out in its worktree, or calls that off.
func SetTransfer(r *gitops.Repo, lane *gitops.Lane, wanted bool) error {
	config, err := r.ReadConfig()
	switch standing := config.Get(transferKey) != ""; {
	case err != nil || wanted == standing:
		return err
	case !wanted:
		return r.SetConfig(transferKey, "")
	}
	head := headRef(r, lane.Worktree)
	return r.SetConfig(transferKey, fmt.Sprint(lane.Branch, " ", head, " ", len(r.Reflog(head))))
}

// pendingTransfer is the zero value when there is none.
func pendingTransfer(r *gitops.Repo) pendingID {
	return gitops.Remember(r, pendingID{}, func() pendingID {
		config := r.Config()
		return findTransfer(r, config)
	})
}

func findTransfer(r *gitops.Repo, config gitops.Config) pendingID {
	var from, head string
	var seen int
	if _, err := fmt.Sscan(config.Get(transferKey), &from, &head, &seen); err != nil || seen < 0 || !strings.HasSuffix(head, "/HEAD") || head[0] == '-' {
		return pendingID{}
	}
	id := config.Get(gitops.BranchKey(from, laneIDKey))
	leaves := "checkout: moving from " + from + " to "
	if log, ok := r.ReflogFile(strings.TrimPrefix(strings.TrimSuffix(head, "HEAD"), "main-worktree/"), "logs", "HEAD"); ok {
		if entries := bytes.SplitN(log, []byte("\n"), seen+1); !bytes.Contains(entries[len(entries)-1], []byte(leaves)) {
			return pendingID{}
		}
	}
	moves := r.Reflog(head)
	for _, move := range slices.Backward(moves[:max(0, len(moves)-seen)]) {
		if branch, ok := strings.CutPrefix(move.Action, leaves); ok && id != "" && config.Get(gitops.BranchKey(branch, laneIDKey)) == "" && wasMadeBy(r, branch, move) {
			return pendingID{branch, from, id}
		}
	}
	return pendingID{}
}

// wasMadeBy reports whether a branch came to be with a checkout of it, and not as a copy of a remote's.
func wasMadeBy(r *gitops.Repo, branch string, move gitops.ReflogEntry) bool {
	life := r.Reflog(gitops.LocalPrefix + branch)
	if len(life) == 0 {
		return false
	}
	birth := life[len(life)-1]
	return birth.ID == move.ID && move.Time.Equal(birth.Time) && strings.HasPrefix(birth.Action, "branch: Created from ") &&
		!strings.HasSuffix(birth.Action, "/"+branch)
}

// saveTransfer saves a pending transfer in git's config. The caller holds the lock of lane ids.
func saveTransfer(r *gitops.Repo) error {
	if pendingTransfer(r) == (pendingID{}) {
		return nil
	}
	config, err := r.ReadConfig()
	found := findTransfer(r, config)
	if err != nil || found == (pendingID{}) {
		return err
	}
	if err := storeLaneID(r, &gitops.Lane{Branch: found.branch}, found.id); err != nil {
		return err
	}
	return errors.Join(r.SetConfig(gitops.BranchKey(found.from, laneIDKey), ""), r.SetConfig(transferKey, ""))
}
