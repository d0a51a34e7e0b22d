package runner

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"sync"

	"gitgm/cmd/git-gm/internal/journal"
)

// Event is one step of a run.
type Event struct {
	// Item is empty for a notice about the whole run.
	Item, Text string
	// Busy is set when Text says what goes on now, and Over when the item has its result.
	Busy, Over bool
}

// Line is the event as a line of progress.
func (e Event) Line() string {
	if e.Item == "" {
		return e.Text
	}
	return e.Item + ": " + e.Text
}

// progress passes a run's events to the log and to the listener. It is safe for concurrent use.
type progress struct {
	journal  journal.Journal
	listener func(Event)

	mutex sync.Mutex
	// notices go in the report, each once.
	notices []string
	// lines holds the lines of progress but for the results, which any file might hold.
	lines []string
}

func (p *progress) tell(event Event) {
	p.journal.Logger("tasks").Info(event.Text, "item", event.Item)
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if event.Item == "" {
		if slices.Contains(p.notices, event.Text) {
			return
		}
		p.notices = append(p.notices, event.Text)
	}
	if !event.Over {
		p.lines = append(p.lines, event.Line())
	}
	if p.listener != nil {
		p.listener(event)
	}
}

// Notice tells the user of something now, and again in the report.
func (p *progress) Notice(format string, args ...any) {
	p.tell(Event{Text: fmt.Sprintf(format, args...)})
}

// appearsIn reports whether a text holds a line of this run's progress.
func (p *progress) appearsIn(text []byte) bool {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return slices.ContainsFunc(p.lines, func(line string) bool { return bytes.Contains(text, []byte(line)) })
}

// firstLine shortens a text to what fits on a line of progress.
func firstLine(text string) string {
	const longest = 160
	line, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
	if letters := []rune(line); len(letters) > longest {
		return string(letters[:longest]) + "…"
	}
	return line
}
