package overlap

import (
	"slices"

	"gitgm/gates/internal/gate"
	"gitgm/gates/step"
	"gitgm/gitops"
	"gitgm/gitops/merge"
)

// whatTheyDid says what the other lane did, to follow its name in a sentence.
func whatTheyDid(conflict merge.Conflict, lane, other *gitops.Lane) string {
	mine, _ := lane.Change(conflict.PathIn(lane))
	theirs, _ := other.Change(conflict.PathIn(other))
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
	case kind == merge.FolderRename && mine.IsAddition():
		return "moves this file's folder, so git will ask where the file belongs"
	case kind == merge.FolderRename && theirs.IsAddition():
		return "adds " + theirs.Path + " to this folder, which this lane moves"
	case kind == merge.FolderRename:
		return "and this lane disagree: one moves this folder, and one adds to it"
	case kind == merge.Submodule:
		return "moves this submodule to another commit"
	case len(conflict.Regions) > 0:
		return "has other changes to these lines"
	}
	return "changes this file in a way that does not merge"
}

// rankWords end a message with the order of the two lanes.
var rankWords = map[gate.Rank]string{
	gate.Second: ", and came first",
	gate.First:  "; this lane came first",
	gate.Tied:   "; the first to commit goes on",
}

func (p pair) describe(conflict merge.Conflict) string {
	other := p.trial.Other
	message := other.Name + " " + whatTheyDid(conflict, p.Lane, other)
	if p.isTheirsUncommitted(conflict) {
		message += " (not yet committed)"
	}
	return message + rankWords[p.standing().Rank]
}

func (p pair) isTheirsUncommitted(conflict merge.Conflict) bool {
	return slices.ContainsFunc(conflict.Covers, p.trial.Other.HasUncommitted)
}

// showTheirs is a command that shows the other lane's side.
func (p pair) showTheirs(conflict merge.Conflict) step.Step {
	other := p.trial.Other
	path := conflict.PathIn(other)
	// A folder that it has moved away is neither on its disk nor, perhaps, in a commit.
	if conflict.Kind == merge.FolderRename && !gitops.HasChange(other.Changes, path) && other.HasUncommitted(path) {
		return step.Git("status", "--short").In(other.Worktree.Path)
	}
	return showChange(other, path)
}

func (p pair) wayOut(conflict merge.Conflict) step.Step {
	other := p.trial.Other
	what := "this file"
	switch {
	case len(conflict.Regions) > 0:
		what = "those lines"
	case conflict.Kind == merge.FolderRename:
		what = "the folder"
	}
	switch {
	case p.standing().Rank != gate.Second:
		return step.Say("go on, and let %s know; to see its side", other.Name).Run(p.showTheirs(conflict))
	// A merge into the base branch would land the other lane's unfinished work.
	case p.isTheirsUncommitted(conflict), p.Lane.OnBase():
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
