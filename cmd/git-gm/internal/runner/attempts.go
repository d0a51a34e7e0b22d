package runner

import (
	"crypto/rand"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"gitgm/cmd/git-gm/internal/journal"
	"gitgm/cmd/git-gm/internal/process"
)

const (
	attemptsRecord = "run/attempts"
	// maxAttempts bounds the logs that are kept; the oldest go first.
	maxAttempts = 200
	running     = "running"
)

// Attempt is one command that a run started: an agent, or a setup or verify command.
type Attempt struct {
	ID   string `json:"id"`
	Item string `json:"item"`
	// Role is an agent's, or "setup" or "verify".
	Role     string    `json:"role"`
	Lane     string    `json:"lane"`
	Worktree string    `json:"worktree"`
	Started  time.Time `json:"started"`
	Ended    time.Time `json:"ended,omitzero"`
	// Outcome is "running", "killed" if its run was, or how it ended, in a few words.
	Outcome string `json:"outcome"`
	// Log is the file with its output, and Brief the one with its input, if it had any.
	Log   string `json:"log"`
	Brief string `json:"brief"`
}

// Attempts returns those that are kept in a repository's state folder, the newest first.
func Attempts(stateDir string) []Attempt {
	attempts := journal.Load[[]Attempt](journal.At(stateDir), attemptsRecord)
	for i, attempt := range attempts {
		if attempt.Ended.IsZero() {
			attempts[i].Outcome = "killed"
			if process.Alive(attempt.lease(stateDir)) {
				attempts[i].Outcome = running
			}
		}
	}
	slices.Reverse(attempts)
	return attempts
}

// Running reports whether the attempt's command is still at work.
func (a Attempt) Running() bool { return a.Outcome == running }

// Tail returns up to size bytes from the end of the attempt's output.
func (a Attempt) Tail(size int) string {
	tail := process.Tail{Size: size}
	if file, err := os.Open(a.Log); err == nil {
		defer file.Close()
		// A shorter file refuses the seek, and is read whole.
		_, _ = file.Seek(int64(-size), io.SeekEnd)
		_, _ = io.Copy(&tail, file)
	}
	return tail.String()
}

func (a Attempt) lease(stateDir string) string {
	return filepath.Join(stateDir, folderOf(a.Item), a.ID+leaseSuffix)
}

const leaseSuffix = ".alive"

func (r *run) beginAttempt(c call) (Attempt, error) {
	now := time.Now().UTC()
	id := now.Format("20060102-150405-") + strings.ToLower(rand.Text()[:6])
	logs := filepath.Join(r.state, "run", "logs")
	attempt := Attempt{ID: id, Item: c.item, Role: c.role, Lane: c.lane.Name, Worktree: c.lane.Worktree.Path, Started: now, Log: filepath.Join(logs, id+".log")}
	for _, folder := range []string{logs, filepath.Dir(attempt.lease(r.state))} {
		if err := os.MkdirAll(folder, 0o777); err != nil {
			return attempt, err
		}
	}
	if c.input != "" {
		attempt.Brief = filepath.Join(logs, id+".brief.md")
		if err := os.WriteFile(attempt.Brief, []byte(c.input), 0o600); err != nil {
			return attempt, err
		}
	}
	// Without the record the work can still go on.
	_ = journal.Update(r.journal, attemptsRecord, func(attempts *[]Attempt) {
		for len(*attempts) >= maxAttempts {
			old := (*attempts)[0]
			_ = os.Remove(old.Log)
			_ = os.Remove(old.Brief)
			*attempts = (*attempts)[1:]
		}
		*attempts = append(*attempts, attempt)
	})
	return attempt, nil
}

func (r *run) endAttempt(id, outcome string) {
	r.updateAttempt(id, func(a *Attempt) {
		a.Ended = time.Now().UTC()
		a.Outcome = outcome
	})
}

// overruleAttempt adds why an agent's report of completion did not stand.
func (r *run) overruleAttempt(id, why string) {
	r.updateAttempt(id, func(a *Attempt) { a.Outcome = "reported complete, but " + why })
}

func (r *run) updateAttempt(id string, change func(*Attempt)) {
	_ = journal.Update(r.journal, attemptsRecord, func(attempts *[]Attempt) {
		if i := slices.IndexFunc(*attempts, func(a Attempt) bool { return a.ID == id }); i >= 0 {
			change(&(*attempts)[i])
		}
	})
}

// awaitSurvivors returns once nothing that a killed run started for an item is left.
func (r *run) awaitSurvivors(id string) error {
	folder := filepath.Join(r.state, folderOf(id))
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		if lease := filepath.Join(folder, entry.Name()); strings.HasSuffix(lease, leaseSuffix) && !process.Await(r.stop, lease) {
			if r.stopped() {
				return errInterrupted
			}
			return &halt{result: Waiting, reason: fmt.Sprintf("a process of an earlier run may still work in its worktree: "+
				"end the one that holds %s open, or delete that file", lease)}
		}
	}
	return nil
}
