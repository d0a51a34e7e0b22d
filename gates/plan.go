package gates

import (
	"cmp"
	"context"
	"io/fs"
	"path/filepath"
	"slices"
	"time"

	"gitgm/gates/internal/gate"
	"gitgm/gates/internal/plan"
	"gitgm/gitops"
	"gitgm/prd"
)

// Plan returns the current worktree's plan, or in a bare repository the base's,
// with the progress that is known. With no plan it is empty, and never nil.
func (p *Project) Plan() (*prd.Plan, error) {
	return gate.Shared(p.scene, currentPlanKey{}, func() (*prd.Plan, error) {
		started := time.Now()
		read, err := p.withAllLanes(p.withClaimedItems(p.writtenPlan()))
		if log := p.Repo().Logger("plan"); err != nil {
			log.Debug("cannot be read", "cause", err)
		} else {
			log.Debug("read", "sources", Some(read.Sources), "items", len(read.Items), "took", time.Since(started))
		}
		return read, err
	})
}

// PlanAt returns the plan that a commit holds, with the progress that is known.
func (p *Project) PlanAt(commit gitops.OID) (*prd.Plan, error) {
	return p.withAllLanes(p.committedPlan(commit))
}

// WaveOptions returns the settings' terms for the independence test.
func (p *Project) WaveOptions() prd.WaveOptions { return p.scene.WaveOptions() }

type (
	currentPlanKey struct{}
	commitPlanKey  struct{ commit gitops.OID }
	planHomeKey    struct{ dir string }
)

func (p *Project) writtenPlan() (*prd.Plan, error) {
	if root := p.Repo().Root; root != "" {
		return p.worktreePlan(root)
	}
	base, err := p.Repo().FindBase(p.Config().Base)
	if err != nil {
		return nil, err
	}
	return p.committedPlan(base.ID)
}

func (p *Project) committedPlan(commit gitops.OID) (*prd.Plan, error) {
	return gate.Shared(p.scene, commitPlanKey{commit}, func() (*prd.Plan, error) {
		return prd.Load(p.Repo().FS(commit, nil), prd.LoadOptions{})
	})
}

// planOf returns the plan that a subject is held to. It takes progress from the
// subject's own lanes, so that a commit's check does not scan them twice.
func (p *Project) planOf(s *gate.Subject) (written *prd.Plan, err error) {
	switch {
	case s.Lane.Number > 0:
		written, err = p.trustedPlan(s.Lane)
	case s.View == gate.Commits:
		written, err = p.committedPlan(s.Lane.Head)
	case s.View != gate.Worktree && s.ChangesPlan():
		written, err = p.loadPlan(p.Repo().FS(s.Lane.Head, s.Lane.SinceHead()), s.Lane.Head)
	default:
		written, err = p.worktreePlan(s.Lane.Worktree.Path)
	}
	if err == nil && len(written.Sources) == 0 && p.Repo().Root != "" {
		written, err = p.writtenPlan() // it may be untracked
	}
	if s.View != gate.Commits {
		written, err = p.withClaimedItems(written, err)
	}
	if err != nil || !hasOpenItems(written) {
		return written, err
	}
	return p.withProgress(written, append([]*gitops.Lane{s.Lane}, s.Others...))
}

// trustedPlan is the base's plan, with the files that a pull request adds to
// it. An edit could widen the very item that the pull request is held to.
func (p *Project) trustedPlan(lane *gitops.Lane) (*prd.Plan, error) {
	base := cmp.Or(p.opts.SettingsFrom, lane.Base.ID)
	added := slices.DeleteFunc(slices.Clone(lane.SinceFork()), func(change gitops.Change) bool {
		if !prd.IsPlanFile(change.Path) {
			return true
		}
		inBase, err := p.Repo().BlobAt(base, change.Path)
		return inBase.Exists() || err != nil
	})
	if len(added) == 0 {
		return p.committedPlan(base)
	}
	return prd.Load(p.Repo().FS(base, added), prd.LoadOptions{})
}

func (p *Project) worktreePlan(dir string) (*prd.Plan, error) {
	home, err := p.planHome(dir)
	return home.plan, err
}

// planHome is a plan as it is written, and the worktree that holds it.
type planHome struct {
	dir  string
	plan *prd.Plan
}

// planHome reads a worktree's plan, or the main worktree's if it has none.
func (p *Project) planHome(dir string) (planHome, error) {
	return gate.Shared(p.scene, planHomeKey{dir}, func() (planHome, error) {
		worktrees, err := p.Repo().Worktrees()
		if err != nil {
			return planHome{}, err
		}
		var own gitops.Worktree
		if i := slices.IndexFunc(worktrees, func(w gitops.Worktree) bool { return w.Path == dir }); i >= 0 {
			own = worktrees[i]
		}
		tie, tied := ReadTie(own.GitDir)
		if home := orOwn(tie.Plan, dir); home != dir {
			return p.planHome(home)
		}
		files, err := gitops.OpenWorktreeFS(dir)
		if err != nil {
			return planHome{}, err
		}
		defer files.Close()
		written, err := p.loadPlan(files, own.Head)
		if err == nil && !tied && len(written.Sources) == 0 && len(worktrees) > 0 && worktrees[0].Path != dir {
			return p.planHome(worktrees[0].Path)
		}
		return planHome{dir, written}, err
	})
}

// loadPlan counts a GSD summary once head holds it, or if head lacks its plan too.
func (p *Project) loadPlan(files fs.FS, head gitops.OID) (*prd.Plan, error) {
	var failure error
	committed := func(path string) bool {
		blob, err := p.Repo().BlobAt(head, path)
		if err != nil {
			failure = err
		}
		return blob.Exists()
	}
	written, err := prd.Load(files, prd.LoadOptions{
		SummaryCounts: func(source, summary string) bool { return committed(summary) || !committed(source) },
	})
	if failure != nil {
		return nil, failure
	}
	return written, err
}

func hasOpenItems(written *prd.Plan) bool {
	return slices.ContainsFunc(written.Items, func(item prd.Item) bool { return !item.Done() })
}

func (p *Project) withAllLanes(written *prd.Plan, err error) (*prd.Plan, error) {
	if err != nil || !hasOpenItems(written) {
		return written, err
	}
	lanes, err := p.Lanes()
	if err != nil {
		return nil, err
	}
	return p.withProgress(written, lanes.List)
}

// PlanEditor returns an editor for the files that Plan reads. A first plan is
// made in the main worktree, where every lane finds it.
func (p *Project) PlanEditor() (prd.Editor, error) {
	if p.Repo().Root == "" {
		return prd.Editor{}, errBarePlan
	}
	home, err := p.planHome(p.Repo().Root)
	if _, tied := ReadTie(p.Repo().GitDir); tied && err == nil && home.dir != p.Repo().Root {
		return prd.Editor{}, errTiedPlan()
	}
	return prd.Editor{Root: home.dir, LockFile: filepath.Join(p.Repo().StateDir(), "plan.lock")}, err
}

// FillGaps adds an item for each subsystem that cannot be inspected and has none
// yet, and returns their ids.
func (p *Project) FillGaps(ctx context.Context) ([]string, error) {
	current, err := p.Plan()
	if err != nil {
		return nil, err
	}
	editor, err := p.PlanEditor()
	if err != nil {
		return nil, err
	}
	var added []string
	for _, item := range plan.GapItems(p.Config(), current) {
		if _, err := editor.Add(ctx, item); err != nil {
			return added, err
		}
		added = append(added, item.ID)
	}
	return added, nil
}
