package ledger

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"time"

	"gitgm/gitops"
	"gitgm/gitops/landed"
)

// byItem is the index's own type for the events that decide an item's state, kept by the item's id.
const byItem = "\x00items"

// itemOf returns the item whose state an event bears on, or "".
func itemOf(line Line) string {
	var task Task
	switch line.Type {
	case Claim{}.EventType(), Release{}.EventType(), Finish{}.EventType(), Replan{}.EventType():
		_ = json.Unmarshal(line.JSON, &task) // decode passes over what does not fit
	}
	return task.Item
}

// ItemEvent is the event of a claim or a finish that nothing has ended.
type ItemEvent struct {
	Event
	Task
	// Commit is where a claim's work began, or what holds a finish's.
	Commit gitops.OID
	// By is Claim.By.
	By string
	// Rewordings holds the item as later edits of its subject left it.
	Rewordings []Task
}

// FinishEvent is a finish that nothing has undone. Its own fields are those of Finish.
type FinishEvent struct {
	ItemEvent
	CommitTime time.Time
	Base       gitops.OID
	NoChange   string
	Work       *landed.Fingerprint
	Pushed     bool
}

// ItemEvents returns what these finishes have in common with claims.
func ItemEvents(finishes []FinishEvent) []ItemEvent {
	events := make([]ItemEvent, len(finishes))
	for i, finish := range finishes {
		events[i] = finish.ItemEvent
	}
	return events
}

// IsClaim tells a claim from a finish.
func (e ItemEvent) IsClaim() bool { return e.Type == Claim{}.EventType() }

// IsOf reports whether the event is on this very item, and not on an earlier one with its id.
func (e ItemEvent) IsOf(task Task) bool {
	is := func(earlier Task) bool {
		if e.IsClaim() {
			return earlier.IsStillAtWork(task)
		}
		return earlier.Is(task)
	}
	return is(e.Task) || slices.ContainsFunc(e.Rewordings, is)
}

// HasSubject reports whether the event was recorded under a subject, or given it by a later edit.
func (e ItemEvent) HasSubject(subject string) bool {
	mark := subjectMark(subject)
	return e.Subject == mark || slices.ContainsFunc(e.Rewordings, func(task Task) bool { return task.Subject == mark })
}

// Release returns the event that ends this claim, or undoes this finish.
func (e ItemEvent) Release(cause Cause, to string) Release {
	return Release{Item: e.Item, Ends: e.ID, Holder: e.Lane, Cause: cause, To: to}
}

// Claims returns the claims that stand, oldest first, one for an item.
func (l *Ledger) Claims() ([]ItemEvent, error) {
	byShard, err := deriveByShard(l, "claims", byItem, func(lines []Line) []ItemEvent {
		open, _ := whatStands(lines)
		return firstOfEach(open)
	})
	claims := slices.Concat(slices.Collect(maps.Values(byShard))...)
	slices.SortFunc(claims, func(a, b ItemEvent) int { return a.compare(b.Event) })
	return l.allShown(claims), err
}

// Finishes returns the finishes that stand for these item ids, oldest first.
func (l *Ledger) Finishes(items ...string) (map[string][]FinishEvent, error) {
	ids := make([]string, len(items))
	for i, item := range items {
		ids[i] = l.storedID(item)
	}
	stored, err := l.storedFinishes(ids)
	finishes := make(map[string][]FinishEvent, len(stored))
	for _, events := range stored {
		for _, event := range events {
			event.ItemEvent = l.shown(event.ItemEvent)
			finishes[event.Item] = append(finishes[event.Item], event)
		}
	}
	return finishes, err
}

func (l *Ledger) storedFinishes(items []string) (map[string][]FinishEvent, error) {
	fold := func() (map[string][]FinishEvent, error) {
		lines, err := l.linesAbout(items)
		_, done := whatStands(lines)
		return done, err
	}
	if len(items) < 2 {
		return fold()
	}
	return derive(l, "finishes "+strings.Join(items, " "), query{kind: byItem}, fold)
}

// EventsOn returns the claims and finishes that stand on an id. An unreadable ledger has none.
func (l *Ledger) EventsOn(id string) []ItemEvent {
	id = l.storedID(id)
	lines, _ := l.linesAbout([]string{id}) // the ledger gate reports a failure
	open, done := whatStands(lines)
	return l.allShown(append(open, ItemEvents(done[id])...))
}

