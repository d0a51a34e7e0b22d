package saving

import "gitgm/gitops"

// NoteGivenUp remembers that a branch was dropped at a commit. The snapshot cannot tell: it may be cleared, or be ahead of the remote.
func NoteGivenUp(repo *gitops.Repo, branch string, head gitops.OID) {
	repo.Store.State("given-up", string(head)).Store(branch)
}

// GivenUpAt returns the branch that was dropped at a commit, if one was.
func GivenUpAt(repo *gitops.Repo, head gitops.OID) (branch string, found bool) {
	found = repo.Store.State("given-up", string(head)).Load(&branch)
	return branch, found
}
