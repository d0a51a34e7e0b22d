package plansource

import (
	"fmt"
	"strings"

	"gitgm/gates/internal/config"
	"gitgm/gates/phrase"
	"gitgm/gates/step"
	"gitgm/prd/formats"
)

// maxListed keeps the list of plans on one screen.
const maxListed = 30

// SeveralError is a choice of plans that only the user can make.
type SeveralError struct{ Files []string }

const noneIsCurrent = "there are %d plans, and none is marked as current:"

func (e *SeveralError) Error() string {
	return fmt.Sprintf(noneIsCurrent+"\n%s", len(e.Files), howToChoose(e.Files))
}

// Cause is the error on one line, without the step.
func (e *SeveralError) Cause() string {
	return fmt.Sprintf(noneIsCurrent+" %s", len(e.Files), phrase.AtMost(maxListed, e.Files))
}

// Next is how to choose.
func (e *SeveralError) Next() step.Step { return chooseFrom(e.Files) }

// NoPlanError is a path that was named as the plan, and holds none.
type NoPlanError struct {
	// Where says who named it, and Typed what they wrote.
	Where, Typed string
	// Files are the plans that there are.
	Files []string
}

func (e *NoPlanError) Error() string {
	cause := fmt.Sprintf("%s: there is no plan at %s", e.Where, step.QuotePath(e.Typed))
	if len(e.Files) == 0 {
		return cause + "; git gm reads " + formats.Locations()
	}
	return cause + "; these are plans:\n" + howToChoose(e.Files)
}

func howToChoose(files []string) string {
	var text strings.Builder
	for _, file := range files[:min(len(files), maxListed)] {
		fmt.Fprintf(&text, "  %s (%s)\n", file, formats.ToolName(file))
	}
	if more := len(files) - maxListed; more > 0 {
		fmt.Fprintf(&text, "  and %d more\n", more)
	}
	text.WriteString(chooseFrom(files).Line())
	return text.String()
}

// chooseFrom gives the last plan as the example, since numbered ones end in the newest.
func chooseFrom(files []string) step.Step {
	example := step.GM("plan", "list", "--plan", step.Path(files[len(files)-1]))
	return step.Say("set plan in %s to one of them, or name one with --plan, as in", config.File).Run(example)
}
