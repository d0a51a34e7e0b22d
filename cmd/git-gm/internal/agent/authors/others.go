package authors

import (
	"cmp"
	"slices"

	"gitgm/cmd/git-gm/internal/agent/reach"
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

// OthersFiles is for a checkpoint that an agent runs. The function says why an uncommitted path is not
// that agent's to take, or "" if it is. It is nil for a person's checkpoint.
func OthersFiles(project *gates.Project) (func(path string) string, error) {
	repo := project.Repo()
	records := journal.At(repo.Store.StateDir())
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
	touches := journal.Load[touches](records, journal.WorktreeRecord(repo.Root))
	shared.authors = touches.authors(repo.Root, gitops.UncommittedPaths(lane.Uncommitted))
	shared.asLeft = touches.explainedByOthers("", repo.Root)
	var candidates []candidate
	for _, agent := range agents {
		candidates = append(candidates, candidate{
			peer: agent, began: journal.Load[Baseline](records, baselineRecord(agent.Key)),
			before: journal.Load[before](records, beforeRecord(agent.Key)), explained: touches.explainedByOthers(agent.Key, repo.Root),
		})
	}
	return func(path string) string {
		var reasons []string
		for _, agent := range candidates {
			reasons = append(reasons, shared.whyNot(agent, path))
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
	authors map[string][]string
	// asLeft holds the files that are as some agent left them.
	asLeft map[string]bool
}

// candidate is an agent that may be running the checkpoint.
type candidate struct {
	peer
	began  Baseline
	before before
	// explained holds the files that are as another agent left them.
	explained map[string]bool
}

// changedInCall reports whether a file has changed since the agent's running command began. No hook has seen that yet.
func (t candidate) changedInCall(root, path string) bool {
	if t.session.Running.Since.IsZero() || t.explained[path] {
		return false
	}
	state, seen := t.before.States[root]
	if !seen {
		return !reach.ChangedAt(root, path).Before(t.session.Running.Since.Add(-reach.ClockSlack))
	}
	return stateOfFile(root, path).changedSince(state.Files[path])
}

func (w sharedWorktree) whyNot(agent candidate, path string) string {
	if slices.Contains(w.authors[path], agent.Key) {
		return ""
	}
	root := w.repo.Root
	others := where(w.peers, func(p peer) bool { return p.Key != agent.Key && p.Live() })
	writers := where(others, func(p peer) bool { return !agent.explained[path] && p.session.Running.MayHaveWritten(root, path) })
	inCall := agent.changedInCall(root, path)
	switch {
	case !inCall && w.isLeftover(path):
		return w.changedByOneOf(others, path)
	case w.wasThere(agent, path, inCall):
		return cmp.Or(w.changedByOneOf(others, path), earlierFile)
	case inCall && agent.session.Running.Names(path):
		return ""
	case len(writers) > 0 && inCall:
		return perhapsAnother
	case len(writers) > 0:
		return anothersFile
	case inCall:
		return ""
	}
	return w.changedByOneOf(others, path)
}

// changedByOneOf is the reason to leave a file that one of the agents has changed, or "".
func (w sharedWorktree) changedByOneOf(agents []peer, path string) string {
	if slices.ContainsFunc(agents, func(p peer) bool { return slices.Contains(w.authors[path], p.Key) }) {
		return anothersFile
	}
	return ""
}

// wasThere reports whether an uncommitted change is as it was when the agent began in this worktree.
func (w sharedWorktree) wasThere(agent candidate, path string, inCall bool) bool {
	root := w.repo.Root
	if agent.began.Root == root {
		_, wasUncommitted := agent.began.Uncommitted[path]
		return wasUncommitted && !agent.began.differs(w.repo, w.lane, path)
	}
	// One that has never stood here has done only what its tools did.
	arrived, stoodHere := agent.session.Arrived[root]
	return !inCall && (!stoodHere || reach.ChangedAt(root, path).Before(arrived))
}

// isLeftover reports whether the last change to a file is that of an agent that has gone.
func (w sharedWorktree) isLeftover(path string) bool {
	_, written := stamp(w.repo.Root, path)
	return slices.ContainsFunc(w.peers, func(p peer) bool {
		if p.Live() {
			return false
		}
		call := p.session.Running
		cutOff := call.MayHaveWritten(w.repo.Root, path) && written.Before(call.Since.Add(reach.LongestCommand))
		isAsLeft := w.asLeft[path] || !written.After(p.LastSeen)
		return cutOff || isAsLeft && slices.Contains(w.authors[path], p.Key)
	})
}
