package reach

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"time"

	"gitgm/cmd/git-gm/internal/agent/client"
	"gitgm/gitops"
)

const (
	// maxCommand bounds the text that is kept of a command while it runs.
	maxCommand = 16 << 10
	// LongestCommand is how long a command is taken to have run if no event tells of its end.
	LongestCommand = 10 * time.Minute
)

// Call is a shell command, or a tool that saves work, that has begun and not ended.
type Call struct {
	Since time.Time `json:"since"`
	// Places holds, by root, the worktrees that it may change.
	Places map[string]Place `json:"places"`
	// Command is its text, and that of its scripts.
	Command string `json:"command"`
	// Checkpoints is set when it is known to run a checkpoint, whose arguments are CheckpointArgs.
	Checkpoints    bool     `json:"checkpoints"`
	CheckpointArgs []string `json:"checkpoint_args"`
}

// NewCall reads an event's command. Known lists the worktrees that there were before it, once it has run.
func NewCall(event *client.Event, from gitops.Location, worktrees []gitops.Worktree, known []string) Call {
	r := readCommand(event, from, worktrees, known)
	text := event.Tool.Name + "\n" + r.text
	return Call{
		Since: time.Now(), Places: r.places, Command: text[:min(len(text), maxCommand)],
		Checkpoints: event.Tool.Checkpoints, CheckpointArgs: event.Tool.CheckpointArgs,
	}
}

// IsRecent reports whether the call may still be running.
func (c Call) IsRecent() bool { return time.Since(c.Since) < LongestCommand }

// RunsIn reports whether the call starts in a worktree or names it.
func (c Call) RunsIn(root string) bool {
	at, reached := c.Places[root]
	return reached && !at.Guessed
}

// RunsInAllOf is RunsIn for a call that names no mere part of the worktree.
func (c Call) RunsInAllOf(root string) bool { return c.RunsIn(root) && c.Places[root].IsWhole() }

// MayHaveWritten reports whether the call reaches a file, and had begun when that changed.
func (c Call) MayHaveWritten(root, file string) bool {
	return c.RunsIn(root) && c.Places[root].Covers(file) && !ChangedAt(root, file).Before(c.Since.Add(-ClockSlack))
}

// Names reports whether the command holds a file's name.
func (c Call) Names(file string) bool { return Mentions(c.Command, path.Base(file)) }

// Words of the commands that make commits and stashes.
var (
	committingWords = []string{"commit", "git_commit", "merge", "rebase", "pull", "cherry-pick", "revert", "am"}
	stashingWords   = []string{"stash", "--autostash"}
)

// Commits reports whether the call may make commits.
func (c Call) Commits() bool { return c.Checkpoints || c.mentionsAny(committingWords) }

// Stashes reports whether the call may make a stash.
func (c Call) Stashes() bool { return c.mentionsAny(stashingWords) }

func (c Call) mentionsAny(words []string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return Mentions(c.Command, word) })
}

// ChangedAt is when a file was written. For one that is gone, its folder's time is the latest at which it went.
func ChangedAt(root, path string) time.Time {
	for name := filepath.Join(root, path); len(name) >= len(root); name = filepath.Dir(name) {
		if info, err := os.Lstat(name); err == nil {
			return info.ModTime()
		}
	}
	return time.Time{}
}

// ClockSlack allows for file times that are coarser than the clock.
const ClockSlack = 20 * time.Millisecond
