// Package ledger is the record of what happened: typed events in refs/notes/gm,
// and the state that follows from them.
//
// To add a type of event, declare a struct with an EventType method in a file of
// its own, and list its keys in schemas/event.schema.json. Write it with
// [Ledger.Append], and read it with [All], [Of] or [Latest].
package ledger

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"gitgm/gitops"
	"gitgm/gitops/notes"
)

const notesName = "gm"

// Ledger is a repository's events as they were first read, with those that it has appended since.
// It reads nothing until asked, and is safe for concurrent use.
type Ledger struct {
	*record
	// plan names the plan whose items have bare ids; see [Ledger.ForPlan].
	plan func() string
}

// record is what all views of one ledger share.
type record struct {
	repo *gitops.Repo

	mu    sync.Mutex
	head  func() (gitops.OID, error)
	index *index
	err   error
}

// Open returns the ledger of a repository. One with no notes has an empty ledger.
func Open(repo *gitops.Repo) *Ledger {
	shared := &record{repo: repo, head: notes.Open(repo, notesName).Seen}
	return &Ledger{record: shared, plan: func() string { return "" }}
}

// moveTo makes later reads see this commit of the notes.
func (l *Ledger) moveTo(head gitops.OID) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.head = func() (gitops.OID, error) { return head, nil }
	if l.index == nil || l.index.Head != head {
		l.index = nil
		l.err = nil
	}
}

// Refresh makes later reads see what other processes have appended.
func (l *Ledger) Refresh() error {
	head, err := notes.Open(l.repo, notesName).Head()
	if err == nil {
		l.moveTo(head)
	}
	return err
}

// UnreadableError is a ledger whose notes git cannot read.
type UnreadableError struct{ Cause error }

func (e *UnreadableError) Error() string {
	return fmt.Sprintf("the ledger in refs/notes/%s cannot be read: %v", notesName, e.Cause)
}
func (e *UnreadableError) Unwrap() error { return e.Cause }

func (l *Ledger) open() (*index, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.index == nil && l.err == nil {
		head, err := l.head()
		if err == nil {
			l.index, err = openIndex(l.repo, head)
		}
		if err != nil {
			l.index = nil
			l.err = &UnreadableError{err}
		}
	}
	return l.index, l.err
}

// Err says why the ledger cannot be read, or is nil.
func (l *Ledger) Err() error {
	_, err := l.open()
	return err
}

func (l *Ledger) rows(queries ...query) ([][]byte, error) {
	return l.read(func(x *index) ([][]byte, error) { return x.rows(queries...) })
}

// read asks the index, and asks a rebuilt one if the cache was damaged or deleted meanwhile.
func (l *Ledger) read(ask func(*index) ([][]byte, error)) ([][]byte, error) {
	x, err := l.open()
	if err != nil {
		return nil, err
	}
	rows, err := ask(x)
	if !errors.Is(err, errDamaged) {
		return rows, err
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.index == x || l.index == nil {
		l.repo.Store.Logger("ledger").Warn("its cache is damaged, and is rebuilt")
		if l.index, err = rebuildIndex(l.repo, x.Head); err != nil {
			l.err = &UnreadableError{err}
			return nil, l.err
		}
	}
	return ask(l.index)
}

// Lines returns every event of every type as the notes hold it, oldest first.
func (l *Ledger) Lines() ([]Line, error) {
	x, err := l.open()
	if err != nil || x.Head == "" {
		return nil, err
	}
	texts, _, err := notes.Open(l.repo, notesName).Added("", x.Head)
	if err != nil {
		return nil, &UnreadableError{err}
	}
	return parseLines(texts), nil
}

// All returns every event of one type, oldest first.
func All[T Body](l *Ledger) ([]Entry[T], error) { return entries[T](l, "") }

// Among returns the events of one type among some lines.
func Among[T Body](lines []Line) []Entry[T] {
	var found []Entry[T]
	for _, line := range lines {
		if entry, ok := decode[T](line); ok {
			found = append(found, entry)
		}
	}
	return found
}

// Of returns a lane's events of one type, oldest first.
func Of[T Body](l *Ledger, lane *gitops.Lane) ([]Entry[T], error) {
	id, err := l.LaneID(lane)
	if id == "" {
		return nil, err
	}
	return entries[T](l, id)
}

// Latest returns a lane's newest event of one type, and whether it has any.
func Latest[T Body](l *Ledger, lane *gitops.Lane) (Entry[T], bool, error) {
	id, err := l.LaneID(lane)
	if id == "" {
		return Entry[T]{}, false, err
	}
	rows, err := l.rows(queryFor[T](id))
	for _, row := range slices.Backward(rows) {
		if line, ok := parseLine(row); ok && line.LaneID == id {
			if entry, ok := decode[T](l.shownLine(line)); ok {
				return entry, true, nil
			}
		}
	}
	return Entry[T]{}, false, err
}

func queryFor[T Body](laneID string) query {
	var body T
	return query{body.EventType(), laneID}
}

func entries[T Body](l *Ledger, laneID string) ([]Entry[T], error) {
	rows, err := l.rows(queryFor[T](laneID))
	var found []Entry[T]
	for _, line := range parseLines(rows) {
		if entry, ok := decode[T](l.shownLine(line)); ok && (laneID == "" || line.LaneID == laneID) {
			found = append(found, entry)
		}
	}
	return found, err
}
