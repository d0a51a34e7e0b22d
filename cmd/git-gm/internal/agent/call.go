package agent

import (
	"path"
	"slices"
	"strings"
	"time"
)

// maxCommand bounds the text that is kept of a command while it runs.
const maxCommand = 16 << 10

// toolCall is a shell command or a checkpoint that has begun and not ended.
type toolCall struct {
	Since time.Time `json:"since"`
	// In lists the worktrees that it starts in or names.
	In       []string `json:"in"`
	Command  string   `json:"command"`
	MayWrite bool     `json:"may_write"`
	// Checkpoints is set when it is known to run a checkpoint, whose arguments are CheckpointArgs.
	Checkpoints    bool     `json:"checkpoints"`
	CheckpointArgs []string `json:"checkpoint_args"`
}

func (h *hook) newCall() toolCall {
	tool := h.event.Tool
	return toolCall{
		Since: time.Now(), In: h.commandWorktrees(), MayWrite: tool.MayWrite,
		Command:     tool.Command[:min(len(tool.Command), maxCommand)],
		Checkpoints: tool.Checkpoints, CheckpointArgs: tool.CheckpointArgs,
	}
}

func (c toolCall) runsIn(root string) bool { return slices.Contains(c.In, root) }

func (c toolCall) writesIn(root string) bool { return c.MayWrite && c.runsIn(root) }

// ranAt reports whether the call had begun by the time at which a file changed.
func (c toolCall) ranAt(changed time.Time) bool {
	return c.MayWrite && !changed.Before(c.Since.Add(-clockSlack))
}

// names reports whether the command's text holds a file's name as a word.
func (c toolCall) names(file string) bool {
	isBreak := func(letter rune) bool { return strings.ContainsRune(" \t\n/<>|&;()'\"=", letter) }
	words := func(text string) string { return " " + strings.Join(strings.FieldsFunc(text, isBreak), " ") + " " }
	return strings.Contains(words(c.Command), words(path.Base(file)))
}
