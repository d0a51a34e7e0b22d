package gitops

import (
	"errors"

	"gitgm/gitops/internal/git"
)

// CheckIdentity fails when git does not know whose commits it would make.
func (r *Repo) CheckIdentity() error {
	if _, err := r.Git.Output(git.Args("var", "GIT_AUTHOR_IDENT")); err != nil {
		return errors.New("git cannot commit here until it knows who you are: set user.name and user.email with git config")
	}
	return nil
}

// NewCommit stores a commit that no branch holds yet. It is signed if the user's commits are, and runs no hook.
func (r *Repo) NewCommit(tree OID, message string, parents ...OID) (OID, error) {
	args := []string{"commit-tree", string(tree)}
	if r.Config().Bool("commit.gpgsign") {
		args = append(args, "-S")
	}
	for _, parent := range parents {
		args = append(args, "-p", string(parent))
	}
	id, err := r.Git.Output(git.Command{Stdin: []byte(message), Args: args})
	return OID(id), err
}
