package ledger

// Memory is something that the project has learnt.
type Memory struct {
	// Key is the same for texts that say the same.
	Key  string `json:"key"`
	Text string `json:"text"`
	Kind string `json:"kind"`
}

// EventType is "memory".
func (Memory) EventType() string { return "memory" }

// Forget retracts memories.
type Forget struct {
	Key string `json:"key"`
	// Ends holds the ids of their events, so that clocks that differ cannot revive one.
	Ends []string `json:"ends"`
}

// EventType is "forget".
func (Forget) EventType() string { return "forget" }
