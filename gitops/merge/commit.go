package merge

import "gitgm/gitops"

// Commit stores a merge commit that no branch holds yet, in the repository whatever the request's Store.
// A conflict that no resolver takes is a [*ConflictError].
func Commit(r *gitops.Repo, req Request, message string) (gitops.OID, error) {
	req.Store = Repository
	result, err := Merge(r, req)
	if err != nil {
		return "", err
	}
	if !result.Clean() {
		return "", &ConflictError{Conflicts: result.Conflicts}
	}
	return r.NewCommit(result.Tree, message, req.Ours, req.Theirs)
}

// Join is [Commit], unless one side holds the other already. Then it returns that side as it is.
func Join(r *gitops.Repo, req Request, message string) (gitops.OID, error) {
	common, err := r.MergeBase(req.Ours, req.Theirs)
	switch {
	case err != nil:
		return "", err
	case common == req.Theirs:
		return req.Ours, nil
	case common == req.Ours:
		return req.Theirs, nil
	}
	return Commit(r, req, message)
}