// EventsOnLines returns the claims and finishes that stand on items whose id is made from their words, oldest first.
func (l *Ledger) EventsOnLines() ([]ItemEvent, error) {
	byShard, err := deriveByShard(l, "lines", byItem, func(lines []Line) []ItemEvent {
		open, done := whatStands(lines)
		finishes := slices.Concat(slices.Collect(maps.Values(done))...)
		var onLines []ItemEvent
		for _, event := range slices.Concat(open, ItemEvents(finishes)) {
			if event.Likeness.Place.Likes > 0 {
				onLines = append(onLines, ItemEvent{Event: event.Event, Task: event.Task})
			}
		}
		return onLines
	})
	events := slices.Concat(slices.Collect(maps.Values(byShard))...)
	slices.SortFunc(events, func(a, b ItemEvent) int { return a.compare(b.Event) })
	return l.allShown(events), err
}

func (l *Ledger) linesAbout(items []string) ([]Line, error) {
	queries := make([]query, len(items))
	for i, item := range items {
		queries[i] = query{byItem, item}
	}
	rows, err := l.rows(queries...)
	return parseLines(rows), err
}

// firstOfEach decides between claims that met without a sync to judge them: the earliest wins.
func firstOfEach(claims []ItemEvent) []ItemEvent {
	var first []ItemEvent
	kept := map[string][]ItemEvent{}
	for _, claim := range claims {
		if !AnyOf(kept[claim.Item], claim.Task) {
			first = append(first, claim)
			kept[claim.Item] = append(kept[claim.Item], claim)
		}
	}
	return first
}

// AnyOf reports whether one of the events is on this very item.
func AnyOf(events []ItemEvent, task Task) bool {
	return slices.ContainsFunc(events, func(e ItemEvent) bool { return e.IsOf(task) })
}

// whatStands returns the claims, oldest first, and the finishes, by item, that these events leave standing.
// A release names what it ends, so clocks that differ cannot revive a claim.
func whatStands(lines []Line) (open []ItemEvent, done map[string][]FinishEvent) {
	ofItem := map[string][]ItemEvent{}
	finishes := map[string]Finish{}
	ended := map[string]bool{}
	rewordings := map[string][]Replan{}
	for _, line := range lines {
		if e, ok := decode[Claim](line); ok {
			ofItem[e.Body.Item] = append(ofItem[e.Body.Item], ItemEvent{Event: e.Event, Task: e.Body.Task, Commit: e.Body.Commit, By: e.Body.By})
		} else if e, ok := decode[Finish](line); ok {
			ofItem[e.Body.Item] = append(ofItem[e.Body.Item], ItemEvent{Event: e.Event, Task: e.Body.Task, Commit: e.Body.Commit})
			finishes[e.ID] = e.Body
		} else if e, ok := decode[Release](line); ok {
			ended[e.Body.Ends] = true
		} else if e, ok := decode[Replan](line); ok {
			ofItem[e.Body.Item] = e.Body.applyTo(ofItem[e.Body.Item])
			rewordings[e.Body.Item] = e.Body.after(rewordings[e.Body.Item])
		}
	}
	done = map[string][]FinishEvent{}
	for item, events := range ofItem {
		// A copy of the plan with the old words may be claimed after the rewording, too.
		for _, rewording := range rewordings[item] {
			events = rewording.applyTo(events)
		}
		for _, event := range events {
			switch {
			case ended[event.ID]:
			case !event.IsClaim():
				body := finishes[event.ID]
				done[item] = append(done[item], FinishEvent{event, body.CommitTime, body.Base, body.NoChange, body.Work, body.Pushed})
			case !isEndedByFinish(event, events, ended):
				open = append(open, event)
			}
		}
	}
	slices.SortFunc(open, func(a, b ItemEvent) int { return a.compare(b.Event) })
	return open, done
}

// isEndedByFinish reports whether a claim's item is finished, or was at some time after the claim.
func isEndedByFinish(claim ItemEvent, events []ItemEvent, undone map[string]bool) bool {
	return slices.ContainsFunc(events, func(finish ItemEvent) bool {
		if finish.IsClaim() {
			return false
		}
		isFinished := !undone[finish.ID] && finish.IsOf(claim.Task)
		return isFinished || claim.IsOf(finish.Task) && claim.compare(finish.Event) < 0
	})
}

func (r Replan) applyTo(events []ItemEvent) []ItemEvent {
	if r.Fresh {
		return nil
	}
	for i, event := range events {
		isMeant := r.Was.Item == "" || event.IsOf(r.Was)
		if isMeant && !slices.Contains(event.Rewordings, r.Task) {
			events[i].Rewordings = append(event.Rewordings, r.Task)
		}
	}
	return events
}

// after returns the rewordings that later events may need.
func (r Replan) after(earlier []Replan) []Replan {
	switch {
	case r.Fresh:
		return nil
	case r.Was.Item == "":
		return earlier
	}
	return append(earlier, r)
}
