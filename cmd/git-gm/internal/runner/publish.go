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
func (r *run) checkPush(p *gates.Project) error {
	config := p.Repo().Config()
	if config.PushRemote(r.Into) == "" {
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
	if held, isHeld := errors.AsType[*saving.UnsafePush](err); isHeld {
		return fmt.Errorf("%w\n%s", held, held.Next.Line())
	}
	return err
}

// publish pushes the integration branch, and reports whether the remote has it.
func (r *run) publish(p *gates.Project) bool {
	lane := lane.BranchLane(p.Repo(), r.Into)
	if lane == nil {
		return false
	}
	err := push(p, lane)
	if err != nil {
		r.notice("%s is not pushed: %v", r.Into, err)
	}
	return err == nil
}

func push(p *gates.Project, lane *gitops.Lane) error {
	to, err := remotes.DestinationOf(p.Repo(), lane)
	if err != nil || to.ID == lane.Head {
		return err
	}
	if err := checkOutgoing(p, lane); err != nil {
		return err
	}
	return remotes.PushBranch(p.Repo(), to, lane.Head, nil)
}

// unpublish deletes the remote's copy of a lane, unless someone else has pushed to it.
func (r *run) unpublish(p *gates.Project, lane *gitops.Lane) {
	repo := p.Repo()
	to, err := remotes.DestinationOf(repo, lane)
	if err != nil || to.ID == "" || p.Inputs().IsLongLived(lane.Branch) {
		return
	}
	if ours, _ := repo.IsAncestor(to.ID, gitops.OID(lane.Ref)); !ours {
		return
	}
	if err := remotes.DeleteBranch(repo, to); err != nil {
		r.notice("%s is left on %s: %v", lane.Branch, to.RemoteName(), err)
	}
}
