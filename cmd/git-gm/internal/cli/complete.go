package cli

import (
	"context"
	"slices"
	"strings"

	"gitgm/cmd/git-gm/internal/agent/client"
	"gitgm/cmd/git-gm/internal/inspect"
	"gitgm/cmd/git-gm/internal/manual"
	"gitgm/cmd/git-gm/internal/runner/brief"
	"gitgm/gates"
	"gitgm/gates/ledger"
	"gitgm/gates/memory"
	"gitgm/gates/plansource"
)

// completeWord is how the completion scripts ask. It is no command, since the words after it must not be parsed.
const completeWord = "__complete"

// slotValues knows the values that mean the same in every command, and those that the repository has.
func slotValues(slot manual.Slot) []manual.Candidate {
	switch {
	case slot.Placeholder == "RULE":
		return ruleCandidates()
	case slot.Placeholder == "GATE":
		return gateCandidates()
	case slot.Placeholder == "SUBSYSTEM":
		return manual.Words(inspect.LogNames()...)
	case slot.Placeholder == "LEVEL":
		return manual.Words(logLevels...)
	case slot.Placeholder == "SHELL":
		return manual.Words(manual.Shells()...)
	case slot.Flag == "--kind":
		return manual.Words(memory.Kinds()...)
	case slot.Flag == "--agent":
		return manual.Words(client.Names()...)
	case slot.Flag == "--status":
		return manual.Words(slices.Concat(progressWords, holdWords)...)
	case slot.Placeholder == "ROLE":
		return manual.Words(brief.Executor, brief.Debugger)
	case slot.Command == "phase":
		return manual.Words(ledger.Phases()...)
	case slot.Command == "forget":
		return fromProject(memoryCandidates)
	case slot.Placeholder == "ID" && (slot.Command != "plan add" || slot.Flag != ""):
		return fromProject(itemCandidates)
	case slot.Placeholder == "REMOTE":
		return fromProject(remoteCandidates)
	case slot.Command == "drop" && slot.Placeholder == "LANE":
		return fromProject(droppableCandidates)
	case slot.Flag == "--lane", slot.Placeholder == "LANE":
		return fromProject(laneCandidates)
	}
	return nil
}

func ruleCandidates() (found []manual.Candidate) {
	for _, rule := range gates.Rules() {
		found = append(found, manual.Candidate{Word: rule.ID, About: rule.Summary})
	}
	return found
}

func gateCandidates() (found []manual.Candidate) {
	for _, rule := range gates.Rules() {
		gate, _, _ := strings.Cut(rule.ID, "/")
		found = append(found, manual.Candidate{Word: gate})
	}
	return slices.Compact(found)
}

// fromProject offers nothing where the repository cannot be read: an error would land in the line being typed.
func fromProject(list func(*gates.Project) []manual.Candidate) []manual.Candidate {
	ctx := plansource.WithRequest(context.Background(), &plansource.Request{Want: plansource.IfClear})
	project, err := gates.Open(ctx, gates.Options{})
	if err != nil {
		return nil
	}
	defer project.Close()
	return list(project)
}

func itemCandidates(project *gates.Project) (found []manual.Candidate) {
	if plan, err := project.Plan(); err == nil {
		for _, item := range plan.Items {
			found = append(found, manual.Candidate{Word: item.ID, About: item.Subject})
		}
	}
	return found
}

func memoryCandidates(project *gates.Project) (found []manual.Candidate) {
	all, _ := project.Memory().All() // a completion has no way to report a failure
	for _, m := range all {
		found = append(found, manual.Candidate{Word: m.ID, About: m.Text})
	}
	return found
}

func remoteCandidates(project *gates.Project) []manual.Candidate {
	config := project.Repo().Config()
	return manual.Words(config.Remotes()...)
}

func laneCandidates(project *gates.Project) (found []manual.Candidate) {
	if lanes, err := project.Lanes(); err == nil {
		for _, lane := range lanes.List {
			found = append(found, manual.Candidate{Word: lane.Name})
		}
	}
	return found
}
