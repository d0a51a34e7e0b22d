package agent

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"gitgm/cmd/git-gm/internal/agent/client"
	"gitgm/cmd/git-gm/internal/agent/session"
	"gitgm/gates"
	"gitgm/gates/ledger"
	"gitgm/gitops"
)

func (h *hook) decide(verdicts []stopVerdict) (client.Reply, error) {
	var all, holding []gates.Finding
	for _, verdict := range verdicts {
		all = slices.Concat(all, verdict.findings, verdict.later)
		if verdict.mayHold {
			holding = append(holding, refusing(verdict.findings)...)
		}
	}
	held, err := h.countHold(holding)
	switch {
	case err != nil:
		return client.Reply{}, err
	case held && h.event.Kind == client.HandIn:
		return client.Reply{Refusal: h.say("git gm: this work is not done yet. "+h.stopAdvice(holding), all)}, nil
	case held:
		return client.Reply{Refusal: h.say("git gm holds this stop. "+h.stopAdvice(holding), all)}, nil
	case h.event.Kind == client.HandIn:
		// The person hears what there is to say at the stop.
		return client.Reply{}, h.keepHandedIn(verdicts, holding)
	case len(holding) > 0:
		return h.letGo(verdicts, holding)
	}
	news, err := h.session.Tell(all)
	return client.Reply{Notice: h.say("git gm, a reminder:", news)}, err
}

func (h *hook) stopAdvice(findings []gates.Finding) string {
	switch {
	case h.session.ReadOnly() && !hasUncommittedWork(findings):
		return "Your answer is all that remains of your work."
	case h.session.Defined().NoShell:
		return "You have no shell, so say in your answer which files must be committed."
	}
	return "Save your work with the next steps below, and only then give your summary."
}

func hasUncommittedWork(findings []gates.Finding) bool {
	return slices.ContainsFunc(findings, func(f gates.Finding) bool { return strings.HasPrefix(f.Rule, "completion/") })
}

// countHold reports whether the findings may hold one more stop. It trusts no client's flag for that.
func (h *hook) countHold(findings []gates.Finding) (held bool, err error) {
	err = h.session.Update(func(s *session.State) {
		// A finding that was cleared is forgotten, so that the next task is held like the first.
		stops, handIns := map[string]int{}, map[string]int{}
		// The stop is the last gate, so hand-ins neither use up its holds nor start its count again.
		holds, inRow := stops, &s.HeldInRow
		if h.event.Kind == client.HandIn {
			holds, inRow = handIns, &s.HandInsHeld
		}
		for _, finding := range findings {
			key := session.FindingKey(finding)
			stops[key] = s.Holds[key]
			handIns[key] = s.HandInHolds[key]
			used := max(holds[key], stops[key])
			held = held || used < holdsPerFinding && *inRow < maxHeldInRow
			holds[key] = min(used+1, holdsPerFinding)
		}
		s.Holds = stops
		s.HandInHolds = handIns
		*inRow++
		if held {
			return
		}
		*inRow = 0
		// What it was let go with holds nothing more, or a stop and going idle could take turns for ever.
		for key := range holds {
			holds[key] = holdsPerFinding
		}
	})
	return held, err
}

// keepHandedIn saves the work that a task is let through with. An agent that has stopped was let go with it already.
func (h *hook) keepHandedIn(verdicts []stopVerdict, holding []gates.Finding) (err error) {
	if len(holding) == 0 || h.ended {
		return nil
	}
	for _, verdict := range verdicts {
		if verdict.mayHold && verdict.owns != nil {
			_, unsaved := keepForNow(verdict.project, verdict.owns)
			err = errors.Join(err, unsaved)
		}
	}
	return err
}

func (h *hook) letGo(verdicts []stopVerdict, findings []gates.Finding) (client.Reply, error) {
	notice := h.say("git gm lets this agent stop, with its work unfinished:", findings)
	for _, verdict := range verdicts {
		if !verdict.mayHold || len(refusing(verdict.findings)) == 0 {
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

// mayHold applies the setting "stop". The hook runs at the end of every turn, and an agent
// on the base branch with no item is most likely at work with a person, who decides when to commit.
func (h *hook) mayHold(project *gates.Project, lane *gitops.Lane, unattended bool) bool {
	switch settings := project.Config(); {
	case settings.Stop == "never", h.event.Planning && !h.session.ReadOnly():
		return false
	case settings.Stop == "always", settings.Stop == "" && settings.Strict():
		return true
	}
	isLed := h.session.Parent != "" || h.session.Teammate
	withPerson := !isLed && lane.OnBase() && !project.Claims().HasAny(lane)
	return unattended || !withPerson
}
