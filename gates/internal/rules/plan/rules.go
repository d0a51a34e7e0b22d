// Package plan is the gate that holds the plan to its own promises.
package plan

import (
	"gitgm/gates/internal/gate"
	"gitgm/gates/step"
)

// Gate judges what a lane does to the plan, and its diff against the plan's waves.
var Gate = gate.Gate{
	Name:  "plan",
	Topic: gate.AboutPlan,
	Rules: []*gate.Rule{Invalid, Cycle, FalseParallel, WaveSize, Format, Held, Gap},
	Run:   run,
}

// Invalid is an item that cannot be scheduled as it is written.
var Invalid = &gate.Rule{
	ID: "plan/invalid", Standard: gate.Error, Strict: gate.Error,
	Summary: "The plan has an unknown dependency, a repeated id or a bad glob.",
	Why:     "A dependency or a path that cannot be understood would otherwise pass for independence.",
	Example: "A GSD plan has depends_on: [03-09], and no plan has that id. In gm's JSON and YAML, where finished items get deleted, a missing id is only a note. A dependency in words that names no item is a warning, and its item waits.",
	WaysOut: []step.Step{
		step.Join(step.Say("Correct the item, with "), step.GM("plan", "edit"), step.Say(" or in its file.")),
	},
}

// Cycle is a ring of dependencies.
var Cycle = &gate.Rule{
	ID: "plan/cycle", Standard: gate.Error, Strict: gate.Error,
	Summary: "Items wait for each other in a ring.",
	Why:     "None of them can ever start, nor can anything that waits for them.",
	Example: "login waits for users, and users waits for login.",
	WaysOut: []step.Step{
		step.Say("Drop one of the dependencies."),
		step.Say("Move what both need into an item of its own."),
	},
}

// FalseParallel is a wave that is not one.
var FalseParallel = &gate.Rule{
	ID: "plan/false-parallel", Standard: gate.Warning, Strict: gate.Error,
	Summary: "The plan's own wave holds two items that are not independent, by their declarations or by their lanes' diffs; or it comes before the wave of an item that it waits for. In another tool's plan, tasks that are marked as parallel name one file.",
	Why:     "Whoever runs the plan starts a wave's items together, and these two would overwrite or undermine each other.",
	Example: "02-01 and 02-02 both have wave: 1, and both list src/server.ts.",
	WaysOut: []step.Step{
		step.Join(step.Say("Move one item to a later wave; "), step.GM("plan", "waves"), step.Say(" shows a schedule that holds.")),
		step.Say("In another tool's plan, take the mark, such as [P], off all but one."),
		step.Say("Give the file to one of them."),
		step.Say("If every item touches it, list it under shared in .gm.yml."),
	},
}

// WaveSize is a wave that is too wide.
var WaveSize = &gate.Rule{
	ID: "plan/wave-size", Standard: gate.Warning, Strict: gate.Error,
	Summary: "The plan's own wave holds more items than wave-size allows.",
	Why:     "The pairs that can collide grow with the square of the items that run at once.",
	Example: "Five plans of one phase have wave: 1, and wave-size is 3.",
	WaysOut: []step.Step{
		step.Say("Move some items to a later wave."),
		step.Say("Raise wave-size in .gm.yml."),
	},
}

// Format is a plan file that was not read as it stands.
var Format = &gate.Rule{
	ID: "plan/format", Standard: gate.Warning, Strict: gate.Warning,
	Summary: "A plan file is YAML that does not parse, or prose with no items.",
	Why:     "Items that are recovered line by line may lack details, and such a file cannot be edited by command.",
	Example: "An item has subject: Fix: the parser, with no quotes around the value.",
	WaysOut: []step.Step{
		step.Say("Quote the value, or correct the indentation, on the line that the finding names."),
		step.Say("In prose, start each task's line with - [ ]."),
	},
}

// Held is an item that no agent is started for.
var Held = &gate.Rule{
	ID: "plan/held", Standard: gate.Warning, Strict: gate.Warning,
	Summary: "An item's status is a word that is not known, so it is held. In plan check also: an item waits for one that is cancelled or put off, and, as a note, each held item.",
	Why:     "A status that is not understood may mean done, or not wanted. Starting an agent on either does harm, and so does starting what depends on it.",
	Example: "An item has status: witnessed. Or login waits for users, which is cancelled.",
	WaysOut: []step.Step{
		step.Say("Give it a status that is known").Run(step.GM("plan", "edit", "ID", "--status", "pending")),
		step.Say("Drop the dependency, or set the item that waits aside too."),
	},
}

// Gap is a subsystem that nobody can look into. Only plan check reports it.
var Gap = &gate.Rule{
	ID: "observability/gap", Standard: gate.Warning, Strict: gate.Error,
	Summary: "In plan check: a subsystem in .gm.yml has no command or route that inspects it.",
	Why:     "An agent that cannot see a subsystem's state guesses at it, or litters it with prints.",
	Example: "subsystems lists cache with its paths, and no inspect.",
	WaysOut: []step.Step{
		step.Say("Set the subsystem's inspect in .gm.yml."),
		step.Join(step.Say("Run "), step.GM("plan", "check", "--fix"), step.Say(", which plans that work first.")),
	},
}
