package agent

import (
	"gitgm/cmd/git-gm/internal/agent/client"
	"gitgm/cmd/git-gm/internal/sorted"
	"gitgm/gates"
	"gitgm/gates/tested"
	"gitgm/gitops"
)

const brokenRule = "overlap/broken"

// withFailedTests adds to a reply, once, what the last try or land found against the agent's lanes.
// While the record is as the agent last had it, that costs one look at a file's date.
func (h *hook) withFailedTests(reply client.Reply) client.Reply {
	stamp := tested.Stamp(h.place.StateDir())
	if stamp == "" || reply.Refusal != "" || !h.mayHear() {
		return reply
	}
	for _, root := range sorted.Union(h.session.Worktrees, []string{h.place.Root}) {
		findings, err := h.failedTests(root, stamp)
		h.noteFailure(err)
		text := h.say("git gm: the test has failed on this lane's work.", h.fromHere(root, findings))
		if h.event.Kind == client.Stop {
			reply.Notice += text
		} else {
			reply.Context += text
		}
	}
	return reply
}

// mayHear reports whether the client shows what is said at this event.
func (h *hook) mayHear() bool {
	switch h.event.Kind {
	case client.Start, client.AfterTool, client.Stop:
		return true
	case client.BeforeTool:
		return len(h.event.Tool.Edits) > 0 && !h.Client.LateContext
	}
	return false
}

// failedTests returns the failures in a worktree that are news.
func (h *hook) failedTests(root, stamp string) ([]gates.Finding, error) {
	// What is said at a stop reaches the person, so the agent has still to hear it.
	listener := "agent"
	if h.event.Kind == client.Stop {
		listener = "person"
	}
	isNews, err := h.session.IsNews(brokenRule, listener, root, stamp)
	if !isNews || err != nil {
		return nil, err
	}
	if _, isWorktree := gitops.Locate(root); !isWorktree {
		return nil, nil // it has been removed since the agent worked there
	}
	project, lane, err := h.load(gates.Options{Dir: root})
	if err != nil {
		return nil, err
	}
	standing, outdated, err := project.FailedTests(lane)
	if err != nil {
		return nil, err
	}
	switch h.event.Kind {
	case client.Stop:
		return h.session.NotTold(standing), nil
	case client.Start:
		// A failure that was outdated before the agent began is never news to it.
		if _, err := h.session.Tell(outdated); err != nil {
			return nil, err
		}
		return h.session.Tell(standing)
	}
	// An agent goes on editing while the test runs, so a lane has often changed by the time that it fails.
	return h.session.Tell(append(standing, outdated...))
}
