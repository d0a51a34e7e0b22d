// Package attempts records the commands that runs start, with their briefs and their output, in the state folder.
package attempts

import (
	"crypto/rand"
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
	record = "run/attempts"
	// maxAttempts bounds the logs that are kept; the oldest go first.
	maxAttempts = 200
	running     = "running"
	leaseSuffix = ".alive"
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

// Running reports whether the attempt's command is still at work.
func (a Attempt) Running() bool { return a.Outcome == running }

// Tail returns up to size bytes from the end of the attempt's output.
func (a Attempt) Tail(size int) string {
	tail := process.Tail{Size: size}
	if file, err := os.Open(a.Log); err == nil {
		defer file.Close()
		_, _ = file.Seek(int64(-size), io.SeekEnd) // a shorter file refuses, and is read whole
		_, _ = io.Copy(&tail, file)                // what could be read is enough to show
	}
	return tail.String()
}

// History holds a repository's latest attempts.
type History struct{ stateDir string }

// In returns the history in a repository's state folder.
func In(stateDir string) History { return History{stateDir} }

// ItemFolder is where runs keep an item's files, from the state folder. An id may hold any character.
func ItemFolder(id string) string { return "run/items/" + journal.AgentKey(id) }

// List returns the attempts, the newest first.
func (h History) List() []Attempt {
	attempts := journal.Load[[]Attempt](journal.At(h.stateDir), record)
	for i, attempt := range attempts {
		if !attempt.Ended.IsZero() {
			continue
		}
		attempts[i].Outcome = "killed"
		if process.Alive(h.Lease(attempt)) {
			attempts[i].Outcome = running
		}
	}
	slices.Reverse(attempts)
	return attempts
}

// Begin records an attempt with its brief, which may be empty. It returns the attempt with its id, its time and its files.
func (h History) Begin(attempt Attempt, brief string) (Attempt, error) {
	logs := filepath.Join(h.stateDir, "run", "logs")
	attempt.Started = time.Now().UTC()
	attempt.ID = attempt.Started.Format("20060102-150405-") + strings.ToLower(rand.Text()[:6])
	attempt.Log = filepath.Join(logs, attempt.ID+".log")
	for _, folder := range []string{logs, filepath.Dir(h.Lease(attempt))} {
		if err := os.MkdirAll(folder, 0o777); err != nil {
			return attempt, err
		}
	}
	if brief != "" {
		attempt.Brief = filepath.Join(logs, attempt.ID+".brief.md")
		if err := os.WriteFile(attempt.Brief, []byte(brief), 0o600); err != nil {
			return attempt, err
		}
	}
	h.update(func(attempts *[]Attempt) {
		for len(*attempts) >= maxAttempts {
			oldest := (*attempts)[0]
			_ = os.Remove(oldest.Log)   // it may be gone
			_ = os.Remove(oldest.Brief) // it may have had none
			*attempts = (*attempts)[1:]
		}
		*attempts = append(*attempts, attempt)
	})
	return attempt, nil
}

// End records how an attempt ended.
func (h History) End(id, outcome string) {
	h.updateOne(id, func(a *Attempt) {
		a.Ended = time.Now().UTC()
		a.Outcome = outcome
	})
}

// Overrule records why an agent's report of completion did not stand.
func (h History) Overrule(id, why string) {
	h.updateOne(id, func(a *Attempt) { a.Outcome = "reported complete, but " + why })
}

func (h History) updateOne(id string, change func(*Attempt)) {
	h.update(func(attempts *[]Attempt) {
		if i := slices.IndexFunc(*attempts, func(a Attempt) bool { return a.ID == id }); i >= 0 {
			change(&(*attempts)[i])
		}
	})
}

func (h History) update(change func(*[]Attempt)) {
	_ = journal.Update(journal.At(h.stateDir), record, change) // the work can go on without the record
}

// Lease names the file that stays locked for as long as any of the attempt's processes lives.
func (h History) Lease(attempt Attempt) string {
	return filepath.Join(h.stateDir, ItemFolder(attempt.Item), attempt.ID+leaseSuffix)
}

// Leases lists those that an item's attempts have left.
func (h History) Leases(item string) []string {
	folder := filepath.Join(h.stateDir, ItemFolder(item))
	entries, _ := os.ReadDir(folder) // an item that never ran has no folder
	var leases []string
	for _, entry := range entries {
		if strings.HasSuffix(entry.Name(), leaseSuffix) {
			leases = append(leases, filepath.Join(folder, entry.Name()))
		}
	}
	return leases
}
