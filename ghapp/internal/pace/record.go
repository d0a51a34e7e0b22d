package pace

import (
	"maps"
	"slices"
	"time"
)

const (
	// gap lies between one write's answer and the next write. It also keeps them under GitHub's 80 a minute.
	gap = time.Second
	// writeLease is how long a write may be under way before its server is taken for dead.
	writeLease = 35 * time.Second
	// placeLease is how long a repository keeps its place in line without asking again.
	placeLease = 20 * time.Second
	// yieldFor is how long a repository stands back for one with a graver write.
	yieldFor = 3 * time.Second
)

// Rank says how much it matters that a write is made soon. The higher goes first.
type Rank int

// The ranks.
const (
	Detail  Rank = iota // other words or more annotations, under the same conclusion
	Unasked             // a passing check on a pull request that has not changed, as after an install
	Awaited             // a check that someone waits for
	Queued              // a check that a merge queue waits for
	Failing             // a failure that is not shown yet
	Stale               // a failure where a pass is shown
)

// hourly is how many writes an hour may hold before a rank has to wait. GitHub allows 500, and the last are kept for the gravest.
var hourly = [...]int{Detail: 400, Unasked: 400, Awaited: 470, Queued: 490, Failing: 490, Stale: 500}

// record is how an installation stands with GitHub.
type record struct {
	// Writes has the Unix time by which each of the last hour's writes was over, oldest first.
	Writes []int64
	// Next is the earliest time for another write.
	Next time.Time
	// Writer is the repository whose write is under way, or 0. Lease is when that is taken for over.
	Writer int64
	Lease  time.Time
	// Waiting has the repositories with something to write.
	Waiting map[int64]waiter
	// PausedUntil ends the pause that GitHub asked for, and Refusals counts such pauses in a row.
	PausedUntil time.Time
	Refusals    int
}

type waiter struct {
	Rank  Rank
	Until time.Time
}

// turn is the answer to a repository that asks to write.
type turn struct {
	granted bool
	// next is when to ask again.
	next time.Time
	// yields is set when another repository has a graver write, and inFlight when one awaits GitHub's answer.
	yields, inFlight bool
}

func (r *record) ask(now time.Time, repository int64, rank Rank) turn {
	r.forget(now)
	// A repository has one worker, so a write of its own that is still under way was killed.
	if r.Writer == repository || r.Writer != 0 && now.After(r.Lease) {
		r.endWrite(now, Unknown)
	}
	// The place is renewed only now and then, so that asking again seldom changes the record.
	if place := r.Waiting[repository]; place.Rank != rank || place.Until.Sub(now) < placeLease/2 {
		r.Waiting[repository] = waiter{rank, now.Add(placeLease)}
	}
	next := latest(r.Next, r.PausedUntil, r.roomFor(rank))
	switch {
	case r.hasGraver(rank):
		return turn{next: latest(next, now.Add(yieldFor)), yields: true}
	case now.Before(next):
		return turn{next: next}
	case r.Writer != 0:
		return turn{next: now.Add(gap), inFlight: true}
	}
	r.Writer = repository
	r.Lease = now.Add(writeLease)
	return turn{granted: true}
}

func (r *record) forget(now time.Time) {
	r.Writes = slices.DeleteFunc(r.Writes, func(at int64) bool { return now.Sub(time.Unix(at, 0)) >= time.Hour })
	maps.DeleteFunc(r.Waiting, func(_ int64, w waiter) bool { return now.After(w.Until) })
}

// roomFor returns when the last hour will hold few enough writes for one of this rank.
func (r *record) roomFor(rank Rank) time.Time {
	excess := len(r.Writes) - hourly[rank]
	if excess < 0 {
		return time.Time{}
	}
	return time.Unix(r.Writes[excess], 0).Add(time.Hour)
}

func (r *record) hasGraver(rank Rank) bool {
	return slices.ContainsFunc(slices.Collect(maps.Values(r.Waiting)), func(w waiter) bool { return w.Rank > rank })
}

func (r *record) endWrite(now time.Time, result Result) {
	r.Writer = 0
	r.Next = now.Add(gap)
	if result != Refused {
		r.Writes = append(r.Writes, now.Unix()+1)
	}
	if result == Taken {
		r.Refusals = 0
	}
}

func (r *record) backOff(now time.Time, asked time.Duration) {
	if now.Sub(r.PausedUntil) > time.Hour {
		r.Refusals = 0
	}
	wait := max(asked, gap)
	// Requests that were under way together meet one limit, and count once.
	if !now.Before(r.PausedUntil) {
		for range r.Refusals {
			wait = max(wait, min(2*wait, time.Hour))
		}
		r.Refusals++
	}
	r.PausedUntil = latest(r.PausedUntil, now.Add(wait))
}

func latest(times ...time.Time) time.Time { return slices.MaxFunc(times, time.Time.Compare) }
