package gates

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"sync"
	"time"

	"gitgm/gates/internal/config"
	"gitgm/gates/internal/gate"
	"gitgm/gates/ledger"
	"gitgm/gates/plansource"
	"gitgm/gates/step"
	"gitgm/gitops"
	"gitgm/gitops/binding"
	"gitgm/gitops/lane"
)

// Options say how to open a project.
type Options struct {
	// Dir is any folder in the repository. When empty, the current folder and git's variables decide.
	Dir string
	// Env holds extra KEY=value settings for every git process.
	Env []string
	// SettingsFrom is the commit whose .gm.yml counts. When empty it is the
	// worktree's file, or in a bare repository the base's.
	SettingsFrom gitops.OID
	// Base overrides the base that the settings name.
	Base string
	// Lanes, when not nil, stand in for the repository's worktrees and branches.
	Lanes []lane.Spec
	// Focus, when not nil, holds the paths of an edit that is about to be judged.
	// In other worktrees only those must be current; the rest may be as last seen.
	Focus []string
	// OwnFocus is the same for the current worktree, for a caller that knows what has changed there.
	OwnFocus []string
	// AllLanes finds the merged, stale and empty lanes too, as an audit needs.
	AllLanes bool
	// Equals ranks branches with no worktree and no claim like any other lane.
	Equals bool
	// Progress, when not nil, hears of work that takes long enough to notice.
	Progress func(task string, done, total int)
}

// Project is one look at a repository with its settings. It reads each thing
// once, so open a new one after changing the repository.
type Project struct {
	inputs *gate.Inputs
	opts   Options
	lanes  func() (*gitops.Lanes, error)
}

// Open finds the repository and reads its settings.
func Open(ctx context.Context, opts Options) (*Project, error) {
	repo, err := gitops.Open(ctx, gitops.OpenOptions{Dir: opts.Dir, Env: opts.Env})
	if err != nil {
		return nil, err
	}
	settings, err := loadConfig(repo, opts.SettingsFrom)
	if err != nil {
		repo.Close()
		return nil, err
	}
	planBase := settings.Base
	if opts.Base != "" {
		settings.Base = opts.Base
	}
	p := &Project{opts: opts}
	p.inputs = &gate.Inputs{Repo: repo, Config: settings, ClaimOf: p.ClaimOf, PlanOf: p.planOf, Equals: opts.Equals, Progress: opts.Progress}
	p.inputs.Ledger = ledger.Open(repo)
	p.inputs.RivalClaims = p.rivalClaims
	if repo.Root == "" {
		planBase = settings.Base
	}
	p.inputs.Plans = plansource.Open(repo, p.inputs.Ledger, planBase)
	p.inputs.HasLanded = p.hasLanded
	p.lanes = sync.OnceValues(func() (*gitops.Lanes, error) { return lane.Find(repo, p.laneOptions()) })
	return p, nil
}

// Reopen takes a new look with the same options, after the repository has changed. The caller closes it.
func (p *Project) Reopen(ctx context.Context) (*Project, error) { return Open(ctx, p.opts) }

// Close ends the project's git processes.
func (p *Project) Close() { p.inputs.Repo.Close() }

// Repo returns the repository.
func (p *Project) Repo() *gitops.Repo { return p.inputs.Repo }

// Config returns the settings.
func (p *Project) Config() *Config { return p.inputs.Config }

// Lanes returns the lanes that are at work.
func (p *Project) Lanes() (*gitops.Lanes, error) { return p.lanes() }

// CurrentLane returns the lane of the worktree that the project was opened in.
func (p *Project) CurrentLane() (*gitops.Lane, error) {
	lanes, err := p.Lanes()
	if err != nil {
		return nil, err
	}
	return currentOf(lanes)
}

func currentOf(lanes *gitops.Lanes) (*gitops.Lane, error) {
	if lanes.Current == nil {
		return nil, fmt.Errorf("this needs a worktree, and the repository is bare: try %s, or %s", step.GM("status"), step.GM("check", "--range", "A..B"))
	}
	return lanes.Current, nil
}

func (p *Project) laneOptions() lane.Options {
	settings := p.Config()
	return lane.Options{
		Base: settings.Base, StaleAfter: time.Duration(settings.StaleAfter),
		Ignore: settings.IgnoreLanes.Match, Only: p.opts.Lanes, Focus: p.opts.Focus, OwnFocus: p.opts.OwnFocus, All: p.opts.AllLanes,
	}
}

func isHalfDone(repo *gitops.Repo) bool {
	worktrees, _ := repo.Worktrees()
	for _, w := range worktrees {
		if w.Path == repo.Root {
			return w.Operation != ""
		}
	}
	return false
}

func loadConfig(repo *gitops.Repo, from gitops.OID) (*Config, error) {
	content, err := readConfig(repo, from)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("cannot read %s: %w", config.File, err)
	}
	// Work must be savable in the middle of a merge, even one that clashes in the settings.
	if from == "" && config.ConflictIn(content) != nil {
		if head, err := repo.ResolveCommit("HEAD"); err == nil && isHalfDone(repo) {
			content, _ = readConfig(repo, head) // if HEAD has none, the defaults count
		}
	}
	settings, err := config.Parse(content, ruleIDs())
	if err != nil {
		return nil, settingsError{err}
	}
	if run, inRun := binding.OfWorktree(repo.GitDir); inRun && from == "" {
		settings.Push = run.Push
	}
	return settings, nil
}

// ErrSettings is, for errors.Is, what Open returns when .gm.yml is not valid.
var ErrSettings = errors.New("the settings are not valid")

type settingsError struct{ error }

func (e settingsError) Unwrap() error      { return e.error }
func (settingsError) Is(target error) bool { return target == ErrSettings }

func readConfig(repo *gitops.Repo, from gitops.OID) ([]byte, error) {
	if from == "" && repo.Root == "" {
		base, err := repo.FindBase("")
		if err != nil {
			return nil, err
		}
		from = base.ID
	}
	if from != "" || repo.Root == "" {
		return repo.FilesAt(from).Read(config.File)
	}
	run, _ := binding.OfWorktree(repo.GitDir)
	file, err := gitops.OpenInWorktree(run.SettingsDir(repo.Root), config.File)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, config.MaxSize+1))
}

// Inputs returns what every gate reads besides its subject.
func (p *Project) Inputs() *Inputs { return p.inputs }
