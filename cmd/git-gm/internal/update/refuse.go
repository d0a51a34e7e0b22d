package update

import (
	"fmt"
	"os"
	"path/filepath"

	"gitgm/cmd/git-gm/internal/workflow"
	"gitgm/gates/phrase"
	"gitgm/gates/step"
	"gitgm/gitops"
	"gitgm/gitops/checkout"
)

// Each method that is named refuseX and returns a bool reports whether it has refused.

func (u *updater) refuse(why string, next step.Step) {
	u.report.Outcome = Refused
	u.report.Message = why
	u.report.Next = next
}

// isElsewhere reports whether the lane has a worktree other than the one that the user is in.
func (u *updater) isElsewhere() bool {
	return u.lane.Worktree.Path != "" && u.lane.Worktree.Path != u.project.Repo().Root
}

// there makes a command act in the lane's worktree.
func (u *updater) there(command step.Step) step.Step {
	if u.isElsewhere() {
		return command.In(u.lane.Worktree.Path)
	}
	return command
}

// fromRoot is there for a command with paths, which must also work from a folder inside the worktree.
func (u *updater) fromRoot(command step.Step) step.Step {
	if u.project.Repo().Prefix != "" {
		return command.In(u.lane.Worktree.Path)
	}
	return u.there(command)
}

// again is the command that updates this lane.
func (u *updater) again() step.Step {
	if u.isNamed {
		return step.GM("update", u.lane.Name)
	}
	return step.GM("update")
}

// refuseLane is for the lanes that are not to be changed without more being said.
func (u *updater) refuseLane() bool {
	lane := u.lane
	isLongLived := !lane.OnBase() && u.project.Inputs().IsLongLived(lane.Branch)
	switch {
	case lane.IsRemote():
		track := step.Git("branch", "--track", "--", lane.Branch, lane.Ref)
		u.refuse("only a remote has it", step.Say("make it a branch here").Run(track.Then(step.GM("update", lane.Branch))))
	case isLongLived && !u.isNamed:
		u.refuse("it is a long-lived branch", step.Say("if it is to get all of %s, name it", u.report.Base).Run(step.GM("update", lane.Name)))
	default:
		return false
	}
	return true
}

// refuseOccupied keeps files from changing under somebody else's agent.
func (u *updater) refuseOccupied() bool {
	who := u.occupants.Of(u.lane.Worktree)
	if who == workflow.Nobody || !u.isElsewhere() {
		return false
	}
	u.refuse(string(who)+" is at work in its worktree", step.Say("leave the update to it, or once it has stopped").Run(u.there(step.GM("update"))))
	return true
}

// refuseHalfDone is for all that is half done but a merge, which may be an update's own.
func (u *updater) refuseHalfDone() bool {
	w := u.lane.Worktree
	switch {
	case w.Path == "", w.Operation == gitops.Merging:
		return false
	case w.Operation != "":
		u.askToContinue()
	case checkout.IsBisecting(w):
		u.refuse("git bisect is at work in its worktree", step.Say("end that first").Run(u.there(step.Git("bisect", "reset")).Then(u.again())))
	default:
		return false
	}
	return true
}

func (u *updater) askToContinue() {
	verb := string(u.lane.Worktree.Operation)
	// Nobody may be there to close an editor.
	proceed := u.there(step.Git("-c", "core.editor=true", verb, "--continue"))
	u.refuse(fmt.Sprintf("git %s is half done", verb), step.Say("resolve and add any conflicts, then").Run(proceed.Then(u.again())))
	u.report.Abort = u.there(step.Git(verb, "--abort"))
}

func (u *updater) refuseUnrelated(base gitops.Base) {
	if u.repo.Shallow {
		u.refuse(gitops.ErrShallow.Error(), step.Say("fetch the rest of the history").Run(step.Git("fetch", "--unshallow").Then(u.again())))
		return
	}
	next := step.Say("if the two belong together, check it out and join them").Run(u.there(step.Git("merge", "--no-edit", "--allow-unrelated-histories", base.Name)))
	u.refuse("it has no history in common with "+base.Name, next)
}

func (u *updater) refuseAnonymous() bool {
	if err := u.repo.CheckIdentity(); err == nil {
		return false
	}
	introduce := step.Git("config", "user.name", step.Blank).Then(step.Git("config", "user.email", step.Blank))
	u.refuse("git cannot commit the merge until it knows who you are", step.Say("tell it").Run(introduce.Then(u.again())))
	return true
}

func (u *updater) refuseOverwrite(found checkout.InTheWay) bool {
	var tracked []string
	loose := found.Ignored
	for _, file := range found.Uncommitted {
		switch file.State {
		case gitops.Untracked, gitops.NestedRepository:
			loose = append(loose, file.Path)
		default:
			tracked = append(tracked, file.Path)
		}
	}
	switch {
	case len(loose) > 0:
		why := fmt.Sprintf("%s would overwrite %s, which git does not track here", u.report.Base, phrase.Some(loose))
		u.refuse(why, step.Say("move that aside").Run(u.moveAside(loose).Then(u.again())))
	case len(tracked) > 0:
		u.askToCommit(fmt.Sprintf("%s also changes %s, with uncommitted changes here", u.report.Base, phrase.Some(tracked)), tracked)
	default:
		return false
	}
	return true
}

// refuseStaged keeps staged work out of a merge's commit, and from being lost when the merge is aborted.
func (u *updater) refuseStaged(found checkout.InTheWay, conflicts []string) bool {
	if len(found.Staged) == 0 {
		return false
	}
	u.askToCommit(fmt.Sprintf("the conflict in %s cannot be left to resolve while %s is staged", phrase.Some(conflicts), phrase.Some(found.Staged)), found.Staged)
	return true
}

func (u *updater) askToCommit(why string, paths []string) {
	commit := step.GM("checkpoint", "--no-push")
	for _, path := range paths {
		commit = commit.With(step.Path(path))
	}
	u.refuse(why, step.Say("commit that first").Run(u.fromRoot(commit).Then(u.again())))
}

// moveAside renames each path to a free name that keeps its ending, so that a rule such as *.env still hides it.
func (u *updater) moveAside(paths []string) step.Step {
	var moves step.Step
	for _, path := range paths {
		from := filepath.Join(u.lane.Worktree.Path, filepath.FromSlash(path))
		to := from
		for exists(to) {
			to = filepath.Join(filepath.Dir(to), "local."+filepath.Base(to))
		}
		moves = moves.Then(step.Program("mv", from, to))
	}
	return moves
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
