package plansource

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"gitgm/gates/ledger"
	"gitgm/gitops"
	"gitgm/prd"
)

// recognised ties a copy's items to their claims and finishes, through the edits that were made by hand since.
// It passes a nil plan on.
func (s *Source) recognised(written *prd.Plan, head gitops.OID) *prd.Plan {
	if written == nil {
		return nil
	}
	plan, ids := s.recognise(written, head)
	return plan.Renamed(ids)
}

// recognise returns the plan with its items' former subjects, and the ids that differ from the file's, by the file's.
func (s *Source) recognise(written *prd.Plan, head gitops.OID) (*prd.Plan, map[string]string) {
	var events []ledger.ItemEvent
	if slices.ContainsFunc(written.Items, isUnnamed) {
		events, _ = s.ledger.EventsOnLines() // the ledger gate reports a failure
	}
	history := past{source: s, written: written, head: head}
	plan := history.withFormerSubjects(events).Renamed(history.formerNames())
	ids := map[string]string{}
	maps.Copy(ids, keptIDs(plan, events, history))
	maps.Copy(ids, s.formerIDs(plan))
	return plan, ids
}

// keptIDs lets a line whose id is made from its words keep the id under which it was claimed or finished.
// The file alone would give it another when it is reworded, or when a like line above it comes or goes.
func keptIDs(written *prd.Plan, events []ledger.ItemEvent, history past) map[string]string {
	if len(events) == 0 {
		return nil
	}
	n := newNaming(written)
	// Lines that still have their words go first, so that no reworded one takes their place.
	var lost []ledger.ItemEvent
	for _, event := range slices.Backward(events) {
		n.used[usedID{event.Item, event.Subject}] = true
		switch likes := n.bySubject[event.Subject]; {
		case len(likes) == 0:
			lost = append(lost, event)
		case len(likes) == 1 && history.isTwinOf(event, likes[0]):
		default:
			n.give(event, lineAmong(likes, event.Task))
		}
	}
	for _, event := range lost {
		n.give(event, n.rewordedLine(event))
	}
	return n.renames()
}

func isUnnamed(item prd.Item) bool { return item.Place.Likes > 0 }

// usedID is an id under which a line with this subject was claimed or finished.
type usedID struct{ id, subject string }

// naming is the ids that have been given out so far. A line goes by its task, whose Item is the file's id for it.
type naming struct {
	written         *prd.Plan
	lines           []ledger.Task
	bySubject       map[string][]ledger.Task
	byPlace         map[prd.Place][]ledger.Task
	byFormerSubject map[string]string
	used            map[usedID]bool
	given           map[string]string
	taken           map[string]bool
}

func newNaming(written *prd.Plan) *naming {
	n := &naming{
		written: written, bySubject: map[string][]ledger.Task{}, byPlace: map[prd.Place][]ledger.Task{},
		byFormerSubject: map[string]string{}, used: map[usedID]bool{}, given: map[string]string{}, taken: map[string]bool{},
	}
	for _, item := range written.Items {
		if !isUnnamed(item) {
			n.taken[item.ID] = true
			continue
		}
		line := ledger.TaskOf(item)
		place := surroundings(line)
		n.lines = append(n.lines, line)
		n.bySubject[line.Subject] = append(n.bySubject[line.Subject], line)
		n.byPlace[place] = append(n.byPlace[place], line)
		for mark := range strings.FieldsSeq(line.Likeness.Formerly) {
			n.byFormerSubject[mark] = line.Item
		}
	}
	return n
}

func surroundings(line ledger.Task) prd.Place {
	place := line.Likeness.Place
	return prd.Place{Heading: place.Heading, Before: place.Before, After: place.After}
}

// hasMoved reports whether a line is under another heading than it was, or beside neither of its neighbours.
func hasMoved(then, now ledger.Task) bool {
	was := then.Likeness.Place
	is := now.Likeness.Place
	keepsBefore := was.Before != "" && was.Before == is.Before
	keepsAfter := was.After != "" && was.After == is.After
	keepsNeighbour := keepsBefore || keepsAfter
	return surroundings(then) != surroundings(now) && (was.Heading != is.Heading || !keepsNeighbour)
}

func (n *naming) give(event ledger.ItemEvent, line string) {
	if line != "" && n.given[line] == "" && !n.taken[event.Item] {
		n.given[line] = event.Item
		n.taken[event.Item] = true
	}
}

// lineAmong picks the line that a task was, of those with its words. It picks none where it cannot tell.
func lineAmong(likes []ledger.Task, task ledger.Task) string {
	then := task.Likeness.Place
	now := likes[0].Likeness.Place.Likes
	if then.Likes == 1 && now == 1 {
		return likes[0].Item
	}
	// found has, for each sign that the task had, the line that has it now.
	var found []string
	for kind, sign := range then.Signs() {
		if *sign == "" {
			continue
		}
		line := ""
		for _, like := range likes {
			if *like.Likeness.Place.Signs()[kind] == *sign {
				line = like.Item
			}
		}
		if isOwn := sign == &then.Heading || sign == &then.Notes; isOwn && line != "" {
			return line
		}
		found = append(found, line)
	}
	if len(found) == 0 && now == then.Likes {
		return likes[max(0, slices.IndexFunc(likes, func(like ledger.Task) bool { return like.Item == task.Item }))].Item
	}
	// Once a line has gone, another may have come to stand beside its neighbour. Then every sign must agree.
	if now >= then.Likes {
		found = slices.DeleteFunc(found, func(line string) bool { return line == "" })
	}
	found = slices.Compact(found)
	if len(found) == 1 {
		return found[0]
	}
	return ""
}

// rewordedLine returns the line that stands where the event's stood, and is the same item in other words.
func (n *naming) rewordedLine(event ledger.ItemEvent) string {
	if line, known := n.byFormerSubject[event.Subject]; known {
		return line
	}
	for _, line := range n.byPlace[surroundings(event.Task)] {
		renamed := line
		renamed.Item = event.Item
		if event.Is(renamed) {
			return line.Item
		}
	}
	return ""
}

// renames numbers anew each other line whose id is taken, or would bring it a like line's claim or finish.
func (n *naming) renames() map[string]string {
	renames := map[string]string{}
	for _, line := range n.lines {
		id := n.given[line.Item]
		if id == "" {
			id = n.freeID(line)
			n.taken[id] = true
		}
		if id != line.Item {
			renames[line.Item] = id
		}
	}
	return renames
}

func (n *naming) freeID(line ledger.Task) string {
	stem := n.bySubject[line.Subject][0].Item
	id := line.Item
	for number := 2; ; number++ {
		_, isWritten := n.written.Item(id)
		staysWithOtherLine := isWritten && id != line.Item && n.given[id] == ""
		isAnothers := n.taken[id] || staysWithOtherLine
		if !isAnothers && !n.used[usedID{id, line.Subject}] {
			return id
		}
		id = fmt.Sprintf("%s-%d", stem, number)
	}
}
