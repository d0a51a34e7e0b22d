package cli

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/term"

	"gitgm/cmd/git-gm/internal/runner"
	"gitgm/gates/report"
)

// board shows a run's progress. A terminal gets a live line for each item at work, below what has happened; anything else gets plain lines.
type board struct {
	to   *os.File
	live bool

	mu    sync.Mutex
	rows  []boardRow
	drawn int
	clock *time.Timer
}

type boardRow struct {
	runner.Event
	since time.Time
}

func newBoard(to *os.File) *board {
	return &board{to: to, live: isTerminal(to) && os.Getenv("TERM") != "dumb"}
}

func (b *board) show(event runner.Event) {
	b.mu.Lock()
	defer b.mu.Unlock()
	line := event.Line()
	if !b.live {
		fmt.Fprint(b.to, report.Lines(line))
		return
	}
	switch at := slices.IndexFunc(b.rows, func(row boardRow) bool { return row.Item == event.Item }); {
	case event.Busy && at >= 0:
		b.rows[at] = boardRow{event, time.Now()}
	case event.Busy:
		b.rows = append(b.rows, boardRow{event, time.Now()})
	case event.Over && at >= 0:
		b.rows = slices.Delete(b.rows, at, at+1)
	}
	if event.Busy {
		b.draw("")
	} else {
		b.draw(report.Lines(line))
	}
}

// showAlone is show for work that does one thing at a time.
func (b *board) showAlone(event runner.Event) {
	b.mu.Lock()
	b.rows = nil
	b.mu.Unlock()
	b.show(event)
}

// draw replaces the live lines, and puts a lasting text above them. The caller holds the lock.
func (b *board) draw(lasting string) {
	_, height, err := term.GetSize(int(b.to.Fd()))
	if err != nil || height == 0 {
		height = 24
	}
	var table [][]string
	for _, row := range b.rows[:min(len(b.rows), max(height-1, 1))] {
		table = append(table, []string{" ", row.Item, time.Since(row.since).Round(time.Second).String(), row.Text})
	}
	// With wrapping off, a line takes one row however wide its letters are.
	screen := strings.Repeat("\x1b[A", b.drawn) + "\r\x1b[J" + lasting + "\x1b[?7l"
	if len(table) > 0 {
		screen += report.Table(table)
	}
	b.drawn = len(table)
	fmt.Fprint(b.to, screen+"\x1b[?7h")
	if b.clock != nil {
		b.clock.Stop()
	}
	b.clock = time.AfterFunc(time.Second, func() {
		b.mu.Lock()
		defer b.mu.Unlock()
		if len(b.rows) > 0 {
			b.draw("")
		}
	})
}

func (b *board) close() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.rows = nil
	if b.drawn > 0 {
		b.draw("")
	}
}
