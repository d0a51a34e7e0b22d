// Package reflog reads what reflogs remember: stashes, and commits that a worktree left behind.
package reflog

import (
	"regexp"
	"slices"
	"strconv"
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
	out, _ := r.Git.Run(git.Command{Dir: w.Path, Args: []string{
		"log", "--walk-reflogs", "--no-show-signature", "--date=unix", "--format=%H%x00%gd%x00%gs", "-n", strconv.Itoa(limit), ref, "--"}})
	var moves []Move
	for _, line := range git.Records(out, "\n") {
		fields := strings.SplitN(line, "\x00", 3)
		if len(fields) != 3 {
			continue
		}
		action := fields[2]
		move := Move{To: gitops.OID(fields[0]), Mark: r.Objects.HashObject("move", []byte(line)).Short()}
		move.Committed = committingAction().MatchString(action) && !strings.HasSuffix(action, ": fast-forward")
		if rest, switched := strings.CutPrefix(action, "checkout: moving from "); switched {
			move.Switched = true
			move.From, _, _ = strings.Cut(rest, " ")
		}
		if len(move.From) == len(move.To) && strings.Trim(move.From, "0123456789abcdef") == "" {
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
	unreachable, err := r.RevList(left, "--ignore-missing", "--not", "--all")
	var found []gitops.OID
	for _, commit := range unreachable {
		if slices.Contains(left, commit.ID) {
			found = append(found, commit.ID)
		}
	}
	return found, err
}

// LocalHead is a local branch, or a worktree's detached HEAD.
type LocalHead struct {
	Branch string
	// Worktree is the path at which it is checked out, if any.
	Worktree string
}

// LocalCommit is a commit that is not yet safe.
type LocalCommit struct {
	gitops.Commit
	Heads []LocalHead
}

// FindLocalCommits picks the commits that no remote branch has. Where branches suffice, it picks those that no branch or tag has either.
func FindLocalCommits(r *gitops.Repo, ids []gitops.OID, branchesSuffice bool) (map[gitops.OID]*LocalCommit, error) {
	unsafe := []string{"--ignore-missing", "--not", "--remotes"}
	if branchesSuffice {
		unsafe = append(unsafe, "--branches", "--tags")
	}
	commits, err := r.RevList(ids, unsafe...)
	found := map[gitops.OID]*LocalCommit{}
	for _, commit := range commits {
		if slices.Contains(ids, commit.ID) {
			found[commit.ID] = &LocalCommit{Commit: commit}
		}
	}
	if err != nil || len(found) == 0 {
		return nil, err
	}
	holders, heads, err := holders(r)
	if err != nil {
		return nil, err
	}
	commits, err = r.RevList(heads, unsafe...)
	g := gitops.NewGraph(commits)
	for i, holder := range holders {
		held, _ := g.Reach(heads[i])
		for _, commit := range held {
			if stranded := found[commit.ID]; stranded != nil {
				stranded.Heads = append(stranded.Heads, holder)
			}
		}
	}
	return found, err
}

func holders(r *gitops.Repo) (holders []LocalHead, heads []gitops.OID, err error) {
	worktrees, err := r.Worktrees()
	if err != nil {
		return nil, nil, err
	}
	checkedOut := map[string]string{}
	for _, w := range worktrees {
		checkedOut[w.Branch] = w.Path
		if w.Branch == "" && w.Head != "" {
			holders = append(holders, LocalHead{Worktree: w.Path})
			heads = append(heads, w.Head)
		}
	}
	refs, err := r.Refs()
	for _, ref := range refs {
		if branch, isLocal := strings.CutPrefix(ref.Name, gitops.LocalPrefix); isLocal && !ref.Broken {
			holders = append(holders, LocalHead{Branch: branch, Worktree: checkedOut[branch]})
			heads = append(heads, ref.ID)
		}
	}
	return holders, heads, err
}

// CommitsByID reads some commits, and leaves out those that are gone.
func CommitsByID(r *gitops.Repo, ids []gitops.OID) ([]gitops.Commit, error) {
	if len(ids) == 0 {
		return nil, nil
	}
	return r.RevList(ids, "--no-walk=unsorted", "--ignore-missing")
}
