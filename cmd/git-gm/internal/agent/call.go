package agent

import (
	"path"
	"slices"
	"time"
)

const (
	// maxCommand bounds the text that is kept of a command while it runs.
	maxCommand = 16 << 10
	// longestCommand is how long a command is taken to have run if no event tells of its end.
	longestCommand = 10 * time.Minute
)

// toolCall is a shell command, or a tool that saves work, that has begun and not ended.
type toolCall struct {
	Since time.Time `json:"since"`
	// Places holds, by root, the worktrees that it may change.
	Places map[string]place `json:"places"`
	// Command is its text, and that of its scripts.
	Command string `json:"command"`
	// Checkpoints is set when it is known to run a checkpoint, whose arguments are CheckpointArgs.
	Checkpoints    bool     `json:"checkpoints"`
	CheckpointArgs []string `json:"checkpoint_args"`
}

func (h *hook) newCall(r reach) toolCall {
	text := h.event.Tool.Name + "\n" + r.text
	return toolCall{
		Since: time.Now(), Places: r.places, Command: text[:min(len(text), maxCommand)],
		Checkpoints: h.event.Tool.Checkpoints, CheckpointArgs: h.event.Tool.CheckpointArgs,
	}
}

func (c toolCall) isRecent() bool { return time.Since(c.Since) < longestCommand }

// runsIn reports whether the call starts in a worktree or names it.
func (c toolCall) runsIn(root string) bool {
	at, reached := c.Places[root]
	return reached && !at.Guessed
}

// mayHaveWritten reports whether the call reaches a file, and had begun when that changed.
func (c toolCall) mayHaveWritten(root, file string) bool {
	return c.runsIn(root) && c.Places[root].covers(file) && !changedAt(root, file).Before(c.Since.Add(-clockSlack))
}

func (c toolCall) names(file string) bool { return mentions(c.Command, path.Base(file)) }

// Words of the commands that make commits and stashes.
var (
	committingWords = []string{"commit", "git_commit", "merge", "rebase", "pull", "cherry-pick", "revert", "am"}
	stashingWords   = []string{"stash", "--autostash"}
)

func (c toolCall) commits() bool { return c.Checkpoints || c.holdsAny(committingWords) }

func (c toolCall) stashes() bool { return c.holdsAny(stashingWords) }

func (c toolCall) holdsAny(words []string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return mentions(c.Command, word) })
}
