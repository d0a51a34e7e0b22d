package agent

import (
	"slices"

	"gitgm/cmd/git-gm/internal/agent/client"
	"gitgm/cmd/git-gm/internal/agent/session"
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

// stopVerdict is the verdict on the agent's work in one worktree, or, with no owns, on what it has left behind.
type stopVerdict struct {
	project  *gates.Project
	owns     func(string) bool
	findings []gates.Finding
	// later are what a finish would refuse. They hold no stop.
	later []gates.Finding
	// detached are the commits that it left on no branch.
	detached []gitops.OID
	// mayHold is set when the settings let these findings hold the stop.
	mayHold bool
}

func (h *hook) stop() (client.Reply, error) {
	unread, err := h.authors.EndUnfinished()
	h.noteFailure(unread)
	if err != nil {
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
	passes := err == nil && reply.Refusal == ""
	isReadOnlyMain := h.session.ReadOnly() && h.session.Parent == ""
	if passes && due && isReadOnlyMain {
		// It has no checkpoint to make, and its person may want it to go on.
		err = h.session.Update(func(s *session.State) { s.Saved = true })
	}
	h.ended = reply.Refusal == "" && h.session.Parent != ""
	return reply, err
}

// handIn holds a task that is called done, or a teammate that goes idle, as a stop is held. Its other tools may still be running.
func (h *hook) handIn() (client.Reply, error) {
	// A teammate goes idle after its stop has passed.
	h.ended = h.journal.Agent(h.session.Key).Ended
	if h.event.Teammate && !h.session.Teammate {
		if err := h.session.Update(func(s *session.State) { s.Teammate = true }); err != nil {
			return client.Reply{}, err
		}
	}
	due, err := h.measure()
	// The work of an agent that only reads is its answer, which comes with its stop.
	if err != nil || h.session.ReadOnly() {
		return client.Reply{}, err
	}
	verdicts, err := h.judgeEverywhere(due)
	if err != nil {
		return client.Reply{}, err
	}
	reply, err := h.decide(verdicts)
	h.ended = h.ended && reply.Refusal == ""
	return reply, err
}

// judgeEverywhere gives a verdict on each worktree that holds the agent's work, and one on what it has left behind.
func (h *hook) judgeEverywhere(due bool) ([]stopVerdict, error) {
	project, lane, err := h.open(h.place.Root)
	if err != nil {
		return nil, err
	}
	unpushed, err := h.authors.FindUnpushed(project)
	h.noteFailure(err)
	var verdicts []stopVerdict
	for _, root := range h.authors.Worktrees(unpushed) {
		verdict, err := h.judgeStop(root, due, unpushed.CheckedOut[root])
		if err != nil {
			// A worktree that cannot be read must not excuse the work in the others.
			h.noteFailure(err)
			continue
		}
		// An agent that works unattended does so in every worktree, also in that of the base.
		verdict.mayHold = verdict.mayHold || h.mayHold(project, lane, due)
		verdict.later = h.wouldRefuse(root, verdict)
		verdicts = append(verdicts, verdict)
	}
	left := stopVerdict{project: project, detached: unpushed.Left.Detached}
	left.findings, err = project.CheckLeft(unpushed.Left)
	h.noteFailure(err)
	// The stashes of the lanes that were judged are told already.
	for _, verdict := range verdicts {
		left.findings = slices.DeleteFunc(left.findings, func(f gates.Finding) bool {
			return f.Rule == stashRule && slices.ContainsFunc(verdict.findings, func(told gates.Finding) bool { return told.Message == f.Message })
		})
	}
	leftOwnBranch := slices.ContainsFunc(left.findings, func(f gates.Finding) bool { return f.Lane != lane.Base.Branch })
	left.mayHold = h.mayHold(project, lane, due || leftOwnBranch)
	verdicts = append(verdicts, left)
	h.spellSteps(verdicts)
	return verdicts, h.handOver(verdicts)
}

// wouldRefuse shows what was saved past the gates. An agent at work with a person hears of that when they commit.
func (h *hook) wouldRefuse(root string, verdict stopVerdict) []gates.Finding {
	if !verdict.mayHold || h.session.ReadOnly() {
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
func (h *hook) spellSteps(verdicts []stopVerdict) {
	h.away = h.away || slices.ContainsFunc(verdicts, func(v stopVerdict) bool {
		return len(v.findings)+len(v.later) > 0 && v.project.Repo().Root != h.place.Root
	})
	for _, verdict := range verdicts {
		h.fromHere(verdict.project.Repo().Root, verdict.findings)
		h.fromHere(verdict.project.Repo().Root, verdict.later)
	}
}

// handOver snapshots a subagent's work in place of holding it, where its parent commits.
func (h *hook) handOver(verdicts []stopVerdict) error {
	for i, verdict := range verdicts {
		if !h.handsOver(verdict.project) || h.session.ReadOnly() || len(verdict.findings) == 0 {
			continue
		}
		verdicts[i].findings = nil
		if h.event.Kind == client.HandIn {
			continue // its stop is still to come, or has just saved this
		}
		if _, err := h.snapshot(verdict, ledger.StopHandedOver); err != nil {
			return err
		}
	}
	return nil
}

func (h *hook) judgeStop(root string, due bool, commits []gitops.Commit) (stopVerdict, error) {
	project, lane, err := h.open(root)
	if err != nil {
		return stopVerdict{}, err
	}
	verdict := stopVerdict{project: project, mayHold: h.mayHold(project, lane, due)}
	verdict.owns, err = h.authors.Ownership(project, lane)
	if err != nil {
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
	return h.session.Parent != "" && project.Config().Commits == "orchestrator"
}
