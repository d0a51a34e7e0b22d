package client

import (
	"cmp"
	"strings"
)

// timeout is the seconds that a client is asked to wait. A stop may have to ask a remote.
const timeout = 60

// Ending closes a hook's line, so that a git-gm that is missing, too old or crashing refuses nothing: Copilot takes any
// other exit code for a refusal. Git gm's own refusals are JSON on stdout. It reads alike in sh, fish and every PowerShell.
// cmd.exe hands its words to git-gm, which needs the first space for that.
const Ending = " ; exit 0"

// earlierEnding is what init wrote before. Windows PowerShell 5.1 cannot parse it.
const earlierEnding = " || exit 1"

// hookForm is how a client's settings spell a hook.
type hookForm struct {
	// grouped hooks stand in a list of their own under each event, and typed ones say that they are commands.
	grouped, typed bool
	// oneCommand is set when the client adds a here-document to the line, which only its last command would get.
	oneCommand bool
	// milliseconds is set when timeouts are not in seconds.
	milliseconds bool
	// timeouts has the seconds for the events at which the client allows less than timeout.
	timeouts map[string]int
}

func (c *Client) call() string { return "git-gm hook " + c.Name }

// Line is the shell command that init puts in the client's settings.
func (c *Client) Line() string {
	line := c.call() + Ending
	if c.form.oneCommand {
		// Git runs an alias with sh on every system. Outside a repository it sets no GIT_DIR for it.
		return "git -C / -c 'alias.gm-hook=!" + line + "' gm-hook"
	}
	return line
}

// IsInitsLine reports whether this or an earlier release's init wrote a line, and not a person.
func (c *Client) IsInitsLine(line string) bool {
	return line == c.Line() || line == c.call()+earlierEnding
}

// Mark is in every line that runs the client's hook, whoever wrote it.
func (c *Client) Mark() string { return strings.TrimPrefix(c.call(), "git-") }

// Timeout is how long the client is asked to wait at an event, in its own unit.
func (c *Client) Timeout(event string) int {
	seconds := cmp.Or(c.form.timeouts[event], timeout)
	if c.form.milliseconds {
		return seconds * 1000
	}
	return seconds
}

type handler struct {
	Type    string `json:"type,omitempty"`
	Command string `json:"command"`
	Timeout int    `json:"timeout"`
}

// Entry is what the settings list under an event. It has no matcher, so it gets every tool: any of them can be one look too many.
func (c *Client) Entry(event string) any {
	hook := handler{Command: c.Line(), Timeout: c.Timeout(event)}
	if c.form.typed {
		hook.Type = "command"
	}
	if !c.form.grouped {
		return hook
	}
	return struct {
		Hooks []handler `json:"hooks"`
	}{[]handler{hook}}
}
