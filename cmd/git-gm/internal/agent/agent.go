// Package agent runs the gates inside a coding agent: at its start, around its tools and at its stop.
// It knows no client's protocol, and its own failure never stands in an agent's way.
package agent

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"
	"time"

	"gitgm/cmd/git-gm/internal/agent/authors"
	"gitgm/cmd/git-gm/internal/agent/client"
	"gitgm/cmd/git-gm/internal/agent/session"
	"gitgm/cmd/git-gm/internal/journal"
	"gitgm/gates"
	"gitgm/gates/ledger"
	"gitgm/gitops"
)

const (
	maxEvent = 64 << 20
	// timeout is less than a client's, so that a hook that is stuck still logs why.
	timeout = 50 * time.Second
)

// Call is one run of a client's hook.
type Call struct {
	Client *client.Client
	In     io.Reader
	Out    io.Writer
	// Misuse is a fault in the command line, to be logged like any other.
	Misuse error
}

// hook is the handling of one event.
type hook struct {
	Call
	ctx   context.Context
	event *client.Event
	place gitops.Location
	// away is set when the agent's shell is not in place's repository.
	away    bool
	journal journal.Journal
	session *session.Session
	authors *authors.Tracker
	usage   gates.Usage
	// These are for the agent's entry in the journal.
	lane, item string
	ended      bool

	projects map[string]*gates.Project
	// failures are those that left the reply sound.
	failures []error
}

// Serve answers one event. Its error is for the record: the agent has been let through.
func Serve(ctx context.Context, call Call) error {
	started := time.Now()
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	h := &hook{Call: call, ctx: ctx, event: &client.Event{}, projects: map[string]*gates.Project{}}
	reply, err := h.answer()
	if err != nil {
		reply = client.Reply{}
	}
	errAnswer := call.Client.Answer(call.Out, h.event, reply)
	err = errors.Join(append(h.failures, call.Misuse, err, errAnswer)...)
	for _, project := range h.projects {
		project.Close()
	}
	if h.place.Root != "" {
		name := call.Client.Name + " " + string(cmp.Or(h.event.Kind, "unknown"))
		h.journal.Logger("hooks").Debug("answered", "hook", name, "tool", h.event.Tool.Name, "agent", session.KeyOf(call.Client.Name, h.event), "refusal", reply.Refusal)
		h.journal.CountRun(journal.Run{Hook: name, Took: time.Since(started), Refused: reply.Refusal != "", Failure: err})
	}
	return err
}

func (h *hook) answer() (reply client.Reply, err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("a fault in git gm: %v", fault)
			if h.place.Root != "" {
				h.journal.Logger("hooks").Warn("panic", "stack", string(debug.Stack()))
			}
		}
	}()
	input, errRead := io.ReadAll(io.LimitReader(h.In, maxEvent))
	h.event, err = h.Client.Parse(input)
	place, inRepository := h.locate()
	if !inRepository {
		return reply, err
	}
	h.place = place
	h.journal = journal.At(place.StateDir())
	err = cmp.Or(errRead, err)
	if err != nil || h.event.Kind == client.Unused {
		return reply, err
	}
	h.session = session.Open(h.journal, h.Client.Name, h.event)
	h.authors = authors.NewTracker(h.ctx, h.event, place, h.session)
	h.noteFailure(h.authors.LinkSubagents(h.Client.Name))
	reply, err = h.dispatch()
	if err == nil {
		reply = h.withFailedTests(reply)
	}
	// A refusal that cannot be counted could go on for ever, so it fails with the record.
	errRecord := h.journal.SeeAgent(h.session.Key, h.describe)
	return reply, cmp.Or(err, errRecord)
}

// locate finds the agent's worktree. One that has stepped out of its project, as into a submodule, still answers there.
func (h *hook) locate() (gitops.Location, bool) {
	place, inRepository := gitops.Locate(h.event.Dir)
	if h.event.Project == "" || h.event.Project == h.event.Dir {
		return place, inRepository
	}
	home, ok := gitops.Locate(h.event.Project)
	if ok && home.CommonDir != place.CommonDir && journal.At(home.StateDir()).Agent(journal.AgentKey(h.Client.Name, h.event.Session, "")).Key != "" {
		home.Path = ""
		h.away = true
		return home, true
	}
	return place, inRepository
}

// noteFailure logs an error, if there is one, that does not change the reply.
func (h *hook) noteFailure(err error) { h.failures = append(h.failures, err) }

func (h *hook) dispatch() (client.Reply, error) {
	switch h.event.Kind {
	case client.Start:
		return h.start()
	case client.BeforeTool:
		return h.beforeTool()
	case client.AfterTool:
		return h.afterTool()
	case client.HandIn:
		return h.handIn()
	case client.Stop:
		return h.stop()
	case client.CutOff:
		h.ended = h.session.Parent != ""
		h.rescue(ledger.StopCutOff)
		return client.Reply{}, nil
	case client.Removing:
		return h.beforeRemoval(), nil
	case client.Compacting:
		return client.Reply{}, h.session.Update(func(s *session.State) { s.NeedsBrief = true })
	}
	return h.end()
}

func (h *hook) describe(agent *journal.Agent) {
	e := h.event
	agent.Client = h.Client.Name
	agent.Session = e.Session
	agent.Subagent = e.Subagent
	agent.Kind = cmp.Or(e.AgentKind, agent.Kind)
	agent.Worktree = h.place.Root
	agent.Tokens = cmp.Or(h.usage.Tokens, agent.Tokens)
	agent.Ended = h.ended
	if h.lane != "" {
		agent.Lane = h.lane
		agent.Item = h.item
	}
	if e.Kind == client.AfterTool {
		agent.LastTool = e.Tool.Name
		agent.LastOutput = e.Tool.Output
	}
}

// open returns a worktree's project and lane. Other worktrees may be as last seen.
func (h *hook) open(root string) (*gates.Project, *gitops.Lane, error) {
	if project, opened := h.projects[root]; opened {
		lane, err := project.CurrentLane()
		return project, lane, err
	}
	return h.load(gates.Options{Dir: root, Focus: []string{}})
}

// load opens a worktree afresh.
func (h *hook) load(opts gates.Options) (*gates.Project, *gitops.Lane, error) {
	root := opts.Dir
	// Next steps spell their paths for the folder that the agent will run them in.
	if root == h.place.Root && h.place.Path != "" && !strings.HasPrefix(h.place.Path+"/", ".git/") {
		if info, err := os.Stat(filepath.Join(root, h.place.Path)); err == nil && info.IsDir() {
			opts.Dir = filepath.Join(root, h.place.Path)
		}
	}
	project, err := gates.Open(h.ctx, opts)
	if err != nil {
		return nil, nil, err
	}
	if earlier, opened := h.projects[root]; opened {
		earlier.Close()
	}
	h.projects[root] = project
	lane, err := project.CurrentLane()
	if err == nil && root == h.place.Root {
		h.lane = lane.Name
		claims, _ := project.Claims().Of(lane) // they only label the agent in the journal
		if len(claims) > 0 {
			h.item = claims[0].Item
		}
	}
	return project, lane, err
}
