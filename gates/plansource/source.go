// Package plansource decides which plan counts. Every lane holds a copy of the plan, and so do the base, the
// local base branch and its worktree. A lane is held to the merge of them all, and each edit goes to a copy
// in which it takes effect.
package plansource

import (
	"io/fs"
	"slices"
	"sync/atomic"

	"gitgm/gates/internal/once"
	"gitgm/gates/internal/policy"
	"gitgm/gates/ledger"
	"gitgm/gitops"
	"gitgm/gitops/uncommitted"
	"gitgm/prd"
	"gitgm/prd/formats"
)

// Source holds the copies of one plan. It reads each once, and is safe for concurrent use.
// Its plans are as they are written: the caller lays the ledger's progress over them.
type Source struct {
	repo   *gitops.Repo
	ledger *ledger.Ledger
	policy policy.Policy
	// name is zero for the project's own plan.
	name formats.Name
	// failure is set when no plan could be chosen.
	failure error
	read    once.Values
	memo    formats.Cache
	// ownFiles holds the paths of this worktree's plan, once that is read.
	ownFiles atomic.Value
}

// exists reports whether this worktree sees a plan with items, or one that cannot be read.
func (s *Source) exists() bool {
	view, err := s.Here()
	return err != nil || len(view.Plan.Items) > 0
}

// Base is the branch whose plan all lanes share.
func (s *Source) Base() (gitops.Base, error) { return s.repo.FindBase(s.policy.PlanBase) }

// Forget drops what was read, after the ledger or a file has changed.
func (s *Source) Forget() { s.read.Forget() }

type (
	contentKey  struct{ id string }
	worktreeKey struct{ dir string }
	viewKey     struct{ dir string }
	writtenKey  struct{ id string }
	versionsKey struct{ head gitops.OID }
	baseKey     struct{}
	preloadKey  struct{}
)

// contentOf is the same for commits that hold the same plan, and empty for one that holds none.
func (s *Source) contentOf(commit gitops.OID) (string, error) {
	if commit == "" {
		return "", nil
	}
	return s.repo.FilesAt(commit).ContentID(formats.Roots(s.name)...)
}

// At returns the plan that a commit holds, and nothing else.
func (s *Source) At(commit gitops.OID) (*prd.Plan, error) {
	written, err := s.writtenAt(commit)
	if err != nil {
		return nil, err
	}
	content, _ := s.contentOf(commit) // writtenAt has asked for it
	return once.Get(&s.read, contentKey{content}, func() (*prd.Plan, error) { return s.recognised(written, commit), nil })
}

// writtenAt is At by the files alone.
func (s *Source) writtenAt(commit gitops.OID) (*prd.Plan, error) {
	content, err := s.contentOf(commit)
	if err != nil {
		return nil, err
	}
	if content == "" {
		return &prd.Plan{}, nil
	}
	return once.Get(&s.read, writtenKey{content}, func() (*prd.Plan, error) { return s.ReadFrom(s.repo.FilesAt(commit)) })
}

// preloadOwnFiles spares a trip to git for each file that a commit shares with this worktree. A plan may have hundreds.
// What it cannot read is read from git.
func (s *Source) preloadOwnFiles() {
	once.Value(&s.read, preloadKey{}, func() bool {
		names, _ := s.ownFiles.Load().([]string)
		if len(names) == 0 {
			return false
		}
		files, err := gitops.OpenWorktreeFS(s.repo.Root)
		if err != nil {
			return false
		}
		defer files.Close()
		for _, name := range names {
			content, err := fs.ReadFile(files, name)
			if err == nil {
				s.repo.Objects.Hold(content)
			}
		}
		return true
	})
}

// inWorktree returns the plan that a worktree's files hold, and nothing else.
func (s *Source) inWorktree(w gitops.Worktree) (*prd.Plan, error) {
	return once.Get(&s.read, worktreeKey{w.Path}, func() (*prd.Plan, error) {
		written, err := s.loadWorktree(w)
		return s.recognised(written, w.Head), err
	})
}

func (s *Source) loadWorktree(w gitops.Worktree) (*prd.Plan, error) {
	files, err := gitops.OpenWorktreeFS(w.Path)
	if err != nil {
		return nil, err
	}
	defer files.Close()
	marks := uncommitted.OpenMarks(w.Path)
	defer marks.Close()
	written, err := s.load(planFiles{files, marks.Of, w.Path}, w.Head)
	if err == nil && w.Path == s.repo.Root {
		s.ownFiles.Store(written.Sources)
	}
	return written, err
}

// load counts a summary once head holds it, or if head lacks its item's file too.
func (s *Source) load(files planFiles, head gitops.OID) (*prd.Plan, error) {
	var failure error
	committed := func(path string) bool {
		blob, err := s.repo.FilesAt(head).Blob(path)
		if err != nil {
			failure = err
		}
		return blob.Exists()
	}
	written, err := s.readOrRecall(files, func(source, summary string) bool { return committed(summary) || !committed(source) })
	if failure != nil {
		return nil, failure
	}
	return written, err
}

func (s *Source) worktreeAt(dir string) (gitops.Worktree, error) {
	worktrees, err := s.repo.Worktrees()
	if i := slices.IndexFunc(worktrees, func(w gitops.Worktree) bool { return w.Path == dir }); i >= 0 {
		return worktrees[i], err
	}
	return gitops.Worktree{Path: dir}, err
}

// mainWorktree has an empty Path in a bare repository with no worktree.
func (s *Source) mainWorktree() gitops.Worktree {
	worktrees, _ := s.repo.Worktrees() // worktreeAt reports the failure
	if len(worktrees) == 0 {
		return gitops.Worktree{}
	}
	return worktrees[0]
}

// Written is the plan of Here, as its files have it.
func (s *Source) Written() (*prd.Plan, error) {
	view, err := s.Here()
	if err != nil {
		return nil, err
	}
	return view.Plan, nil
}

// ItemID returns the id of the item that a user names, perhaps by a label such as T002.
func (s *Source) ItemID(name string) string {
	written, err := s.Written()
	if err != nil {
		return name // whatever needs the item reports that
	}
	return written.IDFor(name)
}
