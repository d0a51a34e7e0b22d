package runner

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"gitgm/cmd/git-gm/internal/sorted"
	"gitgm/cmd/git-gm/internal/workflow"
	"gitgm/gates"
	"gitgm/gates/phrase"
	"gitgm/gates/saving"
	"gitgm/gitops"
	"gitgm/gitops/checkout"
	"gitgm/gitops/lane"
	"gitgm/gitops/save"
	"gitgm/gitops/uncommitted"
	"gitgm/prd/formats"
)

// findOrMakeWorktree gets the planning worktree, and makes its plan the run's.
func (g *goalRun) findOrMakeWorktree(p *gates.Project) error {
	lanes, err := lane.OfRun(p.Repo(), g.run.opts.Into)
	if err != nil {
		return err
	}
	if earlier := lanes[g.key]; earlier != nil {
		g.planning = g.run.laneFor(g.key, earlier)
		err = g.planning.reattach(p.Repo())
	} else {
		err = g.makeWorktree(p)
	}
	if err != nil {
		return err
	}
	g.run.planDir = g.planning.Worktree.Path
	if err := g.planning.bind(g.planning.isPrepared()); err != nil {
		return err
	}
	g.state.NewLane = nil
	return g.saveState()
}

// makeWorktree saves the lane's names first, so that the next run can remove it if this one is killed before it is bound.
func (g *goalRun) makeWorktree(p *gates.Project) error {
	repo := p.Repo()
	if g.state.NewLane != nil {
		if err := removeHalfMade(p, *g.state.NewLane, g.run.opts.Into); err != nil {
			return err
		}
	}
	tip, err := repo.BranchTip(g.run.opts.Into)
	if err != nil {
		return err
	}
	g.state.NewLane, err = nextLaneNames(repo, g.key)
	if err != nil {
		return err
	}
	g.state.Drafted = false
	if err := g.saveState(); err != nil {
		return err
	}
	made, err := checkout.AddLane(repo, workflow.LaneBranchPrefix, g.key, tip)
	if err != nil {
		return err
	}
	g.planning = g.run.laneFor(g.key, made)
	return nil
}

// allowedChanges says what may stay of the changes in the planning worktree. The zero value allows none.
type allowedChanges struct {
	isAllowed func(path string) bool
	// message is for the commit that holds them.
	message string
}

var noChanges = allowedChanges{}

func planChanges(message string) allowedChanges {
	return allowedChanges{isAllowed: formats.IsPlanning, message: message}
}

// runAgent runs an agent in the planning worktree, and keeps only the allowed changes.
func (g *goalRun) runAgent(cmd command, allowed allowedChanges) (agent commandResult, err error) {
	err = g.restrict(allowed, func() (err error) {
		agent, err = g.run.launcher.run(cmd)
		return err
	})
	if err == nil {
		g.outcome.countAgent(agent)
	}
	return agent, err
}

// restrict lets work change the planning worktree, and afterwards keeps only the allowed changes, whether or not it failed.
func (g *goalRun) restrict(allowed allowedChanges, work func() error) error {
	var before gitops.OID
	err := g.planning.open(func(_ *gates.Project, lane *gitops.Lane) error {
		before = lane.Head
		return nil
	})
	if err != nil {
		return err
	}
	errWork := work()
	errKeep := g.planning.open(func(p *gates.Project, lane *gitops.Lane) error { return g.keepOnly(allowed, before, p, lane) })
	return cmp.Or(errWork, errKeep)
}

// discardUncommitted moves the planning worktree's uncommitted files to a snapshot.
func (g *goalRun) discardUncommitted(p *gates.Project, lane *gitops.Lane) error {
	return g.keepOnly(noChanges, lane.Head, p, lane)
}

// keepOnly commits the allowed changes on top of since, and moves all other changes since then, committed or not, to a snapshot.
func (g *goalRun) keepOnly(allowed allowedChanges, since gitops.OID, p *gates.Project, lane *gitops.Lane) error {
	repo := p.Repo()
	checkout.ClearLocks(repo, lane.Worktree)
	if lane.Head == since && len(lane.Uncommitted) == 0 {
		return nil
	}
	kept, dropped, err := allowed.split(p, lane, since)
	if err != nil {
		return err
	}
	next, err := commitFiles(repo, since, kept, allowed.message)
	if err != nil {
		return err
	}
	atRisk, err := g.run.guard(p, lane).AtRiskFromClean(next)
	if err != nil {
		return err
	}
	if err := g.snapshotDropped(repo, lane, dropped, atRisk); err != nil {
		return err
	}
	return checkout.ResetAndClean(repo, lane.Worktree, next)
}

// split divides a lane's changes since a commit. It returns the contents of those that may stay, and names the others for the user.
func (a allowedChanges) split(p *gates.Project, lane *gitops.Lane, since gitops.OID) (kept map[string][]byte, dropped []string, err error) {
	committed, err := p.Repo().Diff(since, lane.Head)
	if err != nil {
		return nil, nil, err
	}
	work, err := saving.Uncommitted(p.Alone(lane))
	if err != nil {
		return nil, nil, err
	}
	whyLeftOut := map[string]string{}
	for _, w := range work {
		whyLeftOut[w.Path] = w.Why
	}
	kept = map[string][]byte{}
	for _, path := range sorted.Union(gitops.Paths(committed), gitops.UncommittedPaths(lane.Uncommitted)) {
		switch {
		case whyLeftOut[path] != "":
			dropped = append(dropped, fmt.Sprintf("%s (%s)", path, whyLeftOut[path]))
		case a.isAllowed == nil || !a.isAllowed(path):
			dropped = append(dropped, path)
		default:
			kept[path], err = p.Repo().FilesOf(lane).Read(path)
			if err != nil && !errors.Is(err, fs.ErrNotExist) {
				return nil, nil, err
			}
		}
	}
	return kept, dropped, nil
}

// snapshotDropped keeps the lane's commits and the files at risk under one ref, if any change is dropped.
func (g *goalRun) snapshotDropped(repo *gitops.Repo, lane *gitops.Lane, dropped []string, atRisk []uncommitted.Entry) error {
	inStatus := gitops.UncommittedPaths(lane.Uncommitted)
	for _, file := range atRisk {
		if !slices.Contains(inStatus, file.Path) {
			dropped = append(dropped, file.Path)
		}
	}
	if len(dropped) == 0 {
		return nil
	}
	refs, err := save.SnapshotEntries(repo, lane.Name, "Keep what a goal's agent was not asked for", atRisk)
	if err != nil {
		return err
	}
	for _, ref := range refs {
		g.tell(fmt.Sprintf("changes to %s were not asked for, and are set aside in %s", phrase.Some(dropped), ref.Name))
	}
	return nil
}

// commitFiles makes a commit with these contents on top of another, unless that changes nothing. Nil content deletes a file.
func commitFiles(repo *gitops.Repo, parent gitops.OID, contents map[string][]byte, message string) (gitops.OID, error) {
	if len(contents) == 0 {
		return parent, nil
	}
	tree, err := repo.TreeWithFiles(parent, contents)
	if err != nil {
		return parent, err
	}
	parentTree, err := repo.TreeOf(parent)
	if err != nil || tree == parentTree {
		return parent, err
	}
	return repo.NewCommit(tree, message+"\n", parent)
}
