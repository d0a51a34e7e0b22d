package authors

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"gitgm/cmd/git-gm/internal/agent/client"
	"gitgm/cmd/git-gm/internal/agent/reach"
	"gitgm/cmd/git-gm/internal/agent/session"
	"gitgm/cmd/git-gm/internal/journal"
	"gitgm/cmd/git-gm/internal/sorted"
	"gitgm/gates"
	"gitgm/gitops"
)

// Touched lists the paths in which agents may have uncommitted changes.
func (t *Tracker) Touched(root string) []string {
	paths := []string{}
	for _, each := range journal.Load[touches](t.journal, journal.WorktreeRecord(root)).Touches {
		if !each.Saved {
			paths = append(paths, each.Path)
		}
	}
	return paths
}

// Neighbours names the other live agents that have uncommitted changes in some paths.
func (t *Tracker) Neighbours(lane *gitops.Lane, paths []string) map[string]string {
	root := lane.Worktree.Path
	uncommitted := gitops.UncommittedPaths(lane.Uncommitted)
	authors := journal.Load[touches](t.journal, journal.WorktreeRecord(root)).authors(root, uncommitted)
	neighbours := map[string]string{}
	for _, path := range paths {
		for _, key := range authors[path] {
			if other := t.journal.Agent(key); key != t.session.Key && other.Live() && slices.Contains(uncommitted, path) {
				neighbours[path] = label(other)
			}
		}
	}
	return neighbours
}

// Ownership tells the agent's paths from those of others. A path is its own if its tools changed it,
// or if it changed since the agent began and nobody else is known to have done that.
func (t *Tracker) Ownership(project *gates.Project, lane *gitops.Lane) (func(path string) bool, error) {
	repo := project.Repo()
	uncommitted := gitops.UncommittedPaths(lane.Uncommitted)
	// Where it only edited from outside, or can write nothing, it answers for its tools alone.
	guest := repo.Root != t.place.Root || t.session.ReadOnly()
	var authors map[string][]string
	err := t.updateTouches(repo.Root, func(all *touches) {
		all.markSaved(repo.Root, uncommitted)
		if t.event.Kind.EndsTurn() {
			// An edit that has not happened by now was declined.
			all.Touches = slices.DeleteFunc(all.Touches, func(each touch) bool { return each.Agent == t.session.Key && !each.happened(repo.Root) })
		}
		// The commits that it made are followed by their ids, so a later one to the same file is not taken for its own.
		counted := slices.DeleteFunc(slices.Clone(all.Touches), func(each touch) bool { return guest && each.Committed })
		authors = touches{Touches: counted}.authors(repo.Root, uncommitted)
	})
	began := t.LoadBaseline()
	mine, othersSince := t.family(repo.Root)
	var stashed []string
	if isJudged := t.event.Kind == client.Stop || t.event.Kind == client.HandIn; isJudged && began.Root == repo.Root {
		stashed = slices.DeleteFunc(began.stashedSince(repo, lane), func(path string) bool { return slices.Contains(uncommitted, path) })
	}
	differs := began.differences(repo, lane)
	return func(path string) bool {
		if len(authors[path]) > 0 || guest {
			return slices.ContainsFunc(authors[path], func(key string) bool { return mine[key] })
		}
		switch {
		case !othersSince.IsZero() && !writtenAt(repo.Root, path).Before(othersSince):
			return false
		case began.Root != "" && began.Root != repo.Root:
			// It has moved here since it began, so only a file's time tells.
			return writtenAt(repo.Root, path).After(cmp.Or(t.session.Arrived[repo.Root], began.Time).Add(-reach.ClockSlack))
		}
		return began.Root == "" || slices.Contains(stashed, path) || differs(path)
	}, err
}

// family returns the keys that the agent answers for: its own, and those of its subagents that have
// stopped, and of theirs. It also returns since when another agent's command has been running in a worktree, if one is.
func (t *Tracker) family(root string) (mine map[string]bool, othersSince time.Time) {
	peers := loadPeers(t.journal)
	children := map[string][]string{}
	isLive := map[string]bool{}
	for _, p := range peers {
		children[p.session.Parent] = append(children[p.session.Parent], p.Key)
		children[p.Key] = append(children[p.Key], p.session.Adopted...)
		isLive[p.Key] = p.Live()
	}
	children[t.session.Key] = append(children[t.session.Key], t.session.Adopted...)
	// A session's subagents end with it.
	alone := t.event.Alone || t.event.Kind == client.End
	mine = map[string]bool{t.session.Key: true}
	for queue := []string{t.session.Key}; len(queue) > 0; queue = queue[1:] {
		for _, child := range children[queue[0]] {
			if !mine[child] && (alone || !isLive[child]) {
				mine[child] = true
				queue = append(queue, child)
			}
		}
	}
	for _, other := range peers {
		since := other.session.Running.Since
		isEarliest := othersSince.IsZero() || since.Before(othersSince)
		if !mine[other.Key] && other.Live() && other.session.Running.RunsInAllOf(root) && isEarliest {
			othersSince = since.Add(-reach.ClockSlack)
		}
	}
	return mine, othersSince
}

// Worktrees lists those that the agent answers for, sorted: where it stands, where it and its subagents
// have worked, and where its unpushed commits are checked out.
func (t *Tracker) Worktrees(unpushed Unpushed) []string {
	roots := append([]string{t.place.Root}, t.session.Worktrees...)
	roots = slices.AppendSeq(roots, maps.Keys(unpushed.CheckedOut))
	mine, _ := t.family(t.place.Root)
	for key := range mine {
		roots = append(roots, session.Load(t.journal, key).Worktrees...)
	}
	return slices.DeleteFunc(sorted.Union(roots), func(root string) bool { return !t.isWorktree(root) })
}

// isWorktree reports whether a folder is still a worktree of the repository.
func (t *Tracker) isWorktree(root string) bool {
	at, ok := reach.InRepository(t.place, t.event.Dir, root)
	return ok && at.Root == root
}

// label names an agent for another.
func label(agent journal.Agent) string {
	id := cmp.Or(agent.Subagent, agent.Session)
	return strings.Join(strings.Fields(agent.Client+" "+agent.Kind+" "+id[:min(len(id), 8)]), " ")
}
