package reflog

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"gitgm/gitops"
	"gitgm/gitops/internal/git"
)

// Move is one entry in the reflog of a worktree's HEAD or of a branch.
type Move struct {
	To gitops.OID
	// Mark tells the entry from its neighbours.
	Mark string
	// Committed is set when the move made the commit, and did not merely go to it.
	Committed bool
	// Switched is set for a checkout. From is then the branch that was left, or "" for a detached HEAD.
	Switched bool
	From     string
}

// committingAction matches what git writes in a reflog, in any language, as it makes a commit.
var committingAction = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(commit|cherry-pick|revert|am)\b|^[^:]*\((pick|reword|edit|squash|fixup|continue|merge)\):|^[^:]*: Merge made by`)
})

// Moves lists the latest entries of a ref's reflog as a worktree sees it, newest first. A ref may have none on record.
func Moves(r *gitops.Repo, w gitops.Worktree, ref string, limit int) []Move {
	log, _ := read(r, w.Path, ref, limit) // as in Read
	var moves []Move
	for _, entry := range log {
		identity := string(entry.ID) + "\x00" + entry.selector + "\x00" + entry.action
		move := Move{To: entry.ID, Mark: r.Objects.HashObject("move", []byte(identity)).Short()}
		move.Committed = committingAction().MatchString(entry.action) && !strings.HasSuffix(entry.action, ": fast-forward")
		move.From, _, move.Switched = entry.Checkout()
		if len(move.From) == len(move.To) && git.IsHex(move.From) {
			move.From = ""
		}
		moves = append(moves, move)
	}
	return moves
}

// LeftCommits lists the commits that a worktree made on a detached HEAD and switched away from, and that no ref has.
// Only its reflog knows them, which goes with it.
func LeftCommits(r *gitops.Repo, w gitops.Worktree) ([]gitops.OID, error) {
	const searched = 10000
	moves := Moves(r, w, "HEAD", searched)
	var left []gitops.OID
	for i := 1; i < len(moves); i++ {
		id := moves[i].To
		wasLeft := moves[i-1].Switched && moves[i-1].From == ""
		if wasLeft && slices.ContainsFunc(moves[i:], func(move Move) bool { return move.Committed && move.To == id }) {
			left = append(left, id)
		}
	}
	if len(left) == 0 {
		return nil, nil
	}
	unreachable, err := r.RevList(gitops.RevListRequest{Heads: left, NotOn: gitops.AllRefs})
	var found []gitops.OID
	for _, commit := range unreachable {
		if slices.Contains(left, commit.ID) {
			found = append(found, commit.ID)
		}
	}
	return found, err
}
