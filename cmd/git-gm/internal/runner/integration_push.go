package runner

import (
	"errors"
	"fmt"
	"strings"

	"gitgm/gates"
	"gitgm/gates/saving"
	"gitgm/gitops"
	"gitgm/gitops/lane"
	"gitgm/gitops/remotes"
)

// checkPush fails before any agent starts if the run's branches could not be pushed.
// They hold the user's unpushed commits, which are easier to mend while no other branch does.
func (in *integration) checkPush(p *gates.Project) error {
	config := p.Repo().Config()
	if config.PushRemote(in.branch) == "" {
		return fmt.Errorf("--push needs to know which of %s is yours: git config remote.pushDefault NAME", strings.Join(config.Remotes(), ", "))
	}
	here, err := p.CurrentLane()
	if err != nil {
		return err
	}
	if err := checkOutgoing(p, here); err != nil {
		return fmt.Errorf("--push would publish the commits of %s, and %w", here.Name, err)
	}
	return nil
}

// checkOutgoing is what a checkpoint asks of the commits that it would publish.
func checkOutgoing(p *gates.Project, lane *gitops.Lane) error {
	err := saving.CheckPush(p.Alone(lane))
	if unsafe, isUnsafe := errors.AsType[*saving.UnsafePush](err); isUnsafe {
		return fmt.Errorf("%w\n%s", unsafe, unsafe.Next.Line())
	}
	return err
}

// push pushes the integration branch, and reports whether the remote has it.
func (in *integration) push(p *gates.Project) bool {
	own, err := lane.OfBranch(p.Repo(), in.branch)
	if err == nil && own == nil {
		return false
	}
	if err == nil {
		err = pushLane(p, own)
	}
	if err != nil {
		in.progress.Notice("%s is not pushed: %v", in.branch, err)
	}
	return err == nil
}

func pushLane(p *gates.Project, lane *gitops.Lane) error {
	to, err := remotes.DestinationOf(p.Repo(), lane)
	if err != nil || to.ID == lane.Head {
		return err
	}
	if err := checkOutgoing(p, lane); err != nil {
		return err
	}
	return remotes.PushBranch(p.Repo(), to, lane.Head, nil)
}
