package gates

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"gitgm/gates/internal/gate"
	"gitgm/gates/internal/plan"
	"gitgm/gitops"
	"gitgm/prd"
)

// Plan returns the current worktree's plan, or in a bare repository the base's,
// with the progress that is known. With no plan it is empty, and never nil.
func (p *Project) Plan() (*prd.Plan, error) {
	if root := p.Repo().Root; root != "" {
		return p.worktreePlan(root)
	}
	base, err := p.Repo().FindBase(p.Config().Base)
	if err != nil {
		return nil, err
	}
	return p.PlanAt(base.ID)
}

type (
	commitPlanKey   struct{ commit gitops.OID }
	worktreePlanKey struct{ dir string }
	planHomeKey     struct{ dir string }
)

// PlanAt returns the plan that a commit holds, with the progress that is known.
func (p *Project) PlanAt(commit gitops.OID) (*prd.Plan, error) {
	return gate.Shared(p.scene, commitPlanKey{commit}, func() (*prd.Plan, error) {
		return p.withProgress(prd.Load(p.Repo().FS(commit, nil), prd.LoadOptions{}))
	})
}

// WaveOptions returns the settings' terms for the independence test.
func (p *Project) WaveOptions() prd.WaveOptions { return p.scene.WaveOptions() }

// planOf returns the plan that a subject is held to.
func (p *Project) planOf(s *gate.Subject) (*prd.Plan, error) {
	var held *prd.Plan
	var err error
	switch {
	case s.View == gate.Commits:
		held, err = p.PlanAt(s.Lane.Head)
	case s.View != gate.Worktree && s.ChangesPlan():
		held, err = p.withProgress(p.loadPlan(p.Repo().FS(s.Lane.Head, s.Lane.SinceHead()), s.Lane.Head))
	default:
		return p.worktreePlan(s.Lane.Worktree.Path)
	}
	if err == nil && len(held.Sources) == 0 && p.Repo().Root != "" {
		return p.Plan() // it may be untracked
	}
	return held, err
}

func (p *Project) worktreePlan(dir string) (*prd.Plan, error) {
	return gate.Shared(p.scene, worktreePlanKey{dir}, func() (*prd.Plan, error) {
		home, err := p.planHome(dir)
		return p.withProgress(home.plan, err)
	})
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
		// A link may lead elsewhere in the worktree, but not out of it.
		root, err := os.OpenRoot(dir)
		if err != nil {
			return planHome{}, err
		}
		defer root.Close()
		var head gitops.OID
		if i := slices.IndexFunc(worktrees, func(w gitops.Worktree) bool { return w.Path == dir }); i >= 0 {
			head = worktrees[i].Head
		}
		written, err := p.loadPlan(root.FS(), head)
		if err == nil && len(written.Sources) == 0 && len(worktrees) > 0 && worktrees[0].Path != dir {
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

// withProgress lays the claims, and their lanes' diffs, over a plan.
func (p *Project) withProgress(written *prd.Plan, err error) (*prd.Plan, error) {
	if err != nil || !slices.ContainsFunc(written.Items, func(item prd.Item) bool { return !item.Done() }) {
		return written, err
	}
	lanes, err := p.Lanes()
	if err != nil {
		return nil, err
	}
	progress := prd.Progress{Status: map[string]prd.Status{}, Changed: map[string][]string{}}
	for _, lane := range lanes.List {
		if claim, ok := p.claimOf(lane); ok {
			progress.Status[claim.Item] = prd.InProgress
			progress.Changed[claim.Item] = slices.DeleteFunc(gitops.Paths(lane.Changes), p.Config().Ignores)
		}
	}
	return written.With(progress), nil
}

// PlanEditor returns an editor for the files that Plan reads. A first plan is
// made in the main worktree, where every lane finds it.
func (p *Project) PlanEditor() (prd.Editor, error) {
	if p.Repo().Root == "" {
		return prd.Editor{}, errBarePlan
	}
	home, err := p.planHome(p.Repo().Root)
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
