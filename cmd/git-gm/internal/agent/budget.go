package agent

import (
	"cmp"
	"strings"
	"time"

	"gitgm/cmd/git-gm/internal/agent/client"
	"gitgm/cmd/git-gm/internal/agent/session"
	"gitgm/gates"
)

const (
	usualWindow = 200_000
	longWindow  = 1_000_000
	// maxTries is how many checkpoints may fail, as in a sandbox, before the agent may look again without one.
	maxTries = 2
)

// knownWindows are for the models whose client does not tell the window. The first word that a name holds counts.
var knownWindows = []struct {
	word   string
	tokens int
}{
	{"[1m]", longWindow},
	{"opus-4-7", longWindow}, {"opus-4-8", longWindow},
	{"opus-5", longWindow}, {"sonnet-5", longWindow}, {"haiku-5", longWindow}, {"fable-5", longWindow},
	{"gemini", 1 << 20},
}

// toldWindow is the window that the client has given for the agent's model: to it, in its transcript, or to its parent.
func (h *hook) toldWindow(now session.State) int {
	if window := cmp.Or(now.Window, now.Usage.Window); window > 0 || now.Parent == "" {
		return window
	}
	parent := session.Load(h.journal, now.Parent)
	// A transcript names a model without its [1m], so like is compared with like.
	own, theirs := now.Model, parent.Model
	if own == "" {
		own, theirs = now.Usage.Model, parent.Usage.Model
	}
	if own == "" || own != theirs {
		return 0
	}
	return parent.Window
}

// windowOf lets the settings lower a window that the client has told, and not raise it: the client cuts off or compacts at its own.
func windowOf(model string, usage client.Usage, told int, settings *gates.Config) int {
	set := settings.WindowOf(model, usage.Model)
	if set > 0 && told > 0 {
		return min(set, told)
	}
	if window := cmp.Or(set, told); window > 0 {
		return window
	}
	for _, known := range knownWindows {
		if strings.Contains(strings.ToLower(model+" "+usage.Model), known.word) {
			return known.tokens
		}
	}
	if usage.Tokens > usualWindow {
		return longWindow
	}
	return usualWindow
}

// measure reads the agent's usage, and reports whether it is past its budget and has not answered for it. It starts no git.
func (h *hook) measure() (due bool, err error) {
	was := h.session.State
	definition := was.Definition
	if definition == nil {
		definition = new(h.Client.Definition(h.place.Root, h.event))
	}
	usage := h.Client.Usage(h.event, was.Usage, definition.MaxTurns)
	now := was
	now.NoteModel(h.event)
	now.Usage = usage
	if usage.Tokens > 0 {
		settings, err := gates.ReadConfig(h.place.Root)
		if err != nil {
			return false, err
		}
		window := windowOf(now.Model, usage, h.toldWindow(now), settings)
		h.usage = gates.Usage{Window: window, Tokens: usage.Tokens, MaxTurns: definition.MaxTurns, Turns: usage.Turns}
	}
	past := h.usage.Budget().Due
	changed := was.Definition == nil || usage != was.Usage || now.Model != was.Model || now.Window != was.Window
	crossedBudget := past == was.DueSince.IsZero()
	if changed || crossedBudget {
		err = h.session.Update(func(s *session.State) {
			// Not every client says when it has compacted.
			s.NeedsBrief = s.NeedsBrief || usage.Tokens < s.Usage.Tokens*2/3
			s.Definition = definition
			s.NoteModel(h.event)
			s.Usage = usage
			if !past {
				s.DueSince = time.Time{}
				s.Saved = false
				s.Tries = 0
			} else if s.DueSince.IsZero() {
				s.DueSince = time.Now()
			}
		})
	}
	return past && !h.session.Saved, err
}

// dueSince is the time from which a checkpoint counts as the agent's. One that another agent in the worktree made does not.
func (h *hook) dueSince() time.Time {
	since := h.session.DueSince
	own := h.session.CheckpointBegan
	if since.IsZero() || h.session.Saved {
		return since
	}
	for _, other := range h.journal.Agents() {
		theirs := session.Load(h.journal, other.Key).CheckpointEnded
		beforeOwn := own.Before(h.session.DueSince) || theirs.Before(own)
		isNeighbour := other.Key != h.session.Key && other.Worktree == h.place.Root
		if isNeighbour && theirs.After(since) && beforeOwn {
			since = theirs
		}
	}
	return since
}

// facts is what the gates need to know of the agent.
func (h *hook) facts(project *gates.Project) gates.Agent {
	agent := gates.Agent{
		Since: h.dueSince(), ReadOnly: h.session.ReadOnly(), NoShell: h.session.Defined().NoShell, HandsOver: h.handsOver(project), Report: h.event.LastMessage,
	}
	// In plan mode it may not make a checkpoint, and a person is there to see the context fill.
	if !h.session.Saved && (!h.event.Planning || agent.ReadOnly) {
		agent.Usage = h.usage
	}
	return agent
}

// overBudget asks the gate about an agent that is past its budget.
func (h *hook) overBudget() ([]gates.Finding, error) {
	project, lane, err := h.open(h.place.Root)
	if err != nil {
		return nil, err
	}
	owns, err := h.authors.Ownership(project, lane)
	if err != nil {
		return nil, err
	}
	result, err := project.Check(gates.CheckOptions{Gates: []string{"budget"}, Agent: h.facts(project), Owns: owns})
	if err != nil {
		return nil, err
	}
	if len(result.Findings) == 0 && !h.event.Planning {
		err = h.session.Update(func(s *session.State) { s.Saved = true })
	}
	return h.fromHere(h.place.Root, result.Findings), err
}

// budgetNews tells the agent once, each time that it reaches its budget.
func (h *hook) budgetNews() (string, error) {
	news, err := h.session.IsNews("budget", h.session.DueSince.UTC().Format(time.RFC3339Nano))
	if !news || err != nil {
		return "", err
	}
	findings, err := h.overBudget()
	return h.say("git gm: you have reached your budget.", findings), err
}
