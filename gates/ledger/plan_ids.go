package ledger

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"
)

// A project may hold many plans of another tool, and each starts again at T001. So the ledger stores an id
// with its plan, "specs/001-login/tasks.md::T001", and shows it bare only to a reader of that plan.

const planMark = "::"

// QualifiedID is how an item is known outside its plan.
func QualifiedID(plan, id string) string { return plan + planMark + id }

// SplitID parts a qualified id. For a bare one, qualified is false.
func SplitID(item string) (plan, id string, qualified bool) {
	plan, id, qualified = strings.Cut(item, planMark)
	if !qualified {
		return "", item, false
	}
	return plan, id, true
}

// ForPlan returns the same ledger, in which bare ids are those of a plan of another tool.
// plan gives its name, or "" for the project's own, and is called only when an id is at hand.
func (l *Ledger) ForPlan(plan func() string) *Ledger {
	return &Ledger{record: l.record, plan: plan}
}

// storedID turns an id as this ledger shows it into the one that events hold.
func (l *Ledger) storedID(item string) string {
	if item == "" || l.plan() == "" {
		return item
	}
	plan, id, qualified := SplitID(item)
	switch {
	case !qualified:
		return QualifiedID(l.plan(), id)
	case plan == "":
		return id
	}
	return item
}

// shownID is the reverse of storedID.
func (l *Ledger) shownID(item string) string {
	if item == "" || l.plan() == "" {
		return item
	}
	plan, id, qualified := SplitID(item)
	switch {
	case !qualified:
		return QualifiedID("", id)
	case plan == l.plan():
		return id
	}
	return item
}

func (l *Ledger) shown(event ItemEvent) ItemEvent {
	event.Item = l.shownID(event.Item)
	rewordings := event.Rewordings
	event.Rewordings = nil
	for _, task := range rewordings {
		task.Item = event.Item
		event.Rewordings = append(event.Rewordings, task)
	}
	return event
}

func (l *Ledger) allShown(events []ItemEvent) []ItemEvent {
	var shown []ItemEvent
	for _, event := range events {
		shown = append(shown, l.shown(event))
	}
	return shown
}

// shownLine is a line as a caller's types are to read it.
func (l *Ledger) shownLine(line Line) Line {
	line = l.WithCommand(line)
	line.JSON = l.withItem(line.JSON, l.shownID)
	return line
}

// storedBody is a body with its item as the ledger stores it.
type storedBody struct {
	Body
	text []byte
}

func (b storedBody) MarshalJSON() ([]byte, error) { return b.text, nil }

// allStored leaves a body that is about no item of another tool as it is.
func (l *Ledger) allStored(bodies []Body) []Body {
	stored := slices.Clone(bodies)
	for i, body := range bodies {
		text, _ := marshal(body) // encoding the event reports a failure
		if changed := l.withItem(text, l.storedID); !bytes.Equal(changed, text) {
			stored[i] = storedBody{body, changed}
		}
	}
	return stored
}

// withItem changes the "item" of an event of any type.
func (l *Ledger) withItem(object []byte, change func(string) string) []byte {
	// Every event that is read comes through here, and nearly none needs parsing.
	if !bytes.Contains(object, []byte(`"item"`)) || l.plan() == "" {
		return object
	}
	var keys map[string]json.RawMessage
	var item string
	if json.Unmarshal(object, &keys) != nil || json.Unmarshal(keys["item"], &item) != nil {
		return object
	}
	keys["item"], _ = marshal(change(item)) // a string always can be
	changed, _ := marshal(keys)             // and so can what was read
	return changed
}
