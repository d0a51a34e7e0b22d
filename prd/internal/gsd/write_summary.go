package gsd

import (
	"cmp"
	"fmt"
	"io/fs"
	"strconv"
	"strings"
	"time"

	"gitgm/gitops/textfile"
	"gitgm/prd"
)

// writeSummary returns the agent's own summary if files holds one, and else makes one.
// One that an earlier, stopped attempt left gets the status complete.
func writeSummary(files fs.FS, work prd.Completion) []byte {
	content, err := fs.ReadFile(files, work.Item.Summary)
	if err != nil {
		content = []byte(newSummary(work))
	}
	// Loading the plan reports a summary that is no text.
	text, saved, err := textfile.Decode(content)
	if err != nil || summaryHold(work.Item.Summary, text).Reason == "" {
		return content
	}
	return saved.Encode(completeSummary(text) + resumed(work))
}

func newSummary(work prd.Completion) string {
	item := work.Item
	in := numberingOfItem(item)
	_, number, _ := strings.Cut(in.stream.local(item.ID), in.phase()+"-")
	var text strings.Builder
	fmt.Fprintf(&text, "---\nphase: %s\nplan: %s\nstatus: complete\ncompleted: %s\nkey-files:\n  modified:", strconv.Quote(in.name), strconv.Quote(cmp.Or(number, "01")), work.Date.Format(time.DateOnly))
	for _, file := range work.Files {
		fmt.Fprintf(&text, "\n    - %s", strconv.Quote(file))
	}
	fmt.Fprintf(&text, "\n---\n\n# Plan %s: summary\n\n**%s**\n", item.ID, item.Subject)
	if work.Report != "" {
		fmt.Fprintf(&text, "\n## The agent's report\n\n%s\n", work.Report)
	}
	if len(work.Commits) > 0 {
		fmt.Fprintf(&text, "\n## Commits\n\n- %s\n", strings.Join(work.Commits, "\n- "))
	}
	return text.String()
}

// resumed is what follows the account of an attempt that was stopped.
func resumed(work prd.Completion) string {
	return fmt.Sprintf("\n## Resumed and completed on %s\n\n%s\n", work.Date.Format(time.DateOnly), work.Report)
}
