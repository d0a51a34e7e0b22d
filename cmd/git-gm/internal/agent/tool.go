package agent

import (
	"time"

	"gitgm/cmd/git-gm/internal/agent/client"
	"gitgm/cmd/git-gm/internal/agent/reach"
	"gitgm/cmd/git-gm/internal/agent/session"
)

func (h *hook) beforeTool() (client.Reply, error) {
	tool := h.event.Tool
	reply, err := h.judgeTool()
	if err == nil && reply.Refusal != "" {
		return reply, nil
	}
	// A failure lets the tool run, so what it removes is saved all the same.
	if !tool.Removal.IsZero() {
		saved := h.beforeRemoval()
		reply.Context += saved.Context
		reply.Notice += saved.Notice
	}
	if err != nil {
		return client.Reply{}, err
	}
	if reply.Context != "" && h.Client.LateContext {
		err = h.session.Update(func(s *session.State) { s.Undelivered += reply.Context })
		reply = client.Reply{Notice: reply.Context}
	}
	if err == nil && tool.MayWrite {
		err = h.authors.BeginCall()
	}
	return reply, err
}

func (h *hook) judgeTool() (client.Reply, error) {
	tool := h.event.Tool
	due, err := h.measure()
	if err == nil {
		err = h.session.Arrive(h.place.Root)
	}
	if err != nil {
		return client.Reply{}, err
	}
	looks := tool.Class == client.Looks || tool.Class == client.Runs
	mayRefuse := h.session.Tries < maxTries || h.session.ReadOnly()
	if due && looks && mayRefuse {
		findings, err := h.overBudget()
		if refusal := h.say("git gm refused this: you have reached your budget.", refusing(findings)); refusal != "" || err != nil {
			return client.Reply{Refusal: refusal}, err
		}
	}
	return h.beforeEdits()
}

func (h *hook) afterTool() (client.Reply, error) {
	due, err := h.measure()
	if err == nil {
		err = h.session.Arrive(h.place.Root)
	}
	if err != nil {
		return client.Reply{}, err
	}
	was := h.session.State
	if was.Undelivered != "" || was.NeedsBrief || h.event.Tool.MayWrite {
		err = h.session.Update(func(s *session.State) {
			was.Undelivered = s.Undelivered
			s.Undelivered = ""
			if s.NeedsBrief {
				s.NeedsBrief = false
				s.Told = nil
			}
			if h.event.Tool.MayWrite {
				s.Running = reach.Call{}
			}
			if h.event.Tool.Checkpoints {
				s.CheckpointEnded = time.Now()
			}
			if h.event.Tool.Checkpoints && due {
				s.Tries++
			}
		})
	}
	context := was.Undelivered
	for _, step := range []struct {
		wanted bool
		run    func() (string, error)
	}{
		{was.NeedsBrief, h.brief},
		{len(h.event.Tool.Edits) > 0, h.afterEdits},
		{h.event.Tool.MayWrite, func() (string, error) { return h.afterCommand(was.Running) }},
		{due, h.budgetNews},
	} {
		if step.wanted && err == nil {
			var text string
			text, err = step.run()
			context += text
		}
	}
	return client.Reply{Context: context}, err
}

// afterEdits records the edits as made. It starts no git.
func (h *hook) afterEdits() (string, error) {
	for _, batch := range h.batches() {
		if err := h.authors.AfterEdits(batch.root, batch.edits); err != nil {
			return "", err
		}
	}
	return "", nil
}
