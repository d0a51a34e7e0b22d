package gates

import (
	"gitgm/gates/internal/config"
	"gitgm/gates/internal/gate"
)

// These are defined below the gates, which use them too, in packages that callers cannot import.
type (
	// Finding is one thing that a gate found.
	Finding = gate.Finding
	// Related is another place that a finding is about.
	Related = gate.Related
	// Rule is one thing that a gate looks for, with its doc.
	Rule = gate.Rule
	// Level says how much a finding matters.
	Level = gate.Level
	// Stage says how much a lane claims to have done.
	Stage = gate.Stage
	// Finish says what is being finished.
	Finish = gate.Finish
	// Subject is what a gate judges.
	Subject = gate.Subject
	// Inputs are what every gate reads besides its subject.
	Inputs = gate.Inputs
	// Topic says what a gate is about.
	Topic = gate.Topic
	// Agent is what only an agent's hook knows about a subject.
	Agent = gate.Agent
	// Usage is how much an agent has used of its context window and of its turns.
	Usage = gate.Usage
	// Config is the settings of .gm.yml.
	Config = config.Config
)

// The levels. Only an error refuses.
const (
	Error   = gate.Error
	Warning = gate.Warning
	Note    = gate.Note
	Off     = gate.Off
)

// The stages. Each includes those before it.
const (
	Working   = gate.Working   // uncommitted files are normal
	Stopping  = gate.Stopping  // the work must be saved
	Finishing = gate.Finishing // the item must be done
)

// The topics.
const (
	AboutCode       = gate.AboutCode
	AboutOverlap    = gate.AboutOverlap
	AboutPlan       = gate.AboutPlan
	AboutCompletion = gate.AboutCompletion
)
