package agent

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"gitgm/cmd/git-gm/internal/agent/client"
	"gitgm/cmd/git-gm/internal/journal"
	"gitgm/gates"
	"gitgm/gates/ledger"
	"gitgm/gitops"
)

const (
	// holdsPerFinding is how often one finding holds an agent's stop.
	holdsPerFinding = 2
	// maxHeldInRow ends a loop in which each try brings a new finding.
	maxHeldInRow = 5

	stashRule    = "completion/stash"
	unpushedRule = "completion/unpushed"
)

// unsaved is the verdict on the agent's work in one worktree, or, with no owns, on what it has left behind.
type unsaved struct {
	project  *gates.Project
	owns     func(string) bool
	findings []gates.Finding
	// later are what a finish would refuse. They hold no stop.
	later []gates.Finding
	// detached are the commits that it left on no branch.
	detached []gitops.OID
	// binding is set when the settings let these findings hold the stop.
	binding bool
}

func (h *hook) stop() (client.Reply, error) {
	if err := h.endUnfinished(); err != nil {
		return client.Reply{}, err
	}
	due, err := h.measure()
	if err != nil {
		return client.Reply{}, err
	}
	verdicts, err := h.judgeEverywhere(due)
	if err != nil {
		return client.Reply{}, err
	}
	reply, err := h.decide(verdicts)
	if err == nil && due && reply.Refusal == "" && h.readOnly() && h.parent() == "" {
		// It has no checkpoint to make, and its person may want it to go on.
		err = h.remember(func(s *session) { s.Saved = true })
	}
	h.ended = reply.Refusal == "" && h.parent() != ""
	return reply, err
}

// endUnfinished takes what the commands did that sent no event at their end: interrupted ones, and those in the background.
func (h *hook) endUnfinished() error {
	running := h.session.Running
	if !running.isRecent() {
		running = toolCall{}
	}
	if len(running.Places)+len(h.session.Background) > 0 {
		if _, err := h.endCall(running); err != nil {
			h.noteFailure(err)
		}
	}
	return h.remember(func(s *session) {
		s.Running = toolCall{}
		s.Background = nil
	})
}

// judgeEverywhere gives a verdict on each worktree that holds the agent's work, and one on what it has left behind.
func (h *hook) judgeEverywhere(due bool) ([]unsaved, error) {
	project, lane, err := h.open(h.place.Root)
	if err != nil {
		return nil, err
	}
	history, err := h.unsavedHistory(project)
	if err != nil {
		h.noteFailure(err)
	}
	var verdicts []unsaved
	for _, root := range h.existing(union(h.worktrees(), slices.Collect(maps.Keys(history.checkedOut)))) {
		verdict, err := h.judgeStop(root, due, history.checkedOut[root])
		if err != nil {
			// A worktree that cannot be read must not excuse the work in the others.
			h.noteFailure(err)
			continue
		}
		// An agent that works unattended does so in every worktree, also in that of the base.
		verdict.binding = verdict.binding || h.mayHold(project, lane, due)
		verdict.later = h.wouldRefuse(root, verdict)
		verdicts = append(verdicts, verdict)
	}
	left := unsaved{project: project, detached: history.left.Detached}
	if left.findings, err = project.CheckLeft(history.left); err != nil {
		h.noteFailure(err)
	}
	// The stashes of the lanes that were judged are told already.
	for _, verdict := range verdicts {
		left.findings = slices.DeleteFunc(left.findings, func(f gates.Finding) bool {
			return f.Rule == stashRule && slices.ContainsFunc(verdict.findings, func(told gates.Finding) bool { return told.Message == f.Message })
		})
	}
	leftOwnBranch := slices.ContainsFunc(left.findings, func(f gates.Finding) bool { return f.Lane != lane.Base.Branch })
	left.binding = h.mayHold(project, lane, due || leftOwnBranch)
	verdicts = append(verdicts, left)
	h.spellSteps(verdicts)
	return verdicts, h.handOver(verdicts)
}

