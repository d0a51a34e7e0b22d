package duplicate

import (
	"gitgm/gates/internal/gate"
	"gitgm/gates/step"
)

// Copy is a new function that is an existing one over again.
var Copy = &gate.Rule{
	ID: "duplicate/copy", Standard: gate.Error, Strict: gate.Error,
	Summary: "A new function is a copy of one in this or another lane, renamed or lightly edited.",
	Why: "A fix to one copy never reaches the other. Only a sure copy has this level. A near copy warns, or has the level of " +
		"duplicate/concern if that is higher. A copy that cannot share code, as in a migration, always warns.",
	Example: "api/retry.go adds withRetries, which is backoff.Do with other names for its variables and one more log line.",
	WaysOut: []step.Step{
		step.Say("Call the twin that the finding names first; its next step says how, or what to export or move."),
		step.Say("Give the original a parameter for what differs."),
		step.Say("Delete the original in the same change: moved code is no copy."),
		step.Join(step.Say("Keep both on the record: "), step.GM("allow", "duplicate/copy", "PATH", "--why", step.Blank)),
		step.Join(step.Say("Keep a ported layer, rewrites included: "), step.GM("allow", "duplicate/copy", "PATH", "--from", "ORIGINAL", "--why", step.Blank)),
	},
}

// Concern is a new function that does an existing one's job in other words.
var Concern = &gate.Rule{
	ID: "duplicate/concern", Standard: gate.Warning, Strict: gate.Error,
	Summary: "A new function does the job of an existing one, in this or another lane, in other words.",
	Why: "A search in one set of words misses a helper that was named in another, and then two versions of one job drift apart. " +
		"The rule weighs names, docs, calls, literals, types and shape. It can be wrong, so read the function that it names.",
	Example: "api/retry.go adds withRetries, which loops and sleeps between tries, as backoff.Do does.",
	WaysOut: []step.Step{
		step.Say("Call the twin that the finding names first; its next step says how, or what to export or move."),
		step.Say("Extend the original, if it does most of the job."),
		step.Say("Delete the original in the same change, if the new one is to replace it."),
		step.Join(step.Say("If the jobs differ, say how: "), step.GM("allow", "duplicate/concern", "PATH", "--why", step.Blank)),
	},
}
