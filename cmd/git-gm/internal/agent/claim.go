package agent

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"time"

	"gitgm/cmd/git-gm/internal/agent/client"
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
	// since is when the call began, or else the agent.
	since time.Time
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
	c.since = cmp.Or(running.Since, c.began.Time).Add(-clockSlack)
	c.others = where(loadPeers(h.journal), func(p peer) bool { return p.Key != h.key && p.Live() })
	c.call = h.newCall(h.reachOf(now.worktrees, c.was.Known))
	if h.event.Kind == client.Stop {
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
	return seen || c.isNew(root) || root == c.hook.place.Root
}

// isNew reports whether a worktree was added during the call.
func (c claim) isNew(root string) bool {
	return c.was.Known != nil && !slices.Contains(c.was.Known, root)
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
		t.revive(files)
		theirs := t.explainedByOthers(c.hook.key, w.Path)
		for _, path := range candidates {
			if !theirs[path] {
				changed = append(changed, path)
				touches = append(touches, touch{Agent: c.hook.key, Path: path, After: files[path]})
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
	_, seen := c.was.States[root]
	var paths []string
	for path, file := range c.now.States[root].Files {
		if !file.changedSince(c.was.States[root].Files[path]) || !c.call.Places[root].covers(path) {
			continue
		}
		// With no reading from before the call, only a file's time tells.
		if !seen && !c.isNew(root) && changedAt(root, path).Before(c.since) {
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
