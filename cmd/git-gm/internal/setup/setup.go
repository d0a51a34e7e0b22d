// Package setup puts git gm's hooks beside those already there, takes exactly that out again, and finds what is broken.
package setup

import (
	"errors"
	"os"
	"path/filepath"
	"strings"

	"gitgm/cmd/git-gm/internal/agent/client"
	"gitgm/cmd/git-gm/internal/testbed"
	"gitgm/gitops"
	"gitgm/gitops/store"
)

// Report says what init or uninstall did.
type Report struct {
	Changes []Change `json:"changes"`
	// Notes say what is left for the user to do or know.
	Notes []string `json:"notes"`
}

// Change is one file that was created, changed, moved or removed.
type Change struct {
	Action string `json:"action"`
	Path   string `json:"path"`
}

// site is a repository that is being set up or examined.
type site struct {
	repo      *gitops.Repo
	worktrees []gitops.Worktree
	report    Report
}

func newSite(repo *gitops.Repo) (*site, error) {
	worktrees, err := repo.Worktrees()
	return &site{repo: repo, worktrees: worktrees}, err
}

// Install adds the git hook, and the hooks of some agents. What is up to date is left alone.
func Install(repo *gitops.Repo, agents []*client.Client) (*Report, error) {
	s, err := newSite(repo)
	if err != nil {
		return &Report{}, err
	}
	return &s.report, errors.Join(s.installGitHook(), s.installAgents(agents))
}

// Uninstall takes out what Install added for some agents, or with none named all that it added. The ledger stays.
func Uninstall(repo *gitops.Repo, agents []*client.Client) (*Report, error) {
	s, err := newSite(repo)
	if err != nil {
		return &Report{}, err
	}
	if len(agents) > 0 {
		return &s.report, s.removeAgents(agents)
	}
	return &s.report, errors.Join(s.removeAgents(client.All()), s.removeForwarding(), s.removeFromHooks(), s.removeFromLefthook(), s.removeTestCheckout(), s.forgetInstalled())
}

func (s *site) removeTestCheckout() error {
	path, err := testbed.Remove(s.repo)
	if errors.Is(err, store.ErrLocked) {
		s.report.Notes = append(s.report.Notes, "A test is running, so its checkout stays. Uninstall again once it has ended.")
		return nil
	}
	if err == nil && path != "" {
		s.did("removed", path)
	}
	return err
}

// The mark tells a hook that was lost from one that was never wanted.
func (s *site) installedMark() string { return filepath.Join(s.receipts(), "git-hook") }

func (s *site) forgetInstalled() error {
	err := os.RemoveAll(s.installedMark())
	removeEmptyFolders(s.receipts(), s.repo.CommonDir)
	return err
}

func (s *site) did(action, path string) {
	s.report.Changes = append(s.report.Changes, Change{action, s.shown(path)})
}

// shown spells a path from the worktree's root, when it lies there.
func (s *site) shown(path string) string {
	if inside, ok := strings.CutPrefix(path, s.repo.Root+string(filepath.Separator)); ok && s.repo.Root != "" {
		return filepath.ToSlash(inside)
	}
	return path
}
