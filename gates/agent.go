package gates

import (
	"gitgm/gates/internal/code/language"
	"gitgm/gates/internal/gate"
)

type (
	// Agent is what only an agent's hook knows about a subject.
	Agent = gate.Agent
	// Usage is how much an agent has used of its context window and of its turns.
	Usage = gate.Usage
	// Budget says whether a checkpoint is due.
	Budget = gate.Budget
)

// IsSource reports whether a path is that of source code that the gates read.
func (p *Project) IsSource(path string) bool {
	_, known := language.Of(path)
	return known && !p.Config().Ignores(path)
}
