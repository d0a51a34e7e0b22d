// Package pace keeps an installation's requests within GitHub's limits.
//
// All that it knows of an installation is one record in a Store, so workers,
// repositories and servers that share the store share the allowance.
package pace

import (
	"context"
	"encoding/json"
	"time"
)

const (
	// patience is the longest that a write waits for its turn. Past that its worker has better things to do.
	patience = 5 * time.Second
	// poll is how often a write looks whether another's answer has come.
	poll = 50 * time.Millisecond
	// writeTimeout ends a write before the others take its server for dead.
	writeTimeout = writeLease - 5*time.Second
)

// Hold is the error of a request that has to wait.
type Hold struct {
	Until time.Time
	// Wait is how far off Until was when the request was held.
	Wait time.Duration
}

func (h *Hold) Error() string {
	return "GitHub's rate limit holds until " + h.Until.UTC().Format(time.RFC3339)
}

// Pacer is one repository's share in its installation's allowance. One goroutine at a time may write through it.
type Pacer struct {
	Store                    Store
	Clock                    Clock
	Installation, Repository int64
}

func (p Pacer) holdUntil(until time.Time) *Hold {
	return &Hold{Until: until, Wait: max(until.Sub(p.Clock.Now()), 0)}
}

// Paused returns a Hold while GitHub wants no request of any kind.
func (p Pacer) Paused(ctx context.Context) error {
	r, _, err := p.load(ctx)
	if err == nil && p.Clock.Now().Before(r.PausedUntil) {
		return p.holdUntil(r.PausedUntil)
	}
	return err
}

// PauseUntil stops all requests until GitHub renews their quota.
func (p Pacer) PauseUntil(ctx context.Context, reset time.Time) error {
	return p.change(ctx, func(r *record, now time.Time) { r.PausedUntil = latest(r.PausedUntil, reset, now.Add(gap)) })
}

// BackOff stops all requests for the time that GitHub asks, doubled for each refusal since the last write that it took.
func (p Pacer) BackOff(ctx context.Context, asked time.Duration) error {
	return p.change(ctx, func(r *record, now time.Time) { r.backOff(now, asked) })
}

// Result is what became of a write.
type Result int

// The results. Only a refusal is known to have created nothing.
const (
	Taken Result = iota
	Refused
	Unknown
)

// Write calls send once it is this repository's turn, or returns a Hold if that is not soon.
func (p Pacer) Write(ctx context.Context, rank Rank, send func(context.Context) Result) error {
	if err := p.takeTurn(ctx, rank); err != nil {
		return err
	}
	sending, cancel := context.WithTimeout(ctx, writeTimeout)
	defer cancel()
	result := send(sending)
	// Even a server that is stopping hands the turn on.
	ending, cancel := context.WithTimeout(context.WithoutCancel(ctx), patience)
	defer cancel()
	return p.change(ending, func(r *record, now time.Time) { r.endWrite(now, result) })
}

func (p Pacer) takeTurn(ctx context.Context, rank Rank) error {
	deadline := p.Clock.Now().Add(patience)
	for {
		var t turn
		err := p.change(ctx, func(r *record, now time.Time) { t = r.ask(now, p.Repository, rank) })
		switch {
		case err != nil || t.granted:
			return err
		case t.yields || t.next.After(deadline):
			return p.holdUntil(t.next)
		case t.inFlight:
			// What is awaited is an answer, and no time on the clock.
			err = System.SleepUntil(ctx, time.Now().Add(poll))
		default:
			err = p.Clock.SleepUntil(ctx, t.next)
		}
		if err != nil {
			return err
		}
	}
}

// Leave says that the repository has no more to write, so that milder writes need not wait for it.
func (p Pacer) Leave(ctx context.Context) error {
	return p.change(ctx, func(r *record, _ time.Time) { delete(r.Waiting, p.Repository) })
}

func (p Pacer) load(ctx context.Context) (r record, stored []byte, err error) {
	stored, err = p.Store.LoadPace(ctx, p.Installation)
	if json.Unmarshal(stored, &r) != nil {
		r = record{} // there is none yet
	}
	if r.Waiting == nil {
		r.Waiting = map[int64]waiter{}
	}
	return r, stored, err
}

// change edits the record, and starts over if another was faster.
func (p Pacer) change(ctx context.Context, edit func(r *record, now time.Time)) error {
	for {
		r, stored, err := p.load(ctx)
		if err != nil {
			return err
		}
		edit(&r, p.Clock.Now())
		edited, err := json.Marshal(r)
		if err != nil || string(edited) == string(stored) {
			return err
		}
		swapped, err := p.Store.SwapPace(ctx, p.Installation, stored, edited)
		if swapped || err != nil {
			return err
		}
	}
}
