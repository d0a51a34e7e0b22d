package gates

import (
	"slices"
	"sync"

	"gitgm/gates/internal/gate"
	"gitgm/gitops"
	"gitgm/gitops/lane"
)

// commit is what is about to be committed, with a search for lanes that has yet to read the other worktrees.
type commit struct {
	project *Project
	search  *lane.Search
	// before and after are the lane without the staged changes, and with them.
	before, after *gitops.Lane
	staged        []gitops.Change
}

func (p *Project) readCommit() (*commit, error) {
	repo := p.Repo()
	state, err := repo.State()
	if err != nil {
		return nil, err
	}
	own := slices.IndexFunc(state.Worktrees, func(w gitops.Worktree) bool { return w.Path == repo.Root })
	if own < 0 || p.laneOpts.Only != nil {
		return nil, errBare()
	}
	// Git reads the index while the lanes are found.
	staged := sync.OnceValues(func() ([]gitops.Change, error) { return repo.Index().Staged(state.Worktrees[own].Head) })
	go staged() //nolint:errcheck // the result is taken below
	opts := p.laneOpts
	opts.SkipOwnWorktree = true
	c := &commit{project: p}
	c.search, err = lane.Begin(repo, opts)
	if err != nil {
		return nil, err
	}
	c.before = c.search.Current()
	c.staged, err = staged()
	c.after = c.before.With(c.staged)
	return c, err
}

func (p *Project) stagedSubject() (*Subject, error) {
	c, err := p.readCommit()
	if err != nil {
		return nil, err
	}
	c.search.Read(nil, everyLane)
	return c.subject(c.search.Lanes().List), nil
}

func everyLane(*gitops.Lane) bool { return true }

func (c *commit) subject(lanes []*gitops.Lane) *Subject {
	step, others := withoutSquashed(c.project.Repo(), c.before, c.staged, lanes)
	return c.project.stepSubject(gate.Index, c.before, c.after, step, others)
}

// withoutSquashed takes out what "git merge --squash" brought in, and the lane that it came from.
func withoutSquashed(repo *gitops.Repo, own *gitops.Lane, staged []gitops.Change, lanes []*gitops.Lane) ([]gitops.Change, []*gitops.Lane) {
	tip, brought := lane.Squashed(repo, own)
	if tip == "" {
		return staged, lanes
	}
	theirs := map[string]gitops.Change{}
	for _, change := range brought {
		theirs[change.Path] = change
	}
	rest := slices.DeleteFunc(slices.Clone(staged), func(c gitops.Change) bool {
		change, found := theirs[c.Path]
		return found && change.New == c.New
	})
	return rest, slices.DeleteFunc(slices.Clone(lanes), func(other *gitops.Lane) bool { return other.Head == tip })
}
