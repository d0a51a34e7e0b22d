package gitops

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// bequestKey holds a branch, the HEAD of its worktree, and the length that its reflog had when the bequest was made.
const bequestKey = "gm.bequest"

// heir is a branch that has taken over another's lane id, though git's config does not say so yet.
type heir struct{ branch, from, id string }

// Bequeath makes a lane's id pass to the next branch that is made and checked out in its worktree, or calls that off.
func (r *Repo) Bequeath(lane *Lane, wanted bool) error {
	config, err := r.readConfig()
	switch standing := config.Get(bequestKey) != ""; {
	case err != nil || wanted == standing:
		return err
	case !wanted:
		return r.SetConfig(bequestKey, "")
	}
	head := r.headRef(lane.Worktree)
	return r.SetConfig(bequestKey, fmt.Sprint(lane.Branch, " ", head, " ", len(r.reflog(head))))
}

func (r *Repo) findHeir(config Config) heir {
	var from, head string
	var seen int
	if _, err := fmt.Sscan(config.Get(bequestKey), &from, &head, &seen); err != nil || seen < 0 || !strings.HasSuffix(head, "/HEAD") || head[0] == '-' {
		return heir{}
	}
	id := config.Get(branchKey(from, laneIDKey))
	leaves := "checkout: moving from " + from + " to "
	if log, ok := r.reflogFile(strings.TrimPrefix(strings.TrimSuffix(head, "HEAD"), "main-worktree/"), "logs", "HEAD"); ok {
		if entries := bytes.SplitN(log, []byte("\n"), seen+1); !bytes.Contains(entries[len(entries)-1], []byte(leaves)) {
			return heir{}
		}
	}
	moves := r.reflog(head)
	for _, move := range slices.Backward(moves[:max(0, len(moves)-seen)]) {
		if branch, ok := strings.CutPrefix(move.action, leaves); ok && id != "" && config.Get(branchKey(branch, laneIDKey)) == "" && r.wasMadeBy(branch, move) {
			return heir{branch, from, id}
		}
	}
	return heir{}
}

// wasMadeBy reports whether a branch came to be with a checkout of it, and not as a copy of a remote's.
func (r *Repo) wasMadeBy(branch string, move reflogEntry) bool {
	life := r.reflog(localPrefix + branch)
	if len(life) == 0 {
		return false
	}
	birth := life[len(life)-1]
	return birth.id == move.id && move.time.Equal(birth.time) && strings.HasPrefix(birth.action, "branch: Created from ") &&
		!strings.HasSuffix(birth.action, "/"+branch)
}

// payOut writes down what findHeir finds. The caller holds the lock of lane ids.
func (r *Repo) payOut() error {
	if r.heir() == (heir{}) {
		return nil
	}
	config, err := r.readConfig()
	found := r.findHeir(config)
	if err != nil || found == (heir{}) {
		return err
	}
	if err := r.storeLaneID(&Lane{Branch: found.branch}, found.id); err != nil {
		return err
	}
	return errors.Join(r.SetConfig(branchKey(found.from, laneIDKey), ""), r.SetConfig(bequestKey, ""))
}
