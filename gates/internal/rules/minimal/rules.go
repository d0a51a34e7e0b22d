package minimal

import (
	"gitgm/gates/internal/gate"
	"gitgm/gates/step"
)

// Native is step one and two of the order: the language, then a dependency that is already there.
var Native = &gate.Rule{
	ID: "minimal/native", Standard: gate.Note, Strict: gate.Warning,
	Summary: "A new function rewrites what the standard library or a declared dependency offers.",
	Why:     "The ready-made one is tested and known to every reader. It is named only if the project's version of the language has it.",
	Example: "In a module on Go 1.21, a new function loops over a slice to see if it holds a value: that is slices.Contains.",
	WaysOut: []step.Step{
		step.Say("Use what the finding names."),
		step.Say("If the code must run on an older version, state that in go.mod, package.json, tsconfig.json or pyproject.toml."),
	},
}

// Wrapper is a name that adds nothing.
var Wrapper = &gate.Rule{
	ID: "minimal/wrapper", Standard: gate.Note, Strict: gate.Warning,
	Summary: "A new function only hands its parameters to one call.",
	Why:     "A second name for the same thing makes readers look twice, and hides the first from searches.",
	Example: "def parse(text): return json.loads(text)",
	WaysOut: []step.Step{
		step.Say("Call the other function directly."),
		step.Say("If it keeps an old name alive, say in its doc that it is deprecated."),
	},
}

// Table is data written as branches.
var Table = &gate.Rule{
	ID: "minimal/table", Standard: gate.Note, Strict: gate.Warning,
	Summary: "A new if-chain of four or more branches compares one value with constants, only to pick a result.",
	Why:     "A table shows all cases at a glance, and the next one is a line of data.",
	Example: `if code == 200 return "ok", else if code == 404 return "missing", and so on.`,
	WaysOut: []step.Step{
		step.Say("Put the pairs in a map, and look the value up."),
	},
}

// Pipeline is an expression written as a loop.
var Pipeline = &gate.Rule{
	ID: "minimal/pipeline", Standard: gate.Note, Strict: gate.Warning,
	Summary: "A new loop in JavaScript, TypeScript or Python only filters, maps or sums into the variable above it.",
	Why:     "An expression says what is built; a loop must be run in the head. In Go the loop is the idiom, and is left alone.",
	Example: "names = [], then a loop that appends user.name for each active user.",
	WaysOut: []step.Step{
		step.Say("Write the expression that the finding gives."),
	},
}

// Readable is a function that cannot be read from top to bottom.
var Readable = &gate.Rule{
	ID: "minimal/readable", Standard: gate.Note, Strict: gate.Note,
	Summary: "A new function has a cognitive complexity over 15 and nests four deep, or over 30 and three deep.",
	Why:     "A reader must keep each open condition in mind. A long, flat run of checks is no such burden, and passes.",
	Example: "A loop in an if in a loop in an if, with an else at each level.",
	WaysOut: []step.Step{
		step.Say("Return early."),
		step.Say("Move the innermost part into a function of its own."),
	},
}

// Unjustified is new code with no word on why it had to be written.
var Unjustified = &gate.Rule{
	ID: "minimal/unjustified", Standard: gate.Off, Strict: gate.Error,
	Summary: "A new source file has no justify record.",
	Why:     "New logic is the last resort, after the language, a dependency and a structure. The record tells reviewers why those did not serve.",
	Example: "A lane adds retry.go, and nobody has said why the backoff library will not do.",
	WaysOut: []step.Step{
		justifyCommand("PATH"),
		step.Say("Delete the file, and use what exists."),
	},
}
