package agent

import (
	"slices"
	"time"

	"gitgm/cmd/git-gm/internal/agent/client"
	"gitgm/gates"
	"gitgm/gitops"
)

func (h *hook) beforeTool() (client.Reply, error) {
	tool := h.event.Tool
	due, err := h.measure()
	if err != nil {
		return client.Reply{}, err
	}
	looks := tool.Class == client.Looks || tool.Class == client.Runs
	if due && looks {
		findings, err := h.overBudget()
		if refusal := h.say("git gm refused this: you have reached your budget.", refusing(findings)); refusal != "" || err != nil {
			return client.Reply{Refusal: refusal}, err
		}
	}
	reply, err := h.beforeEdits()
	switch {
	case err != nil || reply.Refusal != "":
	case reply.Context != "" && h.Client.LateContext:
		err = h.remember(func(s *session) { s.Unsaid += reply.Context })
		reply = client.Reply{Notice: reply.Context}
	case tool.MayWrite:
		err = h.remember(func(s *session) { s.CommandSince = time.Now() })
	}
	return reply, err
}

func (h *hook) afterTool() (client.Reply, error) {
	due, err := h.measure()
	if err != nil {
		return client.Reply{}, err
	}
	was := h.session
	if was.Unsaid != "" || was.Forgetful || h.event.Tool.MayWrite {
		err = h.remember(func(s *session) {
			if was.Unsaid, s.Unsaid = s.Unsaid, ""; s.Forgetful {
				s.Forgetful, s.Told = false, nil
			}
			if h.event.Tool.MayWrite {
				s.CommandSince = time.Time{}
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
		{h.event.Tool.MayWrite, func() (string, error) { return h.afterCommand(was.CommandSince) }},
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
				t.add(touch{Agent: h.key, Path: edit.Path})
				t.Stamps[edit.Path], _ = stamp(batch.root, edit.Path)
			}
		})
		if err != nil {
			return "", err
		}
	}
	return "", nil
}

// afterCommand judges what a shell command changed, as far as an edit would have been. It is too late to refuse.
func (h *hook) afterCommand(since time.Time) (string, error) {
	project, lane, err := h.open(h.place.Root)
	if err != nil {
		return "", err
	}
	neighbours := h.neighbours(lane, gitops.PendingPaths(lane.Uncommitted))
	changed, err := h.claimCommand(project.Repo(), lane, since)
	if err != nil || len(changed) == 0 || lane.Worktree.Operation != "" {
		return "", err
	}
	// Now that the paths are known, the other worktrees must be current in them.
	if project, _, err = h.look(gates.Options{Dir: h.place.Root, Focus: changed, OwnFocus: changed}); err != nil {
		return "", err
	}
	owns := func(path string) bool { _, found := slices.BinarySearch(changed, path); return found }
	result, err := project.Check(gates.CheckOptions{Gates: editGates, Owns: owns, Agent: gates.Agent{Neighbours: neighbours}})
	if err != nil {
		return "", err
	}
	news, err := h.untold(slices.DeleteFunc(result.Findings, func(f gates.Finding) bool { return f.Path != "" && !owns(f.Path) }))
	return h.say("git gm, on the files that this command changed:", news), err
}
