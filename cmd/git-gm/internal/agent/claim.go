package agent

import (
	"errors"
	"maps"
	"slices"

	"gitgm/cmd/git-gm/internal/journal"
	"gitgm/gitops"
)

// claim gives an agent what its command changed, and leaves others what is theirs.
type claim struct {
	hook  *hook
	call  toolCall
	was   before
	now   *survey
	began baseline
	// others are the other live agents.
	others []peer
}

// endCall returns, by worktree, the uncommitted files that a call changed. Running is the call as it began, if a hook saw that.
func (h *hook) endCall(running toolCall) (map[string][]string, error) {
	now, err := h.openSurvey()
	if err != nil {
		return nil, err
	}
	defer now.project.Close()
	c := claim{hook: h, now: now, was: journal.Load[before](h.journal, beforeRecord(h.key)), began: h.baseline()}
	c.others = where(loadPeers(h.journal), func(p peer) bool { return p.Key != h.key && p.Live() })
	c.call = h.newCall(h.reachOf(now.worktrees, c.was.Known))
	if h.event.Tool.Name == "" {
		c.call = running
	}
	c.call.Places = joinPlaces(joinPlaces(c.call.Places, running.Places), h.session.Background)
	now.read(c.call)
	changed := map[string][]string{}
	for _, w := range now.worktrees {
		if c.canTell(w.Path) {
			var errWorktree error
			changed[w.Path], errWorktree = c.takeWorktree(w)
			err = errors.Join(err, errWorktree)
		}
	}
	// The next call's end compares with this reading, if the two calls ran side by side.
	return changed, errors.Join(err, c.takeBranches(), h.keepInBackground(c.call),
		journal.Update(h.journal, beforeRecord(h.key), func(b *before) { *b = now.before }))
}

// keepInBackground goes on watching the other worktrees in which a command has left something running.
func (h *hook) keepInBackground(call toolCall) error {
	if !h.event.Tool.Background {
		return nil
	}
	places := maps.Clone(call.Places)
	maps.DeleteFunc(places, func(root string, at place) bool { return at.Guessed || root == h.place.Root })
	return h.remember(func(s *session) { s.Background = joinPlaces(s.Background, places) })
}

// canTell reports whether what differs in a worktree can be put down to the call.
func (c claim) canTell(root string) bool {
	if _, read := c.now.States[root]; !read {
		return false
	}
	// Another agent's tools may write where no hook sees, so a guess does not count where one stands.
	if c.call.Places[root].Guessed && slices.ContainsFunc(c.others, func(p peer) bool { return p.Worktree == root }) {
		return false
	}
	_, seen := c.was.States[root]
	isNew := c.was.Known != nil && !slices.Contains(c.was.Known, root)
	return seen || isNew || root == c.hook.place.Root
}

// yields reports whether a change is more likely that of another agent's command, which still runs.
// A command that speaks of the change comes first, then an agent that stands in the worktree, then the first to end.
func (c claim) yields(root string, couldHave, speaksOf func(toolCall) bool) bool {
	if speaksOf(c.call) {
		return false
	}
	return slices.ContainsFunc(c.others, func(p peer) bool {
		call := p.session.Running
		atHome := p.Worktree == root && root != c.hook.place.Root
		return call.isRecent() && couldHave(call) && (speaksOf(call) || atHome)
	})
}

func (c claim) takeWorktree(w gitops.Worktree) ([]string, error) {
	commits, err := c.takeHistory(w)
	if err != nil {
		return nil, err
	}
	changes, err := c.now.project.Repo().CommitChanges(commits)
	if err != nil {
		return nil, err
	}
	files := c.now.States[w.Path].Files
	candidates := c.changedFiles(w.Path)
	var changed []string
	err = c.hook.updateTraces(w.Path, func(t *traces) {
		var touches []touch
		theirs := t.explainedByOthers(c.hook.key, w.Path)
		for _, path := range candidates {
			if !theirs[path] {
				changed = append(changed, path)
				touches = append(touches, touch{Agent: c.hook.key, Path: path, After: files[path].Stamp})
			}
		}
		for _, commit := range commits {
			for _, path := range gitops.Paths(changes[commit.ID]) {
				if _, isDirty := files[path]; !isDirty {
					touches = append(touches, touch{Agent: c.hook.key, Path: path, Saved: true, Committed: true})
				}
			}
		}
		t.add(touches...)
		t.settle(w.Path, slices.Sorted(maps.Keys(files)))
	})
	if err == nil && len(changed)+len(commits) > 0 {
		err = c.hook.worksIn(w.Path)
	}
	return changed, err
}

