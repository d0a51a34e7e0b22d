// Package memory keeps what a project has learnt, in the ledger.
//
// Accept puts a text in an inbox on disk and returns. Flush classifies what
// waits there, drops repeats and writes the ledger. Reads see both.
package memory

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"gitgm/gates/ledger"
	"gitgm/gates/secret"
	"gitgm/gates/step"
	"gitgm/gitops"
	"gitgm/gitops/textfile"
)

// maxSize is the length of the longest memory, in bytes.
const maxSize = 8 << 10

// Memory is one thing that was remembered.
type Memory struct {
	// ID is the same, in every clone, for texts that say the same.
	ID   string    `json:"id"`
	Text string    `json:"text"`
	Kind string    `json:"kind"`
	Time time.Time `json:"time"`

	// events are the ids of those that hold it. It has none while it is in the inbox.
	events []string
}

// Store is a repository's memory.
type Store struct {
	inbox  inbox
	repo   *gitops.Repo
	ledger *ledger.Ledger
}

// Open returns the memory of a repository with this ledger.
func Open(repo *gitops.Repo, l *ledger.Ledger) *Store {
	return &Store{inbox: inboxOf(repo), repo: repo, ledger: l}
}

// Accept makes a text durable without waiting for the ledger. Kind may be empty.
func (s *Store) Accept(text, kind string) (Memory, error) {
	text = string(textfile.UTF8([]byte(text)))
	text = strings.ToValidUTF8(text, string(utf8.RuneError))
	text = strings.TrimSpace(strings.ReplaceAll(text, "\r\n", "\n"))
	switch {
	case text == "":
		return Memory{}, errors.New("there is nothing to remember")
	case len(text) > maxSize:
		return Memory{}, fmt.Errorf("a memory holds at most %d bytes, and this has %d: put it in a file, and remember where", maxSize, len(text))
	case kind != "" && !slices.Contains(Kinds(), kind):
		return Memory{}, fmt.Errorf("unknown kind %q: the kinds are %s", kind, strings.Join(Kinds(), ", "))
	}
	if what, found := secret.Find(text); found {
		return Memory{}, fmt.Errorf("this looks like a secret (%s), and memories are shared: remember where it is kept instead", what)
	}
	n := note{Version: noteVersion, Text: s.ledger.Scrubbed(text), Kind: kind, Time: time.Now().UTC()}
	return n.memory(), s.inbox.put(n)
}

// Flush writes the inbox to the ledger. Any number may run at once, and one that dies loses nothing.
func (s *Store) Flush() error {
	if waiting, err := s.inbox.list(); len(waiting) == 0 {
		// Another process may just have emptied it.
		return errors.Join(err, s.ledger.Refresh())
	}
	// Without the lock, a slow flush could bring back what has since been forgotten.
	unlock, err := s.repo.Store.Lock("memory")
	if err != nil {
		return err
	}
	defer unlock()
	notes, err := s.inbox.list()
	if err != nil {
		return err
	}
	written, err := s.ledger.AppendIf(nil, func() (bodies []ledger.Body, err error) {
		recorded, err := s.recorded()
		for _, m := range withNotes(recorded, notes)[len(recorded):] {
			bodies = append(bodies, ledger.Memory{Key: m.ID, Text: m.Text, Kind: m.Kind})
		}
		return bodies, err
	})
	if err != nil {
		// Nobody reads what a flush in the background prints.
		s.repo.Store.Logger("memory").Error("cannot be written, and waits", "waiting", len(notes), "cause", err)
		return err
	}
	s.repo.Store.Logger("memory").Debug("flushed", "written", len(written), "repeats", len(notes)-len(written))
	return s.inbox.remove(notes)
}

// Waiting counts the memories that are not in the ledger yet.
func (s *Store) Waiting() (int, error) {
	notes, err := s.inbox.list()
	return len(notes), err
}

// All returns every memory, oldest first.
func (s *Store) All() ([]Memory, error) {
	// A note leaves the inbox after it reaches the ledger, so read in that order, and from the ledger as it is now.
	notes, errNotes := s.inbox.list()
	errRefresh := s.ledger.Refresh()
	recorded, errRecorded := s.recorded()
	return withNotes(recorded, notes), errors.Join(errNotes, errRefresh, errRecorded)
}

func (s *Store) recorded() ([]Memory, error) {
	written, errWritten := ledger.All[ledger.Memory](s.ledger)
	retractions, errRetractions := ledger.All[ledger.Forget](s.ledger)
	ended := map[string]bool{}
	for _, retraction := range retractions {
		for _, id := range retraction.Body.Ends {
			ended[id] = true
		}
	}
	var memories []Memory
	position := map[string]int{}
	for _, entry := range written {
		if ended[entry.ID] {
			continue
		}
		i, seen := position[entry.Body.Key]
		if !seen {
			i = len(memories)
			position[entry.Body.Key] = len(memories)
			memories = append(memories, Memory{ID: entry.Body.Key, Text: entry.Body.Text, Kind: entry.Body.Kind, Time: entry.Time})
		}
		memories[i].events = append(memories[i].events, entry.ID)
	}
	return memories, errors.Join(errWritten, errRetractions)
}

// withNotes appends the notes that say something new.
func withNotes(memories []Memory, notes []note) []Memory {
	for _, n := range notes {
		if m := n.memory(); !slices.ContainsFunc(memories, func(old Memory) bool { return old.ID == m.ID }) {
			memories = append(memories, m)
		}
	}
	return memories
}

// Forget retracts the memory with this id or text, or the only one that holds all of these words.
func (s *Store) Forget(which string) (Memory, error) {
	if err := s.Flush(); err != nil {
		return Memory{}, err
	}
	var gone Memory
	_, err := s.ledger.AppendIf(nil, func() ([]ledger.Body, error) {
		memories, err := s.recorded()
		if err == nil {
			gone, err = pick(memories, which)
		}
		return []ledger.Body{ledger.Forget{Key: gone.ID, Ends: gone.events}}, err
	})
	return gone, err
}

func pick(memories []Memory, which string) (Memory, error) {
	key := keyOf(which)
	if i := slices.IndexFunc(memories, func(m Memory) bool { return m.ID == which || m.ID == key || slices.Contains(m.events, which) }); i >= 0 {
		return memories[i], nil
	}
	holders := slices.DeleteFunc(memories, func(m Memory) bool { return !holdsAll(m.Text, which) })
	switch len(holders) {
	case 0:
		return Memory{}, fmt.Errorf("no memory has the id or the words %q: %s lists them", which, step.GM("recall"))
	case 1:
		return holders[0], nil
	}
	choice := fmt.Sprintf("%d memories have those words: name one by its id", len(holders))
	for _, m := range holders[:min(len(holders), 10)] {
		choice += "\n  " + m.ID + "  " + strings.Join(strings.Fields(m.Text), " ")
	}
	return Memory{}, errors.New(choice)
}
