package authors

import (
	"errors"
	"slices"

	"gitgm/cmd/git-gm/internal/agent/client"
	"gitgm/cmd/git-gm/internal/agent/session"
	"gitgm/cmd/git-gm/internal/journal"
)

// LinkSubagents finds who answers for a subagent whose tools come as a session of their own.
func (t *Tracker) LinkSubagents(program string) error {
	var aliases []string
	for _, alias := range t.event.Aliases {
		aliases = append(aliases, journal.AgentKey(program, alias, ""))
	}
	err := t.session.Adopt(aliases)
	if err != nil || !t.event.LooseSubagent {
		return err
	}
	// The event is the end of the parent's call, or else the subagent's own stop.
	if t.event.Kind == client.AfterTool {
		return t.gatherStrays(t.session)
	}
	parent := session.Open(t.journal, program, &client.Event{Session: t.event.Parent})
	return errors.Join(t.end(t.session.Adopted), t.gatherStrays(parent))
}

// gatherStrays gives a parent the sessions that appeared in its worktree, with no start of their own, while its subagent ran.
// Which of them is whose cannot be told, so they end with the last of its subagents.
func (t *Tracker) gatherStrays(parent *session.Session) error {
	waiting := t.journal.Agent(parent.Key)
	if waiting.Key == "" {
		return nil
	}
	since := waiting.LastSeen
	if own := t.journal.Agent(t.session.Key); parent != t.session && own.Key != "" {
		since = own.Started
	}
	peers := loadPeers(t.journal)
	var strays []string
	for _, p := range peers {
		isNearby := p.Client == waiting.Client && p.Worktree == waiting.Worktree
		isNew := p.Started.After(since) && p.session.Parent == ""
		if isNearby && isNew && journal.Load[Baseline](t.journal, baselineRecord(p.Key)).Root == "" {
			strays = append(strays, p.Key)
		}
	}
	err := parent.Adopt(strays)
	hasMore := slices.ContainsFunc(peers, func(p peer) bool { return p.session.Parent == parent.Key && p.Key != t.session.Key && p.Live() })
	if err != nil || hasMore {
		return err
	}
	return t.end(parent.Adopted)
}

// end marks agents as ended. One that is still at work undoes that with its next event.
func (t *Tracker) end(keys []string) (err error) {
	for _, key := range keys {
		if t.journal.Agent(key).Live() {
			err = errors.Join(err, t.journal.SeeAgent(key, func(agent *journal.Agent) { agent.Ended = true }))
		}
	}
	return err
}
