package ledger

import "gitgm/gitops"

// Handover is a finish that passed in a run's worktree. The item is done once the run has merged it.
type Handover struct {
	Task
	Commit   gitops.OID `json:"commit,omitempty"`
	NoChange string     `json:"no_change,omitempty"`
}

// EventType is "handover".
func (Handover) EventType() string { return "handover" }

// Decision is the user's answer to an agent that paused an item to ask.
type Decision struct {
	Task
	Text string `json:"text"`
}

// EventType is "decision".
func (Decision) EventType() string { return "decision" }
