package authors

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"time"

	"gitgm/cmd/git-gm/internal/agent/reach"
	"gitgm/cmd/git-gm/internal/agent/session"
	"gitgm/cmd/git-gm/internal/journal"
	"gitgm/gitops"
)

// attribution gives an agent what its command changed, and leaves others what is theirs.
type attribution struct {
	tracker *Tracker
	call    reach.Call
	was     before
	now     *reading
	began   Baseline
	// since is when the call began, or else the agent.
	since time.Time
	// others are the other live agents.
	others []peer
}

// EndCall returns, by worktree, the uncommitted files that a call changed. Running is the call as it began, if a hook saw that.
func (t *Tracker) EndCall(running reach.Call) (map[string][]string, error) {
	now, err := t.openReading()
	if err != nil {
		return nil, err
	}
	defer now.project.Close()
	c := attribution{tracker: t, now: now, was: journal.Load[before](t.journal, beforeRecord(t.session.Key)), began: t.LoadBaseline()}
	c.since = cmp.Or(running.Since, c.began.Time).Add(-reach.ClockSlack)
	c.others = where(loadPeers(t.journal), func(p peer) bool { return p.Key != t.session.Key && p.Live() })
	c.call = reach.NewCall(t.event, t.place, now.worktrees, c.was.Known)
	if t.event.Kind.EndsTurn() {
		c.call = running
	}
	c.call.Places = reach.Join(reach.Join(c.call.Places, running.Places), t.session.Background)
	now.read(c.call)
	changed := map[string][]string{}
	for _, w := range now.worktrees {
		if c.canTell(w.Path) {
			var errWorktree error
			changed[w.Path], errWorktree = c.takeWorktree(w)
			err = errors.Join(err, errWorktree)
		}
	}
	errBranches := c.takeBranches()
	errBackground := t.keepInBackground(c.call)
	// The next call's end compares with this reading, if the two calls ran side by side.
	errReading := journal.Update(t.journal, beforeRecord(t.session.Key), func(b *before) { *b = now.before })
	return changed, errors.Join(err, errBranches, errBackground, errReading)
}

// keepInBackground goes on watching the other worktrees in which a command has left something running.
func (t *Tracker) keepInBackground(call reach.Call) error {
	if !t.event.Tool.Background {
		return nil
	}
	places := maps.Clone(call.Places)
	maps.DeleteFunc(places, func(root string, at reach.Place) bool { return at.Guessed || root == t.place.Root })
	return t.session.Update(func(s *session.State) { s.Background = reach.Join(s.Background, places) })
}

// canTell reports whether what differs in a worktree can be put down to the call.
func (c attribution) canTell(root string) bool {
	if _, read := c.now.States[root]; !read {
		return false
	}
	// Another agent's tools may write where no hook sees, so a guess does not count where one stands.
	if c.call.Places[root].Guessed && slices.ContainsFunc(c.others, func(p peer) bool { return p.Worktree == root }) {
		return false
	}
	_, seen := c.was.States[root]
	return seen || c.isNew(root) || root == c.tracker.place.Root
}

// isNew reports whether a worktree was added during the call.
func (c attribution) isNew(root string) bool {
	return c.was.Known != nil && !slices.Contains(c.was.Known, root)
}

// leavesToOther reports whether a change is more likely that of another agent's command, which still runs.
// A command that speaks of the change comes first, then an agent that stands in the worktree, then the first to end.
func (c attribution) leavesToOther(root string, couldHave, speaksOf func(reach.Call) bool) bool {
	if speaksOf(c.call) {
		return false
	}
	return slices.ContainsFunc(c.others, func(p peer) bool {
		call := p.session.Running
		atHome := p.Worktree == root && root != c.tracker.place.Root
		comesFirst := speaksOf(call) || atHome
		return call.IsRecent() && couldHave(call) && comesFirst
	})
}

func (c attribution) takeWorktree(w gitops.Worktree) ([]string, error) {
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
	err = c.tracker.updateTouches(w.Path, func(all *touches) {
		var made []touch
		all.markRestored(files)
		theirs := all.explainedByOthers(c.tracker.session.Key, w.Path)
		for _, path := range candidates {
			if !theirs[path] {
				changed = append(changed, path)
				made = append(made, touch{Agent: c.tracker.session.Key, Path: path, After: files[path]})
			}
		}
		for _, commit := range commits {
			for _, path := range gitops.Paths(changes[commit.ID]) {
				if _, isUncommitted := files[path]; !isUncommitted {
					made = append(made, touch{Agent: c.tracker.session.Key, Path: path, Saved: true, Committed: true})
				}
			}
		}
		all.add(made...)
		all.markSaved(w.Path, slices.Sorted(maps.Keys(files)))
	})
	if err == nil && len(changed)+len(commits) > 0 {
		err = c.tracker.session.WorksIn(w.Path)
	}
	return changed, err
}

func (c attribution) changedFiles(root string) []string {
	_, seen := c.was.States[root]
	var paths []string
	for path, file := range c.now.States[root].Files {
		if !file.changedSince(c.was.States[root].Files[path]) || !c.call.Places[root].Covers(path) {
			continue
		}
		// With no reading from before the call, only a file's time tells.
		if !seen && !c.isNew(root) && reach.ChangedAt(root, path).Before(c.since) {
			continue
		}
		// What it found there, stashed and took back is no more its own than it was.
		if root == c.began.Root && file.Digest != "" && file.Digest == c.began.Digests[path] {
			continue
		}
		couldHave := func(call reach.Call) bool { return call.MayHaveWritten(root, path) }
		if !c.leavesToOther(root, couldHave, func(call reach.Call) bool { return call.Names(path) }) {
			paths = append(paths, path)
		}
	}
	slices.Sort(paths)
	return paths
}

// EndUnfinished takes what the commands did that sent no event at their end: interrupted ones, and those in the background.
// Unread is a failure to read their work, which need not end the stop.
func (t *Tracker) EndUnfinished() (unread, err error) {
	running := t.session.Running
	if !running.IsRecent() {
		running = reach.Call{}
	}
	if len(running.Places)+len(t.session.Background) > 0 {
		_, unread = t.EndCall(running)
	}
	return unread, t.session.Update(func(s *session.State) {
		s.Running = reach.Call{}
		s.Background = nil
	})
}
