package ledger

import (
	"crypto/rand"
	"fmt"
	"strings"
	"time"

	"gitgm/gitops"
	"gitgm/gitops/notes"
)

// Append records events of a lane, all or none. The lane is given an ID if it
// has none; nil stands for no lane. Likely secrets and absolute paths are taken out of every string,
// and a command line stays in this clone.
func (l *Ledger) Append(lane *gitops.Lane, bodies ...Body) ([]Event, error) {
	return l.AppendIf(lane, func() ([]Body, error) { return bodies, nil })
}

// AppendIf records what decide returns. While decide runs, reads of the ledger
// are up to date and no other writer gets in, so it should be quick and must not append. It may run again.
func (l *Ledger) AppendIf(lane *gitops.Lane, decide func() ([]Body, error)) ([]Event, error) {
	var events []Event
	var refusal error
	var before gitops.OID
	var texts [][]byte
	started := time.Now()
	log := l.repo.Store.Logger("ledger")
	head, err := notes.Open(l.repo, notesName).Append(func(head gitops.OID) ([][]byte, error) {
		l.moveTo(head)
		before = head
		texts = nil
		bodies, err := decide()
		events = nil
		refusal = err
		if err != nil || len(bodies) == 0 {
			return nil, err
		}
		from, err := l.origin(lane)
		if err != nil {
			return nil, err
		}
		events, texts, err = l.encodeAll(from, l.allStored(bodies)...)
		return texts, err
	})
	if refusal != nil {
		return nil, refusal
	}
	if err != nil {
		log.Error("cannot be written", "cause", err)
		return nil, fmt.Errorf("cannot write the ledger: %w", err)
	}
	for _, event := range events {
		log.Debug("appended", "type", event.Type, "lane", event.Lane, "id", event.ID, "took", time.Since(started))
	}
	if len(texts) > 0 {
		keepUp(l.repo, before, head, texts)
	}
	l.moveTo(head)
	return events, nil
}

// origin is the part of an event that says which lane it is of.
func (l *Ledger) origin(lane *gitops.Lane) (Event, error) {
	if lane == nil {
		return Event{}, nil
	}
	err := l.Identify(lane)
	return Event{Lane: lane.Name, LaneID: lane.ID, Mark: firstMark(lane)}, err
}

func (l *Ledger) encodeAll(from Event, bodies ...Body) (events []Event, texts [][]byte, err error) {
	now := time.Now().UTC()
	for i, body := range bodies {
		event := from
		event.Version = version
		event.ID = strings.ToLower(rand.Text()[:20])
		event.Type = body.EventType()
		event.Time = now.Add(time.Duration(i))
		if waiver, ok := body.(Waiver); ok && waiver.Base {
			event.LaneID = baseID
			event.Mark = ""
		}
		text, err := l.encodePublished(event, body)
		if err != nil {
			return nil, nil, err
		}
		events = append(events, event)
		texts = append(texts, text)
	}
	return events, texts, nil
}
