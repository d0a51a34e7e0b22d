package agent

import (
	"errors"
	"slices"
	"time"

	"gitgm/cmd/git-gm/internal/agent/client"
)

func (h *hook) beforeTool() (client.Reply, error) {
	tool := h.event.Tool
	due, err := h.measure()
	if err == nil {
		err = h.arrive()
	}
	if err != nil {
		return client.Reply{}, err
	}
	looks := tool.Class == client.Looks || tool.Class == client.Runs
	if due && looks && (h.session.Tries < maxTries || h.readOnly()) {
		findings, err := h.overBudget()
		if refusal := h.say("git gm refused this: you have reached your budget.", refusing(findings)); refusal != "" || err != nil {
			return client.Reply{Refusal: refusal}, err
		}
	}
	reply, err := h.beforeEdits()
	if err == nil && reply.Refusal == "" && reply.Context != "" && h.Client.LateContext {
		err = h.remember(func(s *session) { s.Unsaid += reply.Context })
		reply = client.Reply{Notice: reply.Context}
	}
	if err == nil && reply.Refusal == "" && tool.MayWrite {
		err = h.beginCall()
	}
	return reply, err
}

func (h *hook) afterTool() (client.Reply, error) {
	due, err := h.measure()
	if err == nil {
		err = h.arrive()
	}
	if err != nil {
		return client.Reply{}, err
	}
	was := h.session
	if was.Unsaid != "" || was.Forgetful || h.event.Tool.MayWrite {
		err = h.remember(func(s *session) {
			was.Unsaid, s.Unsaid = s.Unsaid, ""
			if s.Forgetful {
				s.Forgetful = false
				s.Told = nil
			}
			if h.event.Tool.MayWrite {
				s.Running = toolCall{}
			}
			if h.event.Tool.Checkpoints {
				s.CheckpointEnded = time.Now()
			}
			if h.event.Tool.Checkpoints && due {
				s.Tries++
			}
		})
	}
	context := was.Unsaid
	for _, step := range []struct {
		wanted bool
		run    func() (string, error)
	}{
		{was.Forgetful, h.brief},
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

// afterEdits turns the agent's intentions into deeds. It starts no git.
func (h *hook) afterEdits() (string, error) {
	for _, batch := range h.batches() {
		err := h.updateTraces(batch.root, func(t *traces) {
			for _, edit := range batch.edits {
				if h.event.Tool.Failed {
					t.Touches = slices.DeleteFunc(t.Touches, func(each touch) bool { return each.Agent == h.key && each.Path == edit.Path && each.Before != "" })
					continue
				}
				t.add(touch{Agent: h.key, Path: edit.Path, After: stateOfFile(batch.root, edit.Path)})
			}
		})
		if err := errors.Join(err, h.worksIn(batch.root)); err != nil {
			return "", err
		}
	}
	return "", nil
}
