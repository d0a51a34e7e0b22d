package buildon

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"gitgm/gates"
	"gitgm/gates/saving"
	"gitgm/gates/step"
	"gitgm/gitops"
)

// commit is the one that is being judged.
type commit struct {
	project *gates.Project
	// lane has all of the worktree's changes, and staged those that the commit takes.
	lane   *gitops.Lane
	staged []gitops.Change
	// isUnderWay is set in a hook: git makes the commit unless it is refused.
	isUnderWay bool
	// typed holds git's arguments, where they can be read and run again.
	typed []string
	// takesAll is set for "commit -a", and takesNamed for "commit PATH".
	takesAll, takesNamed bool
	// hidesUnstaged is set under the pre-commit framework, which puts unstaged changes aside while its hooks run.
	hidesUnstaged bool
}

func readCommit(project *gates.Project) (*commit, error) {
	lane, err := project.CurrentLane()
	if err != nil {
		return nil, err
	}
	staged, err := project.Repo().Index().Staged(lane.Head)
	c := &commit{project: project, lane: lane, staged: staged}
	// Git tells its hook which index the commit is made from.
	index := os.Getenv("GIT_INDEX_FILE")
	if index != "" {
		c.isUnderWay = true
		c.typed = typedCommit(readProcess, os.Getppid())
		c.takesAll = filepath.Base(index) == "index.lock"
		c.takesNamed = strings.HasPrefix(filepath.Base(index), "next-index")
		c.hidesUnstaged = os.Getenv("PRE_COMMIT") != ""
	}
	return c, err
}

// again is the command that makes the commit, with these options of git's own.
func (c *commit) again(options []string) step.Step {
	git := step.Git(options...)
	if c.typed != nil {
		return git.With(c.typed...)
	}
	git = git.With("commit", "-m", step.Blank)
	switch {
	case c.takesAll:
		return git.With("-a")
	case c.takesNamed:
		return git.With("--").With(saving.Arguments(c.project.Alone(c.lane), gitops.Paths(c.staged)...)...)
	}
	return git
}

// beforeMerge puts a command before a step's merge of a lane, and has git put aside what the commit leaves in the merge's way.
func (c *commit) beforeMerge(next, save step.Step, other string) (step.Step, error) {
	if slices.ContainsFunc(c.typed, namesRepository) {
		next = next.In(c.project.Repo().Root)
	}
	// The base comes in by an update, which itself says what is left in its way.
	if other == c.lane.Base.Name {
		return next.SavingWith(save), nil
	}
	inTheWay, err := c.leftInTheWayOf(other)
	if err != nil {
		return next, err
	}
	if len(inTheWay) > 0 || c.takesNamed || c.hidesUnstaged {
		next = next.WithAfterSave("--autostash")
	}
	// Git stashes only the files that it knows.
	var add step.Step
	untracked := slices.DeleteFunc(inTheWay, func(file gitops.Uncommitted) bool { return file.State != gitops.Untracked })
	if len(untracked) > 0 {
		add = saving.AddCommand(c.project.Alone(c.lane), gitops.UncommittedPaths(untracked)...)
	}
	if slices.ContainsFunc(c.typed, namesRepository) {
		add = add.In(filepath.Join(c.project.Repo().Root, c.project.Repo().Prefix))
	}
	return next.SavingWith(save.Then(add)), nil
}

// leftInTheWayOf lists the files that still differ after the commit, and that a merge of a lane would write.
func (c *commit) leftInTheWayOf(name string) ([]gitops.Uncommitted, error) {
	lanes, err := c.project.Lanes()
	if err != nil {
		return nil, err
	}
	other := lanes.Find(name)
	if other == nil {
		return nil, fmt.Errorf("%s is no lane", name)
	}
	brought, err := c.project.Repo().BroughtBy(c.lane.Head, other.Head)
	return slices.DeleteFunc(slices.Clone(c.lane.Uncommitted), func(file gitops.Uncommitted) bool {
		_, isBrought := gitops.ChangeAt(brought, file.Path)
		onDisk, _ := gitops.ChangeAt(c.lane.SinceHead(), file.Path)
		taken, _ := gitops.ChangeAt(c.staged, file.Path)
		return !isBrought || onDisk == taken
	}), err
}

// namesRepository picks the options with which git is run from outside the worktree.
func namesRepository(arg string) bool { return arg == "-C" || strings.HasPrefix(arg, "--git-dir") }
