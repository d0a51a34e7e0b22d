package overlap

import (
	"gitgm/gates/internal/gate"
	"gitgm/gates/step"
	"gitgm/gitops"
	"gitgm/gitops/merge"
)

// whatTheyDid says what the other lane did, to follow its name in a sentence.
func whatTheyDid(conflict merge.Conflict, lane, other *gitops.Lane) string {
	mine, _ := lane.Change(conflict.Covers[0])
	theirs, _ := other.Change(conflict.Covers[0])
	switch kind := conflict.Kind; {
	case conflict.Resolvable:
		return "adds other lines at the same place"
	case kind == merge.AddAdd:
		return "adds a different file at this path"
	case kind == merge.ModifyDelete && theirs.New.Exists():
		return "changes this file, which this lane deletes"
	case kind == merge.ModifyDelete:
		return "deletes this file, which this lane changes"
	case kind == merge.RenameRename:
		return "gives this file another new name"
	case kind == merge.RenameDelete:
		return "and this lane disagree: one renames this file, and one deletes it"
	case kind == merge.FileFolder && mine.New.Exists():
		return "has a folder where this lane has a file"
	case kind == merge.FileFolder:
		return "has a file where this lane has a folder"
	case kind == merge.Submodule:
		return "moves this submodule to another commit"
	case conflict.Lines.Ours > 0:
		return "has other changes to these lines"
	}
	return "changes this file in a way that does not merge"
}

func (p pair) describe(conflict merge.Conflict) string {
	other := p.trial.Other
	message := other.Name + " " + whatTheyDid(conflict, p.Lane, other)
	if isUncommitted(other, conflict.Covers...) {
		message += " (not yet committed)"
	}
	switch p.standing.Rank {
	case gate.Second:
		message += ", and came first"
	case gate.First:
		message += "; this lane came first"
	case gate.Tied:
		message += "; the first to commit goes on"
	}
	return message
}

func (p pair) wayOut(conflict merge.Conflict) step.Step {
	other := p.trial.Other
	what := "this file"
	if conflict.Lines.Ours > 0 {
		what = "those lines"
	}
	switch {
	case p.standing.Rank != gate.Second:
		return step.Say("go on, and let %s know; to see its side", other.Name).Run(showChange(other, conflict.Covers[0]))
	// A merge into the base branch would land the other lane's unfinished work.
	case isUncommitted(other, conflict.Covers...), p.Lane.OnBase():
		return step.Say("leave %s to it, or accept the conflict", what).Run(gate.Allow(Conflict, conflict.Path))
	}
	return step.Say("leave %s to it, or build on it", what).Run(mergeCommand(p.Lane, gate.Revision(other)))
}

// asInherited rewords a conflict that the lane's own changes have no part in, and so cannot clear.
func (p pair) asInherited(finding gate.Finding) gate.Finding {
	other := p.trial.Other.Name
	finding.Level = gate.Warning.AtMost(finding.Level)
	finding.Message = other + " has other changes to these lines, which this lane only inherited"
	finding.Next = step.Say("go on: the conflict is for %s and the author of those lines to settle", other)
	return finding
}

// asResolvable softens a conflict that update and land resolve by keeping both sides.
func (p pair) asResolvable(finding gate.Finding) gate.Finding {
	other := p.trial.Other.Name
	finding.Resolvable = true
	if !p.Config.Strict() {
		finding.Level = gate.Warning.AtMost(finding.Level)
	}
	switch {
	case p.Level(Conflict).AtMost(finding.Level) == gate.Error:
		// To update does nothing yet, so it cannot be the only way out of a refusal.
		wait := step.Join(step.Say("wait until %s has landed, when ", other), step.GM("update"), step.Say(" keeps both sides"))
		finding.Next = wait.Or(gate.Allow(Conflict, finding.Path))
	case p.Policy.Submitted:
		finding.Next = step.Say("go on: whichever merges second keeps both sides")
	default:
		finding.Next = step.Say("go on, and if %s lands first, keep both sides", other).Run(updateCommand(p.Subject))
	}
	return finding
}
