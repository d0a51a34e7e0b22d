package agent

import (
	"slices"
	"strings"

	"gitgm/gates"
	"gitgm/gates/report"
)

// refusing picks the errors. A gate that could not judge is git gm's failure, not the agent's.
func refusing(findings []gates.Finding) []gates.Finding {
	return slices.DeleteFunc(slices.Clone(findings), func(f gates.Finding) bool {
		return f.Level != gates.Error || strings.HasSuffix(f.Rule, "/incomplete")
	})
}

// say puts findings under a heading. Nothing is said of none.
func (h *hook) say(heading string, findings []gates.Finding) string {
	return headed(heading, findings, report.ByCheck)
}

func headed(heading string, findings []gates.Finding, rest report.Rest) string {
	if len(findings) == 0 {
		return ""
	}
	var text strings.Builder
	_ = report.Result(&text, gates.NewResult(findings), report.Options{Rest: rest}) // a Builder cannot fail
	return heading + "\n" + text.String()
}
