package workflow

import (
	"slices"

	"gitgm/gates"
)

// StageOf is the stage that a check claims by naming these gates, since some say nothing during work.
func StageOf(chosen []string) gates.Stage {
	switch {
	case slices.Contains(chosen, "verify"):
		return gates.Finishing
	case slices.Contains(chosen, "completion"):
		return gates.Stopping
	}
	return gates.Working
}
