package ledger

import (
	"slices"
	"time"

	"gitgm/gates/secret"
	"gitgm/gitops"
	"gitgm/gitops/notes"
	"gitgm/gitops/remotes"
	"gitgm/gitops/store"
)

const (
	// refetchAfter is how long a fetch serves while the base stands still.
	refetchAfter = 15 * time.Minute
	// retryAfter is how long a remote that was slow to fail is left alone.
	retryAfter = 5 * time.Minute
	// slowFailure is the least that a failure must cost to be remembered.
	slowFailure = time.Second
)

// Fetch asks for a remote's events. It publishes nothing.
type Fetch struct {
	Peer remotes.Peer
	// ItemsOnly takes just the claims and finishes, from a remote that is not the user's own.
	// What this ledger takes in, its next sync passes on.
	ItemsOnly bool
	// Base says where the base stands. Once that has moved, the remote may know of more.
	Base string
	// Deciding is set by a command that is about to claim or finish. It asks again any remote that has a ledger.
	Deciding bool
}

// lastFetch is what came of the last fetch from a remote. Its loss costs one fetch.
type lastFetch struct {
	Time    time.Time
	Base    string
	Failure string
}

// fetchFailure is a failure that is told again, in place of another slow try.
type fetchFailure string

func (f fetchFailure) Error() string { return string(f) }

func (l *Ledger) lastFetchEntry(remote string) store.CacheEntry {
	config := l.repo.Config()
	return l.repo.Store.Cache("ledger-fetch", remote, config.Get("remote."+remote+".url"))
}

// NoteFetched records that this ledger has all that a remote had just now.
func (l *Ledger) NoteFetched(remote, base string) {
	l.lastFetchEntry(remote).Store(lastFetch{Time: time.Now(), Base: base})
}

// ReceiveIfDue is Receive, unless the last one still serves.
func (l *Ledger) ReceiveIfDue(fetch Fetch) (received int, err error) {
	entry := l.lastFetchEntry(fetch.Peer.Remote)
	var last lastFetch
	if entry.Load(&last) && l.stillServes(last, fetch) {
		if last.Failure != "" {
			return 0, fetchFailure(last.Failure)
		}
		return 0, nil
	}
	started := time.Now()
	received, err = l.Receive(fetch)
	if err != nil && time.Since(started) >= slowFailure {
		entry.Store(lastFetch{Time: time.Now(), Base: fetch.Base, Failure: secret.Redact(err.Error())})
	}
	return received, err
}

func (l *Ledger) stillServes(last lastFetch, fetch Fetch) bool {
	age := time.Since(last.Time).Abs()
	if last.Base != fetch.Base {
		return false
	}
	if last.Failure != "" {
		return age < retryAfter
	}
	theirs, err := notes.Open(l.repo, notesName).Published(fetch.Peer.Remote)
	hadNoLedger := err == nil && theirs == ""
	return age < refetchAfter && (hadNoLedger || !fetch.Deciding)
}

// Receive adds a remote's events to this ledger, and returns how many were new.
func (l *Ledger) Receive(fetch Fetch) (received int, err error) {
	unlock, err := l.repo.Store.LockWithin("sync", 2*remotes.UnaskedTimeout)
	if err != nil {
		return 0, err
	}
	defer unlock()
	theirs, err := notes.Open(l.repo, notesName).Fetch(fetch.Peer)
	switch {
	case err != nil || theirs == "":
	case fetch.ItemsOnly:
		received, err = l.copyItemEvents(theirs)
	default:
		var moved Exchange
		_, moved, err = l.merge(theirs)
		received = moved.Received
	}
	if err == nil {
		l.NoteFetched(fetch.Peer.Remote, fetch.Base)
	}
	return received, err
}

// copyItemEvents appends those events of another ledger that decide an item's state, and that this one lacks.
func (l *Ledger) copyItemEvents(theirs gitops.OID) (copied int, err error) {
	ref := notes.Open(l.repo, notesName)
	head, err := ref.Append(func(ours gitops.OID) ([][]byte, error) {
		l.moveTo(ours)
		known, err := l.rows(query{kind: byItem})
		if err != nil {
			return nil, err
		}
		offered, _, err := ref.Added("", theirs)
		if err != nil {
			return nil, err
		}
		has := idsOf(parseLines(known))
		lines := slices.DeleteFunc(parseLines(offered), func(line Line) bool { return has[line.ID] || itemOf(line) == "" })
		texts := make([][]byte, len(lines))
		for i, line := range lines {
			texts[i] = line.JSON
		}
		copied = len(texts)
		return texts, nil
	})
	if err == nil {
		l.moveTo(head)
	}
	return copied, err
}
