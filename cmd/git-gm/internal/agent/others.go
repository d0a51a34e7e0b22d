package agent

import (
	"os"
	"path/filepath"
	"slices"
	"time"

	"gitgm/cmd/git-gm/internal/journal"
	"gitgm/gates"
	"gitgm/gitops"
)

// Why a file is not an agent's to take.
const (
	anothersFile   = "another agent's file"
	earlierFile    = "there before this agent began"
	perhapsAnother = "perhaps another agent's file"
)

// longestCommand is how long a command is taken to have run if its agent went before it ended.
const longestCommand = 10 * time.Minute

// OthersFiles is for a checkpoint that an agent runs. The function says why an uncommitted path is not
// that agent's to take, or "" if it is. It is nil for a person's checkpoint.
func OthersFiles(project *gates.Project) (func(path string) string, error) {
	repo := project.Repo()
	records := journal.At(repo.StateDir())
	peers := loadPeers(records)
	agents := callers(peers, repo.Root)
	if len(agents) == 0 {
		return nil, nil
	}
	lane, err := project.CurrentLane()
	if err != nil {
		return nil, err
	}
	shared := sharedWorktree{repo: repo, lane: lane, peers: peers}
	shared.traces = journal.Load[traces](records, journal.WorktreeRecord(repo.Root))
	shared.authors = shared.traces.authors(repo.Root, gitops.PendingPaths(lane.Uncommitted))
	var baselines []baseline
	for _, agent := range agents {
		baselines = append(baselines, journal.Load[baseline](records, baselineRecord(agent.Key)))
	}
	return func(path string) string {
		var reasons []string
		for i, agent := range agents {
			reasons = append(reasons, shared.whyNot(agent, baselines[i], path))
		}
		// Where several agents may be the caller, it takes only what each of them could.
		if len(slices.Compact(reasons)) > 1 {
			return perhapsAnother
		}
		return reasons[0]
	}, nil
}

// sharedWorktree is what is known of who changed a worktree's uncommitted files.
type sharedWorktree struct {
	repo    *gitops.Repo
	lane    *gitops.Lane
	peers   []peer
	traces  traces
	authors map[string][]string
}

func (w sharedWorktree) whyNot(agent peer, began baseline, path string) string {
	if slices.Contains(w.authors[path], agent.Key) {
		return ""
	}
	root := w.repo.Root
	changed := changedAt(root, path)
	now, _ := stamp(root, path)
	// No hook has seen what the commands that still run have written.
	unseen := now != w.traces.Stamps[path]
	others := where(w.peers, func(p peer) bool { return p.Key != agent.Key && p.Live() })
	writers := where(others, func(p peer) bool {
		return unseen && p.session.Running.runsIn(root) && p.session.Running.ranAt(changed)
	})
	call := agent.session.Running
	duringCall := unseen && call.ranAt(changed)
	switch {
	case duringCall && call.names(path):
		return ""
	case slices.ContainsFunc(others, func(p peer) bool { return slices.Contains(w.authors[path], p.Key) }):
		return anothersFile
	case w.wasThere(agent, began, path) && !w.isLeftover(path):
		return earlierFile
	case len(writers) > 0 && duringCall:
		return perhapsAnother
	case len(writers) > 0:
		return anothersFile
	}
	return ""
}

// wasThere reports whether an uncommitted change is as it was when the agent began.
func (w sharedWorktree) wasThere(agent peer, began baseline, path string) bool {
	if began.Root != w.repo.Root {
		return changedAt(w.repo.Root, path).Before(agent.Started.Add(-clockSlack))
	}
	_, wasDirty := began.Dirty[path]
	return wasDirty && !began.differs(w.repo, w.lane, path)
}

// isLeftover reports whether the last change to a file is that of an agent that has gone.
func (w sharedWorktree) isLeftover(path string) bool {
	_, written := stamp(w.repo.Root, path)
	return slices.ContainsFunc(w.peers, func(p peer) bool {
		call := p.session.Running
		cutOff := call.runsIn(w.repo.Root) && call.ranAt(written) && written.Before(call.Since.Add(longestCommand))
		wrote := slices.Contains(w.authors[path], p.Key) && !written.After(p.LastSeen)
		return !p.Live() && (wrote || cutOff)
	})
}

// changedAt is when a file was written. For one that is gone, its folder's time is the latest at which it went.
func changedAt(root, path string) time.Time {
	for name := filepath.Join(root, path); len(name) >= len(root); name = filepath.Dir(name) {
		if info, err := os.Lstat(name); err == nil {
			return info.ModTime()
		}
	}
	return time.Time{}
}
