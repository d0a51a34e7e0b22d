package ledger

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"gitgm/gitops"
	"gitgm/gitops/notes"
	"gitgm/gitops/remotes"
)

const (
	// maxPushes bounds a sync's attempts. Each one that fails means that another clone's succeeded.
	maxPushes = 50
	// maxRefusals is how often a push may fail while the remote stands still.
	maxRefusals = 3
)

// Exchange is what a sync moved, or would move.
type Exchange struct {
	Sent     []Line
	Received int
}

// Sync makes this ledger and a remote's the union of both: it fetches, merges
// and pushes, again if another clone was faster. A claim that meets one which is
// already published loses, and the release that says so is published with it.
func (l *Ledger) Sync(peer remotes.Peer) (Exchange, error) {
	var exchange Exchange
	unlock, err := l.repo.Store.Lock("sync")
	if err != nil {
		return exchange, err
	}
	defer unlock()
	ref := notes.Open(l.repo, notesName)
	var last gitops.OID
	for pushes, refusals := 1, 0; ; pushes++ {
		theirs, err := ref.Fetch(peer)
		if err != nil {
			return exchange, err
		}
		head, moved, err := l.merge(theirs)
		exchange.Received += moved.Received
		if err != nil || head == theirs {
			return exchange, err
		}
		err = ref.Push(peer, head)
		if err == nil {
			exchange.Sent, err = l.asPublished(moved.Sent)
			return exchange, err
		}
		refusals++
		if theirs != last {
			last = theirs
			refusals = 1
		}
		if pushes == maxPushes || refusals == maxRefusals {
			return exchange, err
		}
		time.Sleep(rand.N(time.Duration(pushes) * 25 * time.Millisecond))
	}
}

func (l *Ledger) merge(theirs gitops.OID) (head gitops.OID, moved Exchange, err error) {
	head, err = notes.Open(l.repo, notesName).Merge(theirs, outgoing{l}, func(ours gitops.OID) ([][]byte, error) {
		l.moveTo(ours)
		sent, received, err := l.difference(ours, theirs)
		if err != nil {
			return nil, err
		}
		verdicts, err := l.judgeClaims(sent, received)
		moved = Exchange{Sent: append(sent, parseLines(verdicts)...), Received: len(received)}
		return verdicts, err
	})
	if err == nil {
		l.moveTo(head)
	}
	return head, moved, err
}

// difference returns the events that only ours has, and those that only theirs has.
func (l *Ledger) difference(ours, theirs gitops.OID) (sent, received []Line, err error) {
	if ours == theirs {
		return nil, nil, nil
	}
	ref := notes.Open(l.repo, notesName)
	outgoing, _, err := ref.Added(theirs, ours)
	if err != nil {
		return nil, nil, &UnreadableError{err}
	}
	incoming, _, err := ref.Added(ours, theirs)
	if err != nil {
		return nil, nil, fmt.Errorf("the remote's ledger cannot be read: %w", err)
	}
	// An event can stand in two different notes.
	sent = parseLines(outgoing)
	received = parseLines(incoming)
	inOurs := idsOf(sent)
	inTheirs := idsOf(received)
	return slices.DeleteFunc(sent, func(line Line) bool { return inTheirs[line.ID] }),
		slices.DeleteFunc(received, func(line Line) bool { return inOurs[line.ID] }), nil
}

func idsOf(lines []Line) map[string]bool {
	ids := make(map[string]bool, len(lines))
	for _, line := range lines {
		ids[line.ID] = true
	}
	return ids
}

// judgeClaims returns a release for each claim to be sent whose item another holds on the remote.
func (l *Ledger) judgeClaims(sent, received []Line) ([][]byte, error) {
	var items []string
	for _, line := range sent {
		if claim, ok := decode[Claim](line); ok {
			items = append(items, claim.Body.Item)
		}
	}
	if len(items) == 0 {
		return nil, nil
	}
	own, err := l.linesAbout(items)
	if err != nil {
		return nil, err
	}
	open, _ := whatStands(inOrder(append(own, received...)))
	provisional := idsOf(sent)
	var verdicts [][]byte
	for _, claim := range open {
		winner := slices.IndexFunc(open, func(h ItemEvent) bool { return !provisional[h.ID] && h.IsOf(claim.Task) })
		if provisional[claim.ID] && winner >= 0 {
			_, texts, err := l.encodeAll(claim.Event, claim.Release(Lost, open[winner].Lane))
			if err != nil {
				return nil, err
			}
			verdicts = append(verdicts, texts...)
		}
	}
	return verdicts, nil
}

// Preview returns what Sync would move, and changes no ref. With an error, it goes by the last sync.
func (l *Ledger) Preview(peer remotes.Peer) (Exchange, error) {
	ref := notes.Open(l.repo, notesName)
	ours, err := ref.Head()
	if err != nil {
		return Exchange{}, &UnreadableError{err}
	}
	theirs, offline := ref.Peek(peer)
	if offline != nil {
		theirs, _ = ref.Published(peer.Remote) // with no record of a sync, all counts as unsent
	}
	sent, received, err := l.difference(ours, theirs)
	if err != nil {
		return Exchange{}, err
	}
	sent, err = l.asPublished(sent)
	if err != nil {
		return Exchange{}, err
	}
	return Exchange{Sent: sent, Received: len(received)}, offline
}

// Unsynced counts the events that a remote did not have at the last sync. synced is false if there was none.
func (l *Ledger) Unsynced(remote string) (count int, synced bool, err error) {
	theirs, err := notes.Open(l.repo, notesName).Published(remote)
	if err != nil {
		return 0, false, err
	}
	x, err := l.open()
	switch {
	case err != nil || theirs == x.Head:
		return 0, theirs != "", err
	case theirs == "":
		return x.Events, false, nil
	}
	entry := l.repo.Store.Cache("ledger-unsynced", string(x.Head), string(theirs))
	if !entry.Load(&count) {
		sent, _, err := l.difference(x.Head, theirs)
		count = len(sent)
		if err != nil {
			return 0, true, err
		}
		entry.Store(count)
	}
	return count, true, nil
}

// Repair starts an unreadable ledger afresh from what can be saved of it, and reports whether it had to.
func (l *Ledger) Repair() (bool, error) {
	if _, err := l.Lines(); err == nil {
		return false, nil
	}
	ref := notes.Open(l.repo, notesName)
	if err := ref.Salvage(); err != nil {
		return false, err
	}
	head, err := ref.Head()
	l.moveTo(head)
	return true, err
}
