package gitops

import (
	"errors"
	"regexp"
	"strings"
	"sync"
	"time"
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
	failed, ok := errors.AsType[*CommandError](err)
	return ok && failed.Stderr != "" && raceComplaint().MatchString(failed.Stderr)
}

// run returns what git printed, even when it failed. After a lost race it tries again, for about a second.
func (r *Repo) run(c command) ([]byte, error) {
	const longestPause = 512 * time.Millisecond
	for pause := lockPoll; ; pause *= 2 {
		out, err := r.runOnce(c)
		if !lostRace(err) || pause > longestPause {
			return out, err
		}
		if c.again != nil {
			c.args = c.again
		}
		time.Sleep(pause)
	}
}

// write runs a verb that holds one of git's locks for an instant, and waits its turn where git would not.
func (r *Repo) write(args ...string) error { return r.writeInTurn(command{args: args}) }

func (r *Repo) writeInTurn(c command) error {
	c.finishes = true
	for tries := 1; ; tries++ {
		_, err := r.run(c)
		var failed *CommandError
		if !errors.As(err, &failed) || !lockComplaint.MatchString(failed.Stderr) || isAbandoned(failed.lock) || tries == maxSwaps {
			return err
		}
		time.Sleep(10 * lockPoll)
	}
}

// deleteBranch deletes a local branch and its settings, which the next branch of that name would inherit.
func (r *Repo) deleteBranch(branch string) error {
	var warnings string
	err := r.writeInTurn(command{warnings: &warnings, args: []string{"branch", "--quiet", "-D", "--", branch}})
	// Git only warns, and keeps the settings, while another git writes the config.
	for tries := 1; err == nil && strings.Contains(warnings, "could not lock config file") && tries < maxSwaps; tries++ {
		time.Sleep(10 * lockPoll)
		_, _ = r.run(command{finishes: true, warnings: &warnings, args: []string{"config", "--local", "--remove-section", "branch." + branch}})
	}
	return err
}