// wouldRefuse shows what was saved past the gates. An agent at work with a person hears of that when they commit.
func (h *hook) wouldRefuse(root string, verdict unsaved) []gates.Finding {
	if !verdict.binding || h.readOnly() {
		return nil
	}
	findings, err := verdict.project.WouldRefuse(gates.Preview{Owns: verdict.owns, Hurried: true})
	if err == nil {
		err = h.spareOthers(root, findings)
	}
	if err != nil {
		h.noteFailure(err)
		return nil
	}
	return findings
}

// spellSteps makes the next steps work from where the agent stands, in any order: one that changes its folder must not break the next.
func (h *hook) spellSteps(verdicts []unsaved) {
	h.away = h.away || slices.ContainsFunc(verdicts, func(v unsaved) bool { return len(v.findings)+len(v.later) > 0 && v.project.Repo().Root != h.place.Root })
	for _, verdict := range verdicts {
		h.fromHere(verdict.project.Repo().Root, verdict.findings)
		h.fromHere(verdict.project.Repo().Root, verdict.later)
	}
}

// handOver snapshots a subagent's work in place of holding it, where its parent commits.
func (h *hook) handOver(verdicts []unsaved) error {
	for i, verdict := range verdicts {
		if !h.handsOver(verdict.project) || h.readOnly() || len(verdict.findings) == 0 {
			continue
		}
		if _, err := h.snapshot(verdict, "handed-over"); err != nil {
			return err
		}
		verdicts[i].findings = nil
	}
	return nil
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
	return roots
}

func (h *hook) existing(roots []string) []string {
	return slices.DeleteFunc(roots, func(root string) bool {
		at, ok := h.inRepository(root)
		return !ok || at.Root != root
	})
}

func (h *hook) judgeStop(root string, due bool, commits []gitops.Commit) (unsaved, error) {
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
	verdict.findings = result.Findings
	if root != h.place.Root {
		// Only the stashes that it was seen to make are its own here, and they are judged apart.
		verdict.findings = slices.DeleteFunc(verdict.findings, func(f gates.Finding) bool { return f.Rule == stashRule })
	}
	if len(commits) == 0 || slices.ContainsFunc(verdict.findings, isUnpushed) {
		return verdict, nil
	}
	// These commits are its own, whoever's the files in them are.
	result, err = project.Check(gates.CheckOptions{Stage: gates.Stopping, Gates: []string{"completion"}})
	if err != nil {
		return verdict, err
	}
	verdict.findings = append(verdict.findings, slices.DeleteFunc(result.Findings, func(f gates.Finding) bool { return !isUnpushed(f) })...)
	return verdict, nil
}

func isUnpushed(f gates.Finding) bool { return f.Rule == unpushedRule }

// handsOver reports whether the agent's parent commits for it.
func (h *hook) handsOver(project *gates.Project) bool {
	return h.parent() != "" && project.Config().Commits == "orchestrator"
}

// mayHold applies the setting "stop". The hook runs at the end of every turn, and an agent
// on the base branch with no item is most likely at work with a person, who decides when to commit.
func (h *hook) mayHold(project *gates.Project, lane *gitops.Lane, unattended bool) bool {
	switch settings := project.Config(); {
	case settings.Stop == "never", h.event.Planning && !h.readOnly():
		return false
	case settings.Stop == "always", settings.Stop == "" && settings.Strict():
		return true
	}
	return h.parent() != "" || !lane.OnBase() || project.HoldsClaim(lane) || unattended
}

func (h *hook) decide(verdicts []unsaved) (client.Reply, error) {
	var all, holding []gates.Finding
	for _, verdict := range verdicts {
		all = slices.Concat(all, verdict.findings, verdict.later)
		if verdict.binding {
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
	return "Save your work with the next steps below, and only then give your summary."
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
		s.Holds, s.HeldInRow = holds, s.HeldInRow+1
		if !held {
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
		saved, err := h.snapshot(verdict, ledger.StopUnfinished)
		notice += h.describeSnapshots(verdict.project.Repo().Root, saved)
		if err != nil {
			h.noteFailure(err)
			notice += fmt.Sprintf("No snapshot is on record, so keep the worktree: %v\n", err)
		}
	}
	return client.Reply{Notice: notice}, nil
}
