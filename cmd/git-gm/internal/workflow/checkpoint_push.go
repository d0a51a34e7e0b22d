package workflow

import (
	"errors"
	"fmt"

	"gitgm/gates"
	"gitgm/gates/saving"
	"gitgm/gates/step"
	"gitgm/gitops"
	"gitgm/gitops/remotes"
	"gitgm/gitops/save"
)

// pushIfAllowed pushes the lane if it may, and otherwise says why not.
func (s *Saved) pushIfAllowed(project *gates.Project, opts CheckpointOptions) error {
	lane, err := project.CurrentLane()
	if err != nil || lane.Head == "" {
		return err
	}
	repo := project.Repo()
	to, errTo := remotes.DestinationOf(repo, lane)
	unpushed, errUnpushed := remotes.Unpushed(repo, lane)
	if err := errors.Join(errTo, errUnpushed); err != nil {
		return err
	}
	s.Commit = lane.Head
	switch {
	case to.Remote != "" && len(unpushed[lane.Name]) == 0:
		s.Pushed = true
		if to.ID == lane.Head {
			s.Remote = to.RemoteName()
		}
	case to.Branch == "":
		s.Reason = "HEAD is detached"
		s.Next = step.Git("switch", "-c", "work/"+lane.Head.Short()).Then(step.GM("checkpoint"))
		s.Snapshot, err = snapshotWork(project, lane, nil, "")
		return err
	case opts.NoPush, !opts.Push && !project.Config().Push:
	case len(to.Choices) > 0:
		s.Reason = "no remote is known to be this branch's own"
		s.Next = saving.ChooseRemote(to.Choices)
	case to.Remote == "":
		s.Reason = "there is no remote"
	case !opts.Push && lane.OnBase():
		s.Reason = lane.Branch + " is the base branch, which --push pushes"
	case !opts.Push && isLongLived(project, to):
		s.Reason = lane.Branch + " is a long-lived branch, which --push pushes"
	case !opts.Push && saving.OwnName(project.Inputs(), lane) != "":
		s.Reason = "another clone's " + lane.Branch + " won this lane's item, and a push would take its place on the remote"
		s.Next = step.Git("branch", "-m", saving.OwnName(project.Inputs(), lane)).Then(step.GM("checkpoint"))
	default:
		s.push(project, lane, to, opts.Push)
	}
	if s.Refused {
		s.Snapshot, err = snapshotWork(project, lane, nil, "")
		return err
	}
	// A snapshot that cannot be dropped is only clutter.
	_ = save.DropSnapshots(repo, lane.Name, lane.Head)
	return nil
}

// isLongLived may ask the remote for its default branch, since a push is about to follow.
func isLongLived(project *gates.Project, to remotes.Destination) bool {
	if project.Inputs().IsLongLived(to.Branch) {
		return true
	}
	remotes.LearnDefaultBranch(project.Repo(), to.Remote)
	return project.Inputs().IsLongLived(to.Branch)
}

// push publishes the very commits that it has judged. Asked says that the user gave --push, which passes all but a secret.
func (s *Saved) push(project *gates.Project, lane *gitops.Lane, to remotes.Destination, asked bool) {
	err := saving.CheckPush(project.Alone(lane))
	unsafe, isUnsafe := errors.AsType[*saving.UnsafePush](err)
	switch {
	case isUnsafe && unsafe.HasSecret():
		s.refuse(fmt.Sprintf("%s\nif that is no secret: %s", unsafe, step.GM("explain", "completion/secret")), unsafe.Next)
		return
	case isUnsafe && !asked:
		s.refuse(unsafe.Error()+"\n--push pushes that too", unsafe.Next)
		return
	case !isUnsafe && err != nil:
		s.refuse(err.Error(), step.GM("doctor"))
		return
	}
	if refusal := remotes.PushBranch(project.Repo(), to, lane.Head, checkpointEnv); refusal != nil {
		s.refuse(refusal.Error(), pushAdvice(project, lane, to, refusal))
		return
	}
	s.Pushed = true
	s.Remote = to.RemoteName()
}

func (s *Saved) refuse(reason string, next step.Step) {
	s.Refused = true
	s.Reason = reason
	s.Next = next
}

func pushAdvice(project *gates.Project, lane *gitops.Lane, to remotes.Destination, refusal error) step.Step {
	divergence := remotes.Overtaken
	if !errors.Is(refusal, remotes.ErrOvertaken) {
		divergence = remotes.DivergenceOf(project.Repo(), lane, to)
	}
	command := saving.PushCommand(project.Inputs(), lane, to, divergence)
	if divergence == remotes.FastForward {
		return step.Say("mend that, then").Run(command)
	}
	return command
}
