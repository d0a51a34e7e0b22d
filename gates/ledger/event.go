package ledger

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"gitgm/gates/internal/jsontext"
	"gitgm/gitops/textfile"
)

// version is that of the events that this program writes. Those of a later one are kept and listed, but not acted on.
const version = 1

// maxEventSize is the length of the longest line that is written, or read as an event.
const maxEventSize = 1 << 20

// Body is what an event of one type says: a struct, whose JSON keys stand beside those of Event.
type Body interface {
	// EventType is the event's "type". It must work on the zero value.
	EventType() string
}

// Event is what all events have in common.
type Event struct {
	Version int       `json:"v"`
	ID      string    `json:"id"`
	Time    time.Time `json:"time"`
	Type    string    `json:"type"`
	// Lane is the name that the lane had then. LaneID is what identifies it.
	Lane   string `json:"lane"`
	LaneID string `json:"lane_id,omitempty"`
	// Mark is a digest of the lane's first commit, by which other clones know its branch.
	Mark string `json:"lane_mark,omitempty"`
}

// eventKeys are the keys of Event, which no Body may use.
var eventKeys = []string{"v", "id", "time", "type", "lane", "lane_id", "lane_mark"}

func (e Event) compare(other Event) int {
	if order := e.Time.Compare(other.Time); order != 0 {
		return order
	}
	return strings.Compare(e.ID, other.ID)
}

// Entry is an event of a known type.
type Entry[T Body] struct {
	Event
	Body T
}

// Line is an event of any type, with all of its keys. As JSON it is the stored line.
type Line struct {
	Event
	JSON json.RawMessage
}

// MarshalJSON returns the stored line.
func (l Line) MarshalJSON() ([]byte, error) { return l.JSON, nil }

// parseLine reads one line of a note, and reports whether it is an event.
func parseLine(text []byte) (Line, bool) {
	line := Line{JSON: bytes.TrimSpace(textfile.WithoutMark(text))}
	ok := len(line.JSON) <= maxEventSize && json.Unmarshal(line.JSON, &line.Event) == nil
	return line, ok && line.ID != "" && line.Type != ""
}

// decode reads a line's body, and reports whether this program understands it.
func decode[T Body](line Line) (Entry[T], bool) {
	entry := Entry[T]{Event: line.Event}
	ok := line.Type == entry.Body.EventType() && line.Version <= version && json.Unmarshal(line.JSON, &entry.Body) == nil
	return entry, ok
}

// encode makes an event's line. Every string in its body goes through scrub.
func encode(event Event, body Body, scrub func(string) string) (Line, error) {
	own, err := marshal(body)
	if err != nil {
		return Line{}, err
	}
	var keys map[string]json.RawMessage
	if err := json.Unmarshal(own, &keys); err != nil {
		return Line{}, err
	}
	for _, key := range eventKeys {
		if _, taken := keys[key]; taken {
			return Line{}, fmt.Errorf("a %s event may not have a key %q of its own", event.Type, key)
		}
	}
	text, err := marshal(event)
	if len(keys) > 0 && err == nil {
		text = slices.Concat(text[:len(text)-1], []byte(","), jsontext.MapStrings(own[1:], scrub))
	}
	if len(text) > maxEventSize {
		err = fmt.Errorf("this %s takes %d bytes, and the ledger holds at most %d in one event: shorten it", event.Type, len(text), maxEventSize)
	}
	return Line{event, text}, err
}

func marshal(value any) ([]byte, error) { return jsontext.Marshal(value, "") }

// inOrder sorts lines by time, and drops repeats.
func inOrder(lines []Line) []Line {
	slices.SortFunc(lines, func(a, b Line) int {
		if order := a.compare(b.Event); order != 0 {
			return order
		}
		return bytes.Compare(a.JSON, b.JSON)
	})
	return slices.CompactFunc(lines, func(a, b Line) bool { return a.compare(b.Event) == 0 })
}

func parseLines(texts [][]byte) []Line {
	const perTask = 4096
	lines := make([]Line, len(texts))
	parse := func(from int) {
		for i := from; i < min(from+perTask, len(texts)); i++ {
			if line, ok := parseLine(texts[i]); ok {
				lines[i] = line
			}
		}
	}
	var tasks sync.WaitGroup
	for from := perTask; from < len(texts); from += perTask {
		tasks.Go(func() { parse(from) })
	}
	parse(0)
	tasks.Wait()
	return inOrder(slices.DeleteFunc(lines, func(line Line) bool { return line.ID == "" }))
}
