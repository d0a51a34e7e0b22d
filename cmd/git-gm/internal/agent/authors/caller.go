package authors

import (
	"os"
	"slices"

	"gitgm/cmd/git-gm/internal/agent/client"
	"gitgm/cmd/git-gm/internal/agent/session"
	"gitgm/cmd/git-gm/internal/journal"
)

// peer is an agent on record, with what its hooks remember.
type peer struct {
	journal.Agent
	session session.State
}

func loadPeers(records journal.Journal) []peer {
	var peers []peer
	for _, agent := range records.Agents() {
		peers = append(peers, peer{agent, session.Load(records, agent.Key)})
	}
	return peers
}

// callers lists the agents that may be running this process in a worktree. A person's has none.
func callers(peers []peer, root string) []peer {
	live := where(peers, peer.Live)
	found := where(live, func(p peer) bool {
		call := p.session.Running
		_, mayReach := call.Places[root]
		return call.RunsInAllOf(root) || mayReach && call.Checkpoints
	})
	// Subagents may share their parent's session, and a script may go to a worktree that its command does not name.
	if named := where(live, peer.inEnvironment); len(named) > 0 {
		found = prefer(named, func(p peer) bool { return !p.session.Running.Since.IsZero() })
		found = prefer(found, func(p peer) bool { return p.session.Running.RunsIn(root) })
		found = prefer(found, func(p peer) bool { return !p.session.Running.Since.IsZero() || p.Subagent == "" })
	}
	found = prefer(found, func(p peer) bool { return p.session.Running.Checkpoints })
	return prefer(found, func(p peer) bool { return slices.Equal(p.session.Running.CheckpointArgs, checkpointArgs()) })
}

// checkpointArgs are the words after "checkpoint" on this process's command line.
func checkpointArgs() []string {
	if i := slices.Index(os.Args, "checkpoint"); i >= 0 {
		return os.Args[i+1:]
	}
	return nil
}

func (p peer) inEnvironment() bool {
	program, err := client.Named(p.Client)
	if err != nil || program.SessionVariable == "" {
		return false
	}
	id := os.Getenv(program.SessionVariable)
	return id != "" && (id == p.Session || id == p.Subagent)
}

func where(peers []peer, fits func(peer) bool) []peer {
	return slices.DeleteFunc(slices.Clone(peers), func(p peer) bool { return !fits(p) })
}

// prefer keeps those that fit, unless none does.
func prefer(peers []peer, fits func(peer) bool) []peer {
	if fitting := where(peers, fits); len(fitting) > 0 {
		return fitting
	}
	return peers
}
