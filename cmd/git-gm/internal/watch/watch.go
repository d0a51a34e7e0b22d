// Package watch repeats a report, and shows it whenever it has changed.
package watch

import (
	"context"
	"fmt"
	"io"
	"time"

	"gitgm/gates/report"
)

// Render writes a report that has been read, for a terminal of this width; 0 is no terminal.
type Render func(width int) string

// Load reads the repository once.
type Load func(context.Context) (Render, error)

// restFactor holds a watch to a fifth of the time: the agents need the machine more.
const restFactor = 4

// reading is what one load gave.
type reading struct {
	render Render
	err    error
}

// repeat loads until ctx ends. It closes the channel once the last load has cleaned up.
func repeat(ctx context.Context, load Load, interval time.Duration) <-chan reading {
	readings := make(chan reading)
	go func() {
		defer close(readings)
		for ctx.Err() == nil {
			began := time.Now()
			render, err := load(ctx)
			rest := max(interval, restFactor*time.Since(began))
			// The Ctrl-C that ends a watch also ends its git processes, which is no news.
			if ctx.Err() == nil {
				readings <- reading{render, err}
			}
			select {
			case <-ctx.Done():
			case <-time.After(rest):
			}
		}
	}()
	return readings
}

// drain ends the loading, and waits for the last.
func drain(stop context.CancelFunc, readings <-chan reading) {
	stop()
	for range readings { //nolint:revive // only the closing matters
	}
}

// Stream says how to watch where there is no screen to redraw.
type Stream struct {
	Out, Errors io.Writer
	// Stamped puts a line with the time before each report.
	Stamped bool
}

// Run appends each report that differs from the last, and tells each failure once.
func (s Stream) Run(ctx context.Context, load Load, interval time.Duration) error {
	ctx, stop := context.WithCancel(ctx)
	readings := repeat(ctx, load, interval)
	defer drain(stop, readings)
	var shown, failure string
	for seen := range readings {
		if seen.err != nil {
			if seen.err.Error() != failure {
				failure = seen.err.Error()
				fmt.Fprintln(s.Errors, "git gm:", report.Plain(failure), "(trying again)")
			}
			continue
		}
		text := seen.render(0)
		if text == shown && failure == "" {
			continue
		}
		shown = text
		failure = ""
		if s.Stamped {
			text = "== " + time.Now().Format(time.DateTime) + "\n" + text + "\n"
		}
		if _, err := io.WriteString(s.Out, text); err != nil {
			return err
		}
	}
	return nil
}
