package audit

import (
	"errors"
	"fmt"
	"slices"

	"gitgm/gates/phrase"
	"gitgm/gates/saving"
	"gitgm/gates/step"
	"gitgm/gitops"
	"gitgm/gitops/checkout"
	"gitgm/gitops/reflog"
	"gitgm/gitops/remotes"
	"gitgm/gitops/shellword"
	"gitgm/gitops/uncommitted"
)

// cleanUp lists the commands that remove the branches whose work has landed, or that have none.
// A worktree that holds the only copy of something stays, with its branch, and is listed as stranded.
func (a *auditor) cleanUp(branches []Branch) (commands []string, kept []Stranded) {
	spent := slices.DeleteFunc(slices.Clone(branches), func(branch Branch) bool { return !a.isRemovable(branch) })
	if len(spent) == 0 {
		return nil, nil
	}
	lost, _ := checkout.LostWorktrees(a.repo) // git itself refuses to delete a branch that one of them keeps
	for _, branch := range spent {
		lane := branch.lane
		if stranded, found := a.onlyCopies(lane); found {
			kept = append(kept, stranded)
			continue
		}
		if lane.IsRemote() {
			commands = append(commands, a.remoteDeletion(lane)...)
			continue
		}
		if slices.ContainsFunc(lost[lane.Branch], func(w checkout.LostWorktree) bool { return w.HoldsCommits || w.Locked }) {
			continue
		}
		// "git worktree prune" would also forget the others, with commits that only they hold.
		for _, w := range lost[lane.Branch] {
			commands = append(commands, "git worktree remove "+shellword.Quote(w.Path))
		}
		if lane.Worktree.Path != "" {
			commands = append(commands, a.worktreeRemoval(lane)...)
		}
		commands = append(commands, branchDeletion(lane))
		commands = append(commands, a.remoteDeletion(lane)...)
	}
	return commands, kept
}

// isRemovable picks the spent branches that plain git can remove, from where the user stands and with nothing lost.
func (a *auditor) isRemovable(branch Branch) bool {
	lane := branch.lane
	if lane == a.lanes.Current || !a.use(branch).IsSpent() {
		return false
	}
	if lane.Worktree.Path == "" {
		return true
	}
	return branch.State != Unfinished && lane.Worktree.GitDir != a.repo.CommonDir && !checkout.IsLocked(lane.Worktree)
}

// onlyCopies finds what "git worktree remove" would delete without a word, such as ignored files.
func (a *auditor) onlyCopies(lane *gitops.Lane) (Stranded, bool) {
	where := lane.Worktree.Path
	if where == "" {
		return Stranded{}, false
	}
	stranded := Stranded{Kind: "worktree", Where: where, Next: step.Git("status", "--short", "--ignored").In(where)}
	loose, errFiles := saving.FilesOf(a.repo, lane.Worktree).All()
	left, errCommits := reflog.LeftCommits(a.repo, lane.Worktree)
	if err := errors.Join(errFiles, errCommits); err != nil {
		stranded.What = fmt.Sprintf("%s has landed, but its worktree cannot be read: %v", lane.Name, err)
		return stranded, true
	}
	if len(left) > 0 {
		stranded.What = fmt.Sprintf("%s has landed, but only its worktree's reflog has the commit %s", lane.Name, left[0].Short())
		stranded.Next = rescue(left[0])
		return stranded, true
	}
	stranded.What = fmt.Sprintf("%s has landed, but its worktree has the only copy of %s", lane.Name, phrase.Some(uncommitted.Names(loose)))
	return stranded, len(loose) > 0
}

// worktreeRemoval gets past what tools left and past submodules, for which git refuses. Work done after the audit still stops it.
func (a *auditor) worktreeRemoval(lane *gitops.Lane) []string {
	where := shellword.Quote(lane.Worktree.Path)
	var commands []string
	if left := saving.FilesOf(a.repo, lane.Worktree).ToolsLeavings(lane.Uncommitted); len(left) > 0 {
		command := "git -C " + where + " --literal-pathspecs clean -qfd --"
		for _, name := range left {
			command += " " + shellword.Quote(name)
		}
		commands = append(commands, command)
	}
	if !checkout.HasSubmodules(lane.Worktree) {
		return append(commands, "git worktree remove "+where)
	}
	isClean := fmt.Sprintf(`git -C %s diff --quiet --ignore-submodules=none HEAD && test -z "$(git -C %[1]s status --porcelain -unormal)"`, where)
	return append(commands, isClean+" && git worktree remove --force "+where)
}

// branchDeletion keeps a branch that has gained a commit by the time that the command is pasted.
func branchDeletion(lane *gitops.Lane) string {
	isUnchanged := step.Git("merge-base", "--is-ancestor", gitops.LocalPrefix+lane.Branch, lane.Head.Short())
	return isUnchanged.Then(step.Git("branch", "-D", "--", lane.Branch)).String()
}

// remoteDeletion is for the lane's own remote alone: a branch of that name on another is somebody else's.
func (a *auditor) remoteDeletion(lane *gitops.Lane) []string {
	config := a.repo.Config()
	remote := config.PushRemote(lane.Branch)
	isElsewhere := lane.IsRemote() && lane.Ref != "refs/remotes/"+remote+"/"+lane.Branch
	branches, err := remotes.BranchesOf(a.repo, lane)
	if err != nil || isElsewhere || branches[remote] != lane.Head {
		return nil
	}
	// The lease keeps whatever is pushed after the audit, even once this clone has fetched it.
	ref := gitops.LocalPrefix + lane.Branch
	return []string{step.Git("push", "--force-with-lease="+ref+":"+lane.Head.Short(), remote, ":"+ref).String()}
}
