package ledger

import (
	"slices"

	"gitgm/gates/secret"
)

// outgoing takes out of events what an earlier release wrote into them, and this one would not: commands, and secrets that it did not know.
type outgoing struct{ ledger *Ledger }

// Refuses reports whether a line of a note is an event with a command or a likely secret.
func (outgoing) Refuses(text []byte) bool {
	line, isEvent := parseLine(text)
	if !isEvent {
		return false
	}
	_, hasCommand := commandOf(line)
	_, hasSecret := secret.RedactJSON(line.JSON)
	return hasCommand || hasSecret
}

// Rewrite keeps such an event's command in this clone, and returns the line as it may be published.
func (o outgoing) Rewrite(text []byte) ([]byte, error) {
	line, _ := parseLine(text)
	if keys, hasCommand := commandOf(line); hasCommand {
		if _, err := o.ledger.keepCommand(line.Event, keys); err != nil {
			return nil, err
		}
	}
	return o.ledger.publishedText(line)
}

// publishedText returns an event as a sync sends it, and saves nothing.
func (l *Ledger) publishedText(line Line) ([]byte, error) {
	keys, hasCommand := commandOf(line)
	if !hasCommand {
		text, _ := secret.RedactJSON(line.JSON)
		return text, nil
	}
	kept, _ := l.keptFor(line.Event, keys)
	text, err := kept.published(line)
	text, _ = secret.RedactJSON(text)
	return text, err
}

// asPublished is publishedText for several lines.
func (l *Ledger) asPublished(lines []Line) ([]Line, error) {
	lines = slices.Clone(lines)
	for i, line := range lines {
		text, err := l.publishedText(line)
		if err != nil {
			return nil, err
		}
		lines[i].JSON = text
	}
	return lines, nil
}
