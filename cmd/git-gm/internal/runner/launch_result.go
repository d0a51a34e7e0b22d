package runner

import (
	"fmt"
	"strings"
	"time"

	"gitgm/cmd/git-gm/internal/process"
	"gitgm/cmd/git-gm/internal/runner/reply"
)

// commandResult is what came of a command.
type commandResult struct {
	process.Exit
	// Reply is an agent's report. Its Kind is Silent if the agent failed.
	reply.Reply
	attemptID string
	// log is the file with its output, and tail the end of that.
	log, tail string
	// checkoutChanged lists the files of the user's checkout that changed while an agent was at work.
	checkoutChanged []string
	// failure says how it went wrong, if it did, as in "timed out after 1h".
	failure string
}

// howItFailed returns "" if it did not. A report counts only if the agent then ended well, or said that it could not go on.
func (r commandResult) howItFailed(cmd command, timeout time.Duration, errStart error) string {
	switch {
	case errStart != nil:
		return "could not be started"
	case r.Kind == reply.Blocked && !r.Stopped && !r.TimedOut:
		return ""
	case r.Failure(timeout) != "":
		return r.Failure(timeout)
	case !cmd.isAgent():
		return ""
	case r.Unknown != "":
		return fmt.Sprintf("ended with no report: %q is not one of its headings", firstLine(r.Unknown))
	case r.Kind == reply.Silent:
		return "ended with no report"
	}
	return ""
}

// summary is how it ended, in a few words.
func (r commandResult) summary(cmd command) string {
	switch {
	case r.failure != "":
		return r.failure
	case cmd.isAgent():
		return string(r.Kind)
	}
	return "passed"
}

// neverStarted reports whether the shell could not find or execute an agent's command.
func (r commandResult) neverStarted() bool {
	const (
		notExecutable = 126
		notFound      = 127
	)
	return (r.Code == notExecutable || r.Code == notFound) && r.Text == ""
}

// lastLine is what a failed command most likely said of the cause, after a colon. It is "" if it said nothing of that.
func (r commandResult) lastLine() string {
	text := strings.TrimSpace(r.tail)
	if text == "" || r.Unknown != "" && r.Code == 0 {
		return ""
	}
	return ": " + firstLine(text[strings.LastIndexAny(text, "\r\n")+1:])
}
