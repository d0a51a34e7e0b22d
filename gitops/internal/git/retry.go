package git

import (
	"errors"
	"regexp"
	"strings"
	"sync"
	"time"
)

const (
	// firstPause is the first wait before git is tried again after a lost race.
	firstPause = 4 * time.Millisecond
	// LockPause is the wait between two tries for one of git's locks.
	LockPause = 40 * time.Millisecond
	// MaxTries bounds the attempts at a write that other writers keep getting ahead of.
	MaxTries = 50
)

// raceComplaint is what git says when another git changes its folder under it. Git takes no lock for any of these.
var raceComplaint = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(strings.Join([]string{
		// A gc removes an empty folder of objects just as git writes into it.
		`unable to create temporary file: No such file or directory`,
		// A worktree is added or removed while git reads the list of them, or adds to it.
		`(?:failed to read|Invalid path|could not create [a-z ]+ of) .*\bworktrees[/']`,
		// A fetch meets a worktree so new that its HEAD is a placeholder.
		`bad object worktrees/`,
	}, "|"))
})

func lostRace(err error) bool {
	failed, ok := errors.AsType[*Error](err)
	return ok && failed.Stderr != "" && raceComplaint().MatchString(failed.Stderr)
}

// Run returns what git printed, even when it failed. After a lost race it tries again, for about a second.
func (r *Runner) Run(c Command) ([]byte, error) {
	const longestPause = 512 * time.Millisecond
	for pause := firstPause; ; pause *= 2 {
		out, err := r.runOnce(c)
		if !lostRace(err) || pause > longestPause {
			return out, err
		}
		if c.Again != nil {
			c.Args = c.Again
		}
		time.Sleep(pause)
	}
}

// Write runs a verb that holds one of git's locks for an instant, and waits its turn where git would not.
func (r *Runner) Write(c Command) error {
	c.Finishes = true
	for tries := 1; ; tries++ {
		_, err := r.Run(c)
		if !metLiveLock(err) || tries == MaxTries {
			return err
		}
		time.Sleep(LockPause)
	}
}

// metLiveLock reports whether git failed on a lock that another git is about to let go of.
func metLiveLock(err error) bool {
	failed, ok := errors.AsType[*Error](err)
	return ok && lockComplaint.MatchString(failed.Stderr) && !isAbandoned(failed.lock)
}
