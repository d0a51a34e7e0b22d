package agent

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"gitgm/cmd/git-gm/internal/agent/client"
	"gitgm/cmd/git-gm/internal/journal"
	"gitgm/gates"
)

// maxTold bounds what a session remembers having said. The oldest may then be said again.
const maxTold = 500

// session is what the hooks remember about one agent.
type session struct {
	// Parent is the key of a subagent's parent.
	Parent     string             `json:"parent"`
	Definition *client.Definition `json:"definition"`
	Model      string             `json:"model"`
	Usage      client.Usage       `json:"usage"`
	// DueSince is when it reached its budget, and Saved is set once it has answered for that.
	DueSince time.Time `json:"due_since"`
	Saved    bool      `json:"saved"`
	// Tries counts the checkpoints that it has run since then.
	Tries int `json:"tries"`
	// The times are those of its last checkpoint.
	CheckpointBegan time.Time `json:"checkpoint_began"`
	CheckpointEnded time.Time `json:"checkpoint_ended"`
	// Forgetful is set from a compaction until the agent has been briefed again.
	Forgetful bool     `json:"forgetful"`
	Told      []string `json:"told"`
	// Unsaid waits for a moment at which the client takes context.
	Unsaid string `json:"unsaid"`
	// Running is the call that may be changing files now. It is zero between calls.
	Running toolCall `json:"running,omitzero"`
	// Background holds the other worktrees in which its commands have left something running, until its stop.
	Background map[string]place `json:"background,omitempty"`
	// Arrived is when it first used a tool in each worktree that it has stood in.
	Arrived map[string]time.Time `json:"arrived,omitempty"`
	// Holds counts the stops that each finding has held, and HeldInRow all since the last that passed.
	Holds     map[string]int `json:"holds"`
	HeldInRow int            `json:"held_in_row"`
	// Worktrees lists those in which it has changed something.
	Worktrees []string `json:"worktrees"`
}

func sessionRecord(key string) string { return journal.AgentRecord(key, "session") }

func (h *hook) loadSession() { h.session = journal.Load[session](h.journal, sessionRecord(h.key)) }

// remember changes the session as it is now: an agent's tools may run side by side.
func (h *hook) remember(change func(*session)) error {
	return journal.Update(h.journal, sessionRecord(h.key), func(s *session) {
		change(s)
		s.Parent = h.parent()
		s.Told = s.Told[max(0, len(s.Told)-maxTold):]
		h.session = *s
	})
}

// worksIn makes the agent answer for a worktree at its stop, wherever it stands by then.
func (h *hook) worksIn(root string) error {
	if slices.Contains(h.session.Worktrees, root) {
		return nil
	}
	return h.remember(func(s *session) { s.Worktrees = union(s.Worktrees, []string{root}) })
}

// arrive notes that the agent uses a tool where it stands.
func (h *hook) arrive() error {
	if _, known := h.session.Arrived[h.place.Root]; known {
		return nil
	}
	return h.remember(func(s *session) {
		if s.Arrived == nil {
			s.Arrived = map[string]time.Time{}
		}
		s.Arrived[h.place.Root] = time.Now()
	})
}

func union(lists ...[]string) []string {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(lists...))))
}

// parent returns the key of the agent's parent, or "" if it is no subagent.
func (h *hook) parent() string {
	if h.event.Parent == "" && h.event.Subagent == "" {
		return h.session.Parent
	}
	return journal.AgentKey(h.Client.Name, h.event.Parent, "")
}

// isNews reports whether the agent has yet to be told something, and notes that it now is.
func (h *hook) isNews(topic ...string) (bool, error) {
	key := journal.AgentKey(topic...)
	if slices.Contains(h.session.Told, key) {
		return false, nil
	}
	return true, h.remember(func(s *session) { s.Told = append(s.Told, key) })
}

// identity is the same for a finding while the lines around it move.
func identity(f gates.Finding) string {
	var other gates.Related
	if len(f.Related) > 0 {
		other = f.Related[0]
	}

	return journal.AgentKey(f.Rule, f.Lane, f.Path, f.About, other.Lane, other.Path, other.Symbol)
}

// unheard picks the findings that the agent has not been told. Notes are for people.
func (h *hook) unheard(findings []gates.Finding) []gates.Finding {
	return slices.DeleteFunc(slices.Clone(findings), func(f gates.Finding) bool {
		return f.Level == gates.Note || slices.Contains(h.session.Told, identity(f))
	})
}

// untold is unheard, and notes that the agent is now told.
func (h *hook) untold(findings []gates.Finding) ([]gates.Finding, error) {
	news := h.unheard(findings)
	if len(news) == 0 {
		return nil, nil
	}
	return news, h.remember(func(s *session) {
		for _, finding := range news {
			s.Told = append(s.Told, identity(finding))
		}
	})
}

// refusing picks the errors. A gate that could not judge is git gm's failure, not the agent's.
func refusing(findings []gates.Finding) []gates.Finding {
	return slices.DeleteFunc(slices.Clone(findings), func(f gates.Finding) bool {
		return f.Level != gates.Error || strings.HasSuffix(f.Rule, "/incomplete")
	})
}

// label names an agent for another.
func label(agent journal.Agent) string {
	id := cmp.Or(agent.Subagent, agent.Session)
	return strings.Join(strings.Fields(agent.Client+" "+agent.Kind+" "+id[:min(len(id), 8)]), " ")
}
