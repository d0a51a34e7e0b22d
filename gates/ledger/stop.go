package ledger

// The outcomes of a stop.
const (
	StopUnfinished = "unfinished"  // the hook gave up holding it
	StopHandedOver = "handed-over" // the agent's orchestrator is to commit
	StopCutOff     = "cut-off"     // an error stopped the agent, such as a rate limit
	StopEnded      = "ended"       // its session ended
)

// Stop is an agent that stopped with its work not saved as the gates want it.
type Stop struct {
	Outcome string `json:"outcome"`
	Client  string `json:"client"`
	// Rules are those that it had not cleared.
	Rules []string `json:"rules,omitempty"`
	// Snapshot names the ref that has the work.
	Snapshot string `json:"snapshot,omitempty"`
}

// EventType is "stop".
func (Stop) EventType() string { return "stop" }
