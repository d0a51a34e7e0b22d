package report

import (
	"fmt"

	"gitgm/gates/phrase"
	"gitgm/gates/planning"
)

// Held says what is held, why, and how to let it go. It starts with a blank line, and is empty if nothing is.
func (o Options) Held(held []planning.HeldItem) string {
	if len(held) == 0 {
		return ""
	}
	const margin = "      "
	text := "\n"
	for i, item := range held {
		if i == maxInGroup && !o.Verbose {
			return text + o.Prose(fmt.Sprintf("and %d more held; --format json lists all", len(held)-i))
		}
		why := item.Item + " is " + item.String()
		if len(item.Blocks) > 0 {
			why += ", and holds up " + phrase.Some(item.Blocks)
		}
		text += o.hanging("held  ", Plain(why), margin) + margin + Plain(item.Next.String()) + "\n"
	}
	return text
}
