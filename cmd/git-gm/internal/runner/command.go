package runner

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"gitgm/cmd/git-gm/internal/process"
	"gitgm/cmd/git-gm/internal/runner/brief"
	"gitgm/cmd/git-gm/internal/runner/reply"
	"gitgm/gates/saving"
	"gitgm/gitops"
	"gitgm/gitops/uncommitted"
	"gitgm/prd"
)

// shownOutput is how much of the end of a command's output the next agent is shown.
const shownOutput = 4 << 10

// call is a shell command to run in a lane's worktree. The plan's text reaches it only as its input.
type call struct {
	item, role, line string
	lane             *gitops.Lane
	// dir, when set, is a copy of the worktree to run in.
	dir string
	// input is an agent's brief. A setup or verify command has none, and gives no report.
	input string
	// env is its whole environment. When nil it is this program's.
	env []string
	// doing says what goes on meanwhile.
	doing string
}

// turn is what came of a call.
type turn struct {
	process.Exit
	reply.Reply
	// attempt is the id of its record.
	attempt, log, tail string
	// inCheckout lists the files of the user's checkout that changed while an agent was at work.
	inCheckout []string
	// failure says how it went wrong, if it did.
	failure string
}

func (r *run) agentCall(id string, lane *gitops.Lane, b brief.Brief, number int) call {
	c := call{
		item: id, role: string(b.Role), line: r.commands[b.Role], lane: lane, input: r.templates.Render(b),
		env: append(gitops.Environ(), fmt.Sprint("GM_ATTEMPT=", number)), doing: string(b.Role) + " at work",
	}
	if number > 1 {
		c.doing += fmt.Sprint(", attempt ", number)
	}
	return c
}

func (r *run) execute(c call) (t turn, err error) {
	if r.stopped() {
		return t, errInterrupted
	}
	attempt, err := r.beginAttempt(c)
	if err != nil {
		return t, err
	}
	log, err := process.CreateLog(attempt.Log)
	if err != nil {
		return t, err
	}
	if c.env == nil {
		c.env = gitops.Environ()
	}
	said := reply.Reader{Known: brief.Role(c.role).Headings()}
	changedInCheckout := func() []string { return nil }
	command := process.Command{
		Line: c.line, Dir: cmp.Or(c.dir, c.lane.Worktree.Path), Output: log, Timeout: r.Timeout, Lease: attempt.lease(r.state),
		Env: append(slices.Clip(c.env), "GM_ITEM="+c.item, "GM_ROLE="+c.role, "GM_CHECKOUT="+r.checkout),
	}
	if c.input != "" {
		changedInCheckout = r.watchCheckout()
		command.Stdout = &said
		command.Input, err = os.Open(attempt.Brief)
		defer command.Input.Close()
	}
	if err == nil {
		r.tell(Event{Item: c.item, Text: c.doing, Busy: true})
		t.Exit, err = process.Run(r.stop, command)
	}
	output := log.Close()
	t.Reply = said.Reply()
	t.log = attempt.Log
	t.tail = strings.ToValidUTF8(output[max(0, len(output)-shownOutput):], "")
	t.attempt = attempt.ID
	t.inCheckout = changedInCheckout()
	r.tellCheckoutChanged(c, t.inCheckout)
	r.endAttempt(attempt.ID, t.judge(r, c, err))
	return t, err
}

// runTool runs a setup or verify command. What that leaves in the worktree is not the item's work,
// unless the item names the file, or the file held uncommitted work before.
func (r *run) runTool(c call, item prd.Item) (turn, error) {
	before, err := r.uncommitted(c.lane.Worktree)
	if err != nil {
		return turn{}, err
	}
	t, err := r.execute(c)
	if err != nil {
		return t, err
	}
	after, err := r.uncommitted(c.lane.Worktree)
	if err != nil {
		return t, err
	}
	var left []string
	for path, ignored := range after {
		_, wasThere := before[path]
		// A folder that the item names also holds what tools write, and git ignores.
		isWork := slices.Contains(item.Files, path) || !ignored && item.Declares(path)
		if !wasThere && !isWork {
			left = append(left, path)
		}
	}
	return t, uncommitted.MarkByproducts(r.repo, c.lane.Worktree, left)
}

// uncommitted maps the paths that count as work, though no commit holds them, to whether git ignores them.
func (r *run) uncommitted(w gitops.Worktree) (map[string]bool, error) {
	pending, errStatus := uncommitted.Status(r.repo, w)
	loose, errLoose := saving.FilesOf(r.repo, w).Uncommitted()
	paths := map[string]bool{}
	for _, p := range pending {
		paths[p.Path] = false
	}
	for _, l := range loose {
		paths[l.Path] = l.IgnoredAs != ""
	}
	return paths, errors.Join(errStatus, errLoose)
}

// judge sets the turn's failure, and names its outcome. A report counts only if the agent then ended well, or said that it could not go on.
func (t *turn) judge(r *run, c call, err error) string {
	switch {
	case err != nil:
		t.failure = "could not be started"
	case t.Stopped:
		t.failure = "was interrupted"
	case t.TimedOut:
		t.failure = "timed out after " + r.Timeout.String()
	case t.Kind == reply.Blocked:
	case t.Code < 0:
		t.failure = "was ended by a signal"
	case t.Code > 0:
		t.failure = fmt.Sprint("exited with ", t.Code)
	case c.input == "":
		return "passed"
	case t.Unknown != "":
		t.failure = fmt.Sprintf("ended with no report: %q is not one of its headings", firstLine(t.Unknown))
	case t.Kind == reply.Silent:
		t.failure = "ended with no report"
	}
	if t.failure == "" {
		return string(t.Kind)
	}
	t.Kind = reply.Silent
	return t.failure
}

// neverStarted reports whether the shell could not find or execute an agent's command.
func (t turn) neverStarted() bool {
	const notExecutable, notFound = 126, 127
	return (t.Code == notExecutable || t.Code == notFound) && t.Text == ""
}

// misstart ends an item whose agent never started, and keeps further items from starting.
func (r *run) misstart(role brief.Role, t turn) error {
	r.misstarted.Store(true)
	return &halt{result: Failed, reason: fmt.Sprintf("the %s's command could not be started%s", role, t.lastLine()), log: t.log}
}

// lastLine is what a failed command most likely said of the cause.
func (t turn) lastLine() string {
	text := strings.TrimSpace(t.tail)
	if text == "" || t.Unknown != "" && t.Code == 0 {
		return ""
	}
	return ": " + firstLine(text[strings.LastIndexAny(text, "\r\n")+1:])
}

// firstLine shortens a text to what fits on a line of progress.
func firstLine(text string) string {
	const longest = 160
	line, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
	if letters := []rune(line); len(letters) > longest {
		return string(letters[:longest]) + "…"
	}
	return line
}
