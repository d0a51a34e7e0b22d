// Package session keeps what the hooks remember about one agent from one event to the next.
package session

import (
	"cmp"
	"slices"
	"time"

	"gitgm/cmd/git-gm/internal/agent/client"
	"gitgm/cmd/git-gm/internal/agent/reach"
	"gitgm/cmd/git-gm/internal/journal"
	"gitgm/cmd/git-gm/internal/sorted"
)

// State is what the hooks remember about one agent.
type State struct {
	// Parent is the key of a subagent's parent.
	Parent string `json:"parent"`
	// Adopted are the keys of further agents that it answers for once they have ended.
	Adopted []string `json:"adopted,omitempty"`
	// Teammate is set once the client has said that another agent leads it.
	Teammate   bool               `json:"teammate,omitempty"`
	Definition *client.Definition `json:"definition"`
	Model      string             `json:"model"`
	// Window is the one that the client last sent for that model.
	Window int          `json:"window,omitempty"`
	Usage  client.Usage `json:"usage"`
	// DueSince is when it reached its budget, and Saved is set once it has answered for that.
	DueSince time.Time `json:"due_since"`
	Saved    bool      `json:"saved"`
	// Tries counts the checkpoints that it has run since then.
	Tries int `json:"tries"`
	// The times are those of its last checkpoint.
	CheckpointBegan time.Time `json:"checkpoint_began"`
	CheckpointEnded time.Time `json:"checkpoint_ended"`
	// NeedsBrief is set from a compaction until the agent has been briefed again.
	NeedsBrief bool     `json:"forgetful"`
	Told       []string `json:"told"`
	// Undelivered waits for a moment at which the client takes context.
	Undelivered string `json:"unsaid"`
	// Running is the call that may be changing files now. It is zero between calls.
	Running reach.Call `json:"running,omitzero"`
	// Background holds the other worktrees in which its commands have left something running, until its stop.
	Background map[string]reach.Place `json:"background,omitempty"`
	// Arrived is when it first used a tool in each worktree that it has stood in.
	Arrived map[string]time.Time `json:"arrived,omitempty"`
	// Holds counts the stops that each finding has held, and HeldInRow all since the last that passed.
	Holds     map[string]int `json:"holds"`
	HeldInRow int            `json:"held_in_row"`
	// HandInHolds and HandInsHeld are the same for tasks that it calls done, and for going idle.
	HandInHolds map[string]int `json:"hand_in_holds,omitempty"`
	HandInsHeld int            `json:"hand_ins_held,omitempty"`
	// Worktrees lists those in which it has changed something.
	Worktrees []string `json:"worktrees"`
}

func sessionRecord(key string) string { return journal.AgentRecord(key, "session") }

// Session is one agent's state, as this hook last read or wrote it.
type Session struct {
	State
	// Key names the agent in the journal.
	Key     string
	journal journal.Journal
}

// KeyOf is the journal's name for the agent that sent an event.
func KeyOf(program string, event *client.Event) string {
	return journal.AgentKey(program, event.Session, event.Subagent)
}

// Open reads the session of the agent that sent an event.
func Open(records journal.Journal, program string, event *client.Event) *Session {
	key := KeyOf(program, event)
	s := &Session{State: Load(records, key), Key: key, journal: records}
	if event.Parent != "" || event.Subagent != "" {
		s.Parent = journal.AgentKey(program, event.Parent, "")
	}
	return s
}

// Load reads the state of any agent.
func Load(records journal.Journal, key string) State {
	return journal.Load[State](records, sessionRecord(key))
}

// Update changes the session as it is now: an agent's tools may run side by side.
func (s *Session) Update(change func(*State)) error {
	return journal.Update(s.journal, sessionRecord(s.Key), func(state *State) {
		change(state)
		state.Parent = s.Parent
		state.Told = state.Told[max(0, len(state.Told)-maxTold):]
		s.State = *state
	})
}

// NoteModel takes the model and the window that an event has. One model's window says nothing of the next.
func (s *State) NoteModel(event *client.Event) {
	if event.Model != "" && event.Model != s.Model {
		s.Model = event.Model
		s.Window = 0
	}
	if event.Window > 0 {
		s.Window = event.Window
	}
}

// Adopt makes the agent answer for others, once they have ended.
func (s *Session) Adopt(keys []string) error {
	if len(keys) == 0 {
		return nil
	}
	return s.Update(func(state *State) { state.Adopted = sorted.Union(state.Adopted, keys) })
}

// WorksIn makes the agent answer for a worktree at its stop, wherever it stands by then.
func (s *Session) WorksIn(root string) error {
	if slices.Contains(s.Worktrees, root) {
		return nil
	}
	return s.Update(func(state *State) { state.Worktrees = sorted.Union(state.Worktrees, []string{root}) })
}

// Arrive notes that the agent uses a tool in a worktree.
func (s *Session) Arrive(root string) error {
	if _, known := s.Arrived[root]; known {
		return nil
	}
	return s.Update(func(state *State) {
		if state.Arrived == nil {
			state.Arrived = map[string]time.Time{}
		}
		state.Arrived[root] = time.Now()
	})
}

// Defined returns what the agent's definition says, which is nothing until that has been read.
func (s *Session) Defined() client.Definition {
	return *cmp.Or(s.Definition, &client.Definition{})
}

// ReadOnly reports whether the agent's answer is its only work. One with a person and a shell can make a checkpoint.
func (s *Session) ReadOnly() bool {
	return s.Defined().ReadOnly && (s.Parent != "" || s.Defined().NoShell)
}
