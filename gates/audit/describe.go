package audit

import (
	"gitgm/gates"
	"gitgm/gates/internal/agentmarks"
	"gitgm/gates/internal/rules/completion"
	"gitgm/gates/internal/rules/overlap"
	"gitgm/gates/ledger"
	"gitgm/gates/phrase"
	"gitgm/gates/step"
	"gitgm/gitops"
	"gitgm/gitops/reflog"
)

func (a *auditor) describe(lane *gitops.Lane) Branch {
	branch := Branch{
		Name: lane.Name, Head: lane.Head, Worktree: lane.Worktree.Path, Commits: len(lane.Commits),
		Files: gitops.Paths(lane.Changes), Updated: lane.Updated.UTC(), lane: lane,
	}
	// A detached HEAD has no ref to give its date.
	if lane.Updated.IsZero() && len(lane.Commits) > 0 {
		branch.Updated = lane.Commits[0].Authored.UTC()
	}
	branch.State, branch.Needs = a.stateBeforeGates(lane)
	if branch.State == Unfinished && a.hasUnpushed(lane) && lane.State == gitops.Active {
		branch.isOnlyUnpushed = lane.Worktree.Operation == "" && a.uncommittedFiles(lane) == 0
	}
	var own []agentmarks.Commit
	for _, commit := range lane.Commits {
		own = append(own, agentmarks.Commit{ID: commit.ID, Authorship: a.authorships[commit.ID]})
	}
	if lane.InBase() && branch.State == Merged {
		own = append(own, agentmarks.Commit{ID: lane.Head, Authorship: a.authorships[lane.Head]})
	}
	branch.Agent, branch.Evidence = agentmarks.Recognise(a.settings.Agents, lane.Branch, own)
	if a.recorded {
		a.addRecords(&branch)
	}
	return branch
}

func (a *auditor) stateBeforeGates(lane *gitops.Lane) (state State, needs string) {
	uncommitted := a.uncommittedFiles(lane)
	switch {
	case lane.Worktree.Operation != "":
		return Unfinished, "to finish its " + string(lane.Worktree.Operation)
	case uncommitted > 0:
		return Unfinished, "to commit " + phrase.Count(uncommitted, "file")
	case lane.Problem != nil:
		return Blocked, "to be readable: " + lane.Problem.Error()
	case lane.Unrelated:
		return Blocked, "a history in common with " + lane.Base.Name
	case lane.State == gitops.Merged, lane.State == gitops.LandedLocally, lane.InBase() && a.madeItsLastCommit(lane):
		return Merged, ""
	case len(lane.With(nil).Changes) == 0:
		return Empty, ""
	case a.hasUnpushed(lane):
		return Unfinished, "to push " + phrase.Count(len(a.unpushed[lane.Name]), "commit")
	case completion.IsHalfDone(a.project.Ledger(), lane, a.authorships[lane.Head].Message):
		return Unfinished, "finishing: its last commit is a checkpoint"
	case lane.State == gitops.Stale:
		return Stale, "an owner"
	}
	return Ready, ""
}

func (a *auditor) hasUnpushed(lane *gitops.Lane) bool {
	return a.settings.Push && len(a.unpushed[lane.Name]) > 0
}

// madeItsLastCommit tells a branch that was merged from one that never began: the base holds the last commit of both.
func (a *auditor) madeItsLastCommit(lane *gitops.Lane) bool {
	if !a.mainline[lane.Head] || reflog.WasMadeOn(a.repo, lane) {
		return true
	}
	if !lane.IsRemote() && a.repo.Root != "" {
		return false
	}
	// After a fast-forward, and with no reflog to ask, it is the branch's if the branch's own agent wrote it.
	byName, _ := agentmarks.Recognise(a.settings.Agents, lane.Branch, nil)
	byCommit, _ := agentmarks.Recognise(a.settings.Agents, "", []agentmarks.Commit{{ID: lane.Head, Authorship: a.authorships[lane.Head]}})
	return byName != "" && byName == byCommit
}

// damagedBranches gives one finding to each ref that git itself passes over.
func (a *auditor) damagedBranches() ([]Branch, error) {
	names, err := a.repo.DamagedBranches()
	rule := overlap.Gate.Incomplete()
	var branches []Branch
	for _, name := range names {
		branch := Branch{Name: name, State: Blocked, Needs: "to be readable: its ref is damaged", lane: &gitops.Lane{Name: name}}
		branch.Agent, branch.Evidence = agentmarks.Recognise(a.settings.Agents, name, nil)
		if level := a.project.Inputs().Level(rule); level != gates.Off {
			branch.Findings = []gates.Finding{{Rule: rule.ID, Level: level, Lane: name, Message: "its ref names no commit", Next: step.Git("fsck")}}
		}
		branches = append(branches, branch)
	}
	return branches, err
}

// addRecords adds what the ledger says of a branch. A stop also shows that an agent worked there.
func (a *auditor) addRecords(branch *Branch) {
	waivers, _ := ledger.Of[ledger.Waiver](a.project.Ledger(), branch.lane) // the ledger gate reports a failure
	for _, waiver := range waivers {
		branch.Waivers = append(branch.Waivers, Waiver{waiver.Body.Rule, waiver.Body.Path, waiver.Body.Why, waiver.Body.Also, waiver.Body.From})
	}
	stops, _ := ledger.Of[ledger.Stop](a.project.Ledger(), branch.lane) // likewise
	for _, stop := range stops {
		if stop.Body.Outcome == ledger.StopUnfinished {
			branch.UnfinishedStops = append(branch.UnfinishedStops, UnfinishedStop{stop.Time, stop.Body.Rules, stop.Body.Snapshot})
		}
		if branch.Agent == "" && stop.Body.Client != "" {
			branch.Agent = stop.Body.Client
			branch.Evidence = []string{"the ledger has a stop by " + stop.Body.Client}
		}
	}
}
