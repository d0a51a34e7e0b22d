package ghapptest

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"strconv"
	"sync"
	"time"
)

// Clock is the stand-in's time. It runs with the machine's, and jumps ahead in place of each sleep.
type Clock struct {
	mu    sync.Mutex
	ahead time.Duration
	// stopped, when set, takes the place of the machine's time.
	stopped time.Time
}

// Now returns the time.
func (c *Clock) Now() time.Time { return c.reach(time.Time{}) }

// SleepUntil returns at once.
func (c *Clock) SleepUntil(ctx context.Context, t time.Time) error {
	c.reach(t)
	return ctx.Err()
}

// Stop leaves only sleeps to move the clock, for a test in which nothing waits by the machine's.
func (c *Clock) Stop() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.stopped = time.Now().Round(0)
}

// Pass lets time pass.
func (c *Clock) Pass(d time.Duration) { c.reach(c.Now().Add(d)) }

// reach moves the clock on to a time, unless that has passed, and returns what it then shows.
func (c *Clock) reach(t time.Time) time.Time {
	c.mu.Lock()
	defer c.mu.Unlock()
	now := cmp.Or(c.stopped, time.Now().Round(0))
	c.ahead = max(c.ahead, t.Sub(now))
	return now.Add(c.ahead)
}

const clockRoute = "/stand-in/clock"

func (c *Clock) serve(w http.ResponseWriter, r *http.Request) {
	until, _ := strconv.ParseInt(r.FormValue("until"), 10, 64) // 0 has passed
	fmt.Fprintln(w, c.reach(time.Unix(0, until)).UnixNano())
}

// RemoteClock is a stand-in's Clock for another process. Its value is the stand-in's URL.
type RemoteClock string

// Now returns the time. It panics if the stand-in is gone.
func (c RemoteClock) Now() time.Time { return c.reach(0) }

// SleepUntil returns at once.
func (c RemoteClock) SleepUntil(ctx context.Context, t time.Time) error {
	c.reach(t.UnixNano())
	return ctx.Err()
}

func (c RemoteClock) reach(until int64) time.Time {
	response, err := http.Get(fmt.Sprintf("%s%s?until=%d", c, clockRoute, until))
	if err != nil {
		panic(err)
	}
	defer response.Body.Close()
	var now int64
	if _, err := fmt.Fscanln(response.Body, &now); err != nil {
		panic(err)
	}
	return time.Unix(0, now)
}
