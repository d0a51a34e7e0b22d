package authors

import (
	"slices"

	"gitgm/cmd/git-gm/internal/agent/reach"
	"gitgm/gitops"
	"gitgm/gitops/reflog"
)

// takeHistory records the commits and stashes that the call made in a worktree, and returns the commits.
func (c attribution) takeHistory(w gitops.Worktree) ([]gitops.Commit, error) {
	root := w.Path
	was, seen := c.was.States[root]
	if !c.call.Places[root].IsWhole() || !seen && !c.isNew(root) {
		return nil, nil
	}
	var moves []reflog.Move
	if !slices.Equal(was.Marks, c.now.States[root].Marks) {
		moves = movesSince(c.now.project.Repo(), w, "HEAD", was.Marks)
	}
	if len(c.now.States[root].Marks) == 0 && c.call.Commits() {
		moves = unloggedMoves(c.now.project.Repo(), was.Head, w.Head)
	}
	stops := stopsOf(w, was.Head, moves)
	inWorktree := func(call reach.Call) bool { return call.RunsInAllOf(root) }
	var made []madeCommit
	if !c.leavesToOther(root, inWorktree, reach.Call.Stashes) {
		made = c.stashesAt(root, stops)
	}
	if !c.leavesToOther(root, inWorktree, reach.Call.Commits) {
		made = append(made, commitsAt(root, stops)...)
	}
	if len(made)+len(moves) == 0 {
		return nil, nil
	}
	ids, err := c.tracker.recordCommits(made, stops)
	if err != nil {
		return nil, err
	}
	return c.now.project.Repo().CommitsByID(ids)
}

// unloggedMoves stands in for a reflog where git is set to keep none. It finds only the commits that HEAD still has.
func unloggedMoves(repo *gitops.Repo, from, to gitops.OID) []reflog.Move {
	if from == to || from == "" || to == "" {
		return nil
	}
	commits, _ := repo.Commits([]gitops.OID{to}, []gitops.OID{from}) // the old commit may be gone
	var moves []reflog.Move
	for _, commit := range commits[:min(len(commits), maxMoves)] {
		moves = append(moves, reflog.Move{To: commit.ID, Committed: true})
	}
	return moves
}

// headStop is a commit at which a worktree's HEAD stood during a call.
type headStop struct {
	id     gitops.OID
	branch string
	// made is set when the commit was made there, and replaced when HEAD went on by other means than a checkout.
	made, replaced bool
}

// stopsOf lists where HEAD stood, oldest first, from its moves since it was at start.
func stopsOf(w gitops.Worktree, start gitops.OID, moves []reflog.Move) []headStop {
	var stops []headStop
	branch := w.Branch
	replaced := false
	for _, move := range moves {
		if len(stops) > 0 && stops[len(stops)-1].id == move.To && stops[len(stops)-1].branch == branch {
			replaced = stops[len(stops)-1].replaced // a stash resets HEAD to where it is
		}
		stops = append(stops, headStop{id: move.To, branch: branch, made: move.Committed, replaced: replaced})
		replaced = !move.Switched
		if move.Switched {
			branch = move.From
		}
	}
	if len(moves) > 0 && moves[len(moves)-1].To == start {
		replaced = stops[len(stops)-1].replaced
	}
	stops = append(stops, headStop{id: start, branch: branch, replaced: replaced})
	slices.Reverse(stops)
	return stops
}

func commitsAt(root string, stops []headStop) []madeCommit {
	var made []madeCommit
	for _, stop := range stops {
		if stop.made {
			made = append(made, madeCommit{ID: stop.id, Root: root, Branch: stop.branch})
		}
	}
	return made
}

// stashesAt picks the new stashes that were made where a worktree stood. All worktrees share one list.
func (c attribution) stashesAt(root string, stops []headStop) []madeCommit {
	var made []madeCommit
	for _, stash := range c.now.stashes {
		i := slices.IndexFunc(stops, func(stop headStop) bool { return stop.id == stash.On && stash.MadeOn(stop.branch) })
		if i >= 0 && !slices.Contains(c.was.Stashes, stash.ID) {
			made = append(made, madeCommit{ID: stash.ID, Root: root, Branch: stops[i].branch, Stash: true})
		}
	}
	return made
}

// takeBranches records the commits that the call made on branches that it names, in a worktree that is gone.
func (c attribution) takeBranches() error {
	var made []madeCommit
	for branch, marks := range c.now.Branches {
		checkedOut := slices.ContainsFunc(c.now.worktrees, func(w gitops.Worktree) bool { return w.Branch == branch })
		if checkedOut || c.was.Known == nil || slices.Equal(marks, c.was.Branches[branch]) {
			continue
		}
		for _, move := range movesSince(c.now.project.Repo(), gitops.Worktree{}, "refs/heads/"+branch, c.was.Branches[branch]) {
			if move.Committed {
				made = append(made, madeCommit{ID: move.To, Root: c.tracker.place.Root, Branch: branch})
			}
		}
	}
	if len(made) == 0 {
		return nil
	}
	_, err := c.tracker.recordCommits(made, nil)
	return err
}
