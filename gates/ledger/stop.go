package ledger

// StopUnfinished is the outcome of a stop that the hook gave up holding.
const StopUnfinished = "unfinished"

// Stop is an agent that stopped with its work not saved as the gates want it.
type Stop struct {
	// Outcome is StopUnfinished, or "handed-over" when the agent's orchestrator is to commit.
	Outcome string `json:"outcome"`
	Client  string `json:"client"`
	// Rules are those that it had not cleared.
	Rules []string `json:"rules,omitempty"`
	// Snapshot names the ref that has the work.
	Snapshot string `json:"snapshot,omitempty"`
}

// EventType is "stop".
func (Stop) EventType() string { return "stop" }
