package gate

import (
	"gitgm/gitops"
	"gitgm/gitops/remotes"
)

type baseKey struct{}

// IsLongLived reports whether a branch outlives any one task. Such a branch is pushed
// only when the user asks for that, and is never offered for deletion.
func (s *Inputs) IsLongLived(branch string) bool {
	if branch == "" {
		return false
	}
	// The search for lanes reports a base that cannot be found.
	base, _ := Shared(s, baseKey{}, func() (gitops.Base, error) { return s.Repo.FindBase(s.Config.Base) })
	return branch == base.Branch || s.Config.Protected.Match(branch) || remotes.IsLongLived(s.Repo, branch)
}