func (c claim) changedFiles(root string) []string {
	var paths []string
	for path, file := range c.now.States[root].Files {
		if !file.changedSince(c.was.States[root].Files[path]) || !c.call.Places[root].covers(path) {
			continue
		}
		// What it found there, stashed and took back is no more its own than it was.
		if root == c.began.Root && file.Digest != "" && file.Digest == c.began.Digests[path] {
			continue
		}
		couldHave := func(call toolCall) bool { return call.mayHaveWritten(root, path) }
		if !c.yields(root, couldHave, func(call toolCall) bool { return call.names(path) }) {
			paths = append(paths, path)
		}
	}
	slices.Sort(paths)
	return paths
}

// takeHistory records the commits and stashes that the call made in a worktree, and returns the commits.
func (c claim) takeHistory(w gitops.Worktree) ([]gitops.Commit, error) {
	root := w.Path
	was, seen := c.was.States[root]
	if !c.call.Places[root].isWhole() || !seen && (c.was.Known == nil || slices.Contains(c.was.Known, root)) {
		return nil, nil
	}
	var moves []gitops.Move
	if !slices.Equal(was.Marks, c.now.States[root].Marks) {
		moves = movesSince(c.now.project.Repo(), w, "HEAD", was.Marks)
	}
	stops := stopsOf(w, was.Head, moves)
	inWorktree := func(call toolCall) bool { return call.runsIn(root) && call.Places[root].isWhole() }
	var made []deed
	if !c.yields(root, inWorktree, toolCall.stashes) {
		made = c.stashesAt(root, stops)
	}
	if !c.yields(root, inWorktree, toolCall.commits) {
		made = append(made, commitsAt(root, stops)...)
	}
	if len(made)+len(moves) == 0 {
		return nil, nil
	}
	ids, err := c.hook.recordDeeds(made, stops)
	if err != nil {
		return nil, err
	}
	return c.now.project.Repo().CommitsByID(ids)
}

// headStop is a commit at which a worktree's HEAD stood during a call.
type headStop struct {
	id     gitops.OID
	branch string
	// made is set when the commit was made there, and replaced when HEAD went on by other means than a checkout.
	made, replaced bool
}

// stopsOf lists where HEAD stood, oldest first, from its moves since it was at start.
func stopsOf(w gitops.Worktree, start gitops.OID, moves []gitops.Move) []headStop {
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

func commitsAt(root string, stops []headStop) []deed {
	var made []deed
	for _, stop := range stops {
		if stop.made {
			made = append(made, deed{ID: stop.id, Root: root, Branch: stop.branch})
		}
	}
	return made
}

// stashesAt picks the new stashes that were made where a worktree stood. All worktrees share one list.
func (c claim) stashesAt(root string, stops []headStop) []deed {
	var made []deed
	for _, stash := range c.now.stashes {
		i := slices.IndexFunc(stops, func(stop headStop) bool { return stop.id == stash.On && stash.MadeOn(stop.branch) })
		if i >= 0 && !slices.Contains(c.was.Stashes, stash.ID) {
			made = append(made, deed{ID: stash.ID, Root: root, Branch: stops[i].branch, Stash: true})
		}
	}
	return made
}

// takeBranches records the commits that the call made on branches that it names, in a worktree that is gone.
func (c claim) takeBranches() error {
	var made []deed
	for branch, marks := range c.now.Branches {
		checkedOut := slices.ContainsFunc(c.now.worktrees, func(w gitops.Worktree) bool { return w.Branch == branch })
		if checkedOut || c.was.Known == nil || slices.Equal(marks, c.was.Branches[branch]) {
			continue
		}
		for _, move := range movesSince(c.now.project.Repo(), gitops.Worktree{}, "refs/heads/"+branch, c.was.Branches[branch]) {
			if move.Committed {
				made = append(made, deed{ID: move.To, Root: c.hook.place.Root, Branch: branch})
			}
		}
	}
	if len(made) == 0 {
		return nil
	}
	_, err := c.hook.recordDeeds(made, nil)
	return err
}
