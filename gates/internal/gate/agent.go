package gate

import "time"

// Agent is what only an agent's hook knows about the subject.
type Agent struct {
	Usage
	// Since is when the agent reached its budget. Only a later checkpoint counts.
	Since    time.Time
	ReadOnly bool
	// NoShell is set when it cannot run git, and HandsOver when its parent commits for it.
	NoShell, HandsOver bool
	// Report is what the agent says as it stops.
	Report string
	// Neighbours names, by path, another live agent that has an uncommitted change there in the same worktree.
	Neighbours map[string]string
}

// Usage is how much an agent has used of its context window and of its turns. A limit of 0 is unknown.
type Usage struct {
	Window, Tokens  int
	MaxTurns, Turns int
}
