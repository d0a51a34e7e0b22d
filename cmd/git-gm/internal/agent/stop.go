package agent

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"gitgm/cmd/git-gm/internal/agent/client"
	"gitgm/cmd/git-gm/internal/journal"
	"gitgm/cmd/git-gm/internal/workflow"
	"gitgm/gates"
	"gitgm/gates/ledger"
	"gitgm/gitops"
)

const (
	// holdsPerFinding is how often one finding holds an agent's stop.
	holdsPerFinding = 2
	// maxHeldInRow ends a loop in which each try brings a new finding.
	maxHeldInRow = 5
)

// unsaved is the verdict on the agent's work in one worktree.
type unsaved struct {
	project  *gates.Project
	owns     func(string) bool
	findings []gates.Finding
	// binding is set when the settings let these findings hold the stop.
	binding bool
}

func (h *hook) stop() (client.Reply, error) {
	// A command that was declined or interrupted sends no event after it.
	if err := h.remember(func(s *session) { s.Running = toolCall{} }); err != nil {
		return client.Reply{}, err
	}
	due, err := h.measure()
	if err != nil {
		return client.Reply{}, err
	}
	var verdicts []unsaved
	for _, root := range h.worktrees() {
		verdict, err := h.judgeStop(root, due)
		if err != nil {
			return client.Reply{}, err
		}
		verdicts = append(verdicts, verdict)
	}
	reply, err := h.decide(verdicts)
	if err == nil && due && reply.Refusal == "" && h.readOnly() && h.parent() == "" {
		// It has no checkpoint to make, and its person may want it to go on.
		err = h.remember(func(s *session) { s.Saved = true })
	}
	h.ended = reply.Refusal == "" && h.parent() != ""
	return reply, err
}

// worktrees lists those that the agent answers for: where it stands, and where it and its subagents have worked.
func (h *hook) worktrees() []string {
	roots := union([]string{h.place.Root}, h.session.Worktrees)
	mine, _ := h.family(h.place.Root)
	for key := range mine {
		if mine[key] {
			roots = union(roots, journal.Load[session](h.journal, sessionRecord(key)).Worktrees)
		}
	}
	return h.existing(roots)
}

func (h *hook) existing(roots []string) []string {
	return slices.DeleteFunc(roots, func(root string) bool {
		at, ok := h.inRepository(root)
		return !ok || at.Root != root
	})
}

func (h *hook) judgeStop(root string, due bool) (unsaved, error) {
	project, lane, err := h.open(root)
	if err != nil {
		return unsaved{}, err
	}
	verdict := unsaved{project: project, binding: h.mayHold(project, lane, due)}
	if verdict.owns, err = h.ownership(project, lane); err != nil {
		return verdict, err
	}
	opts := gates.CheckOptions{Stage: gates.Stopping, Gates: []string{"completion", "budget"}, Owns: verdict.owns}
	if root == h.place.Root {
		opts.Agent = h.facts(project)
	}
	result, err := project.Check(opts)
	if err != nil {
		return verdict, err
	}
	verdict.findings = h.fromHere(root, result.Findings)
	if h.handsOver(project) && !h.readOnly() && len(verdict.findings) > 0 {
		_, err = h.snapshot(verdict, "handed-over")
		verdict.findings = nil
	}
	return verdict, err
}

// handsOver reports whether the agent's parent commits for it.
func (h *hook) handsOver(project *gates.Project) bool {
	return h.parent() != "" && project.Config().Commits == "orchestrator"
}

// mayHold applies the setting "stop". The hook runs at the end of every turn, and an agent
// on the base branch with no item is most likely at work with a person, who decides when to commit.
func (h *hook) mayHold(project *gates.Project, lane *gitops.Lane, due bool) bool {
	switch settings := project.Config(); {
	case settings.Stop == "never", h.event.Planning && !h.readOnly():
		return false
	case settings.Stop == "always", settings.Stop == "" && settings.Strict():
		return true
	}
	return h.parent() != "" || !lane.OnBase() || project.HoldsClaim(lane) || due
}

func (h *hook) decide(verdicts []unsaved) (client.Reply, error) {
	var all, holding []gates.Finding
	for _, verdict := range verdicts {
		if all = append(all, verdict.findings...); verdict.binding {
			holding = append(holding, refusing(verdict.findings)...)
		}
	}
	held, err := h.countHold(holding)
	switch {
	case err != nil:
		return client.Reply{}, err
	case held:
		return client.Reply{Refusal: h.say("git gm holds this stop. "+h.stopAdvice(holding), all)}, nil
	case len(holding) > 0:
		return h.letGo(verdicts, holding)
	}
	news, err := h.untold(all)
	return client.Reply{Notice: h.say("git gm, a reminder:", news)}, err
}

func (h *hook) stopAdvice(findings []gates.Finding) string {
	switch {
	case h.readOnly() && !hasUnsavedWork(findings):
		return "Your answer is all that remains of your work."
	case h.definition().NoShell:
		return "You have no shell, so say in your answer which files must be committed."
	}
	return "Commit your work, push it, and only then give your summary."
}

func hasUnsavedWork(findings []gates.Finding) bool {
	return slices.ContainsFunc(findings, func(f gates.Finding) bool { return strings.HasPrefix(f.Rule, "completion/") })
}

// countHold reports whether the findings may hold one more stop. It trusts no client's flag for that.
func (h *hook) countHold(findings []gates.Finding) (held bool, err error) {
	err = h.remember(func(s *session) {
		// A finding that was cleared is forgotten, so that the next task is held like the first.
		holds := map[string]int{}
		for _, finding := range findings {
			key := identity(finding)
			holds[key] = min(s.Holds[key]+1, holdsPerFinding)
			held = held || s.Holds[key] < holdsPerFinding && s.HeldInRow < maxHeldInRow
		}
		if s.Holds, s.HeldInRow = holds, s.HeldInRow+1; !held {
			s.HeldInRow = 0
		}
	})
	return held, err
}

func (h *hook) letGo(verdicts []unsaved, findings []gates.Finding) (client.Reply, error) {
	notice := h.say("git gm lets this agent stop, with its work unfinished:", findings)
	for _, verdict := range verdicts {
		if !verdict.binding || len(refusing(verdict.findings)) == 0 {
			continue
		}
		kept, err := h.snapshot(verdict, ledger.StopUnfinished)
		if err != nil {
			h.noteFailure(err)
			notice += fmt.Sprintf("No snapshot is on record, so keep the worktree: %v\n", err)
		} else if kept.Ref != "" {
			notice += fmt.Sprintf("A snapshot is in %s. To restore it: %s\n", kept.Ref, h.stepFromHere(verdict.project.Repo().Root, kept.Restore))
		}
	}
	return client.Reply{Notice: notice}, nil
}

// snapshot keeps the agent's work under a ref, and records the stop once for each state of that work.
func (h *hook) snapshot(verdict unsaved, outcome string) (kept workflow.Kept, err error) {
	if !h.readOnly() || hasUnsavedWork(verdict.findings) {
		kept, err = workflow.Snapshot(verdict.project, verdict.owns, "Work of an agent that stopped")
	}
	event := ledger.Stop{Outcome: outcome, Client: h.Client.Name, Snapshot: kept.Ref}
	for _, finding := range refusing(verdict.findings) {
		if !slices.Contains(event.Rules, finding.Rule) {
			event.Rules = append(event.Rules, finding.Rule)
		}
	}
	news, unrecorded := h.isNews("stop", outcome, kept.Ref)
	if news && unrecorded == nil {
		_, unrecorded = verdict.project.Record(event)
	}
	return kept, errors.Join(err, unrecorded)
}
