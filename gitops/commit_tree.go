package gitops

import (
	"errors"
	"strings"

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
	if config := r.Config(); config.Bool("commit.gpgsign") {
		args = append(args, "-S")
	}
	for _, parent := range parents {
		args = append(args, "-p", string(parent))
	}
	out, err := r.Git.Run(git.Command{Stdin: []byte(message), Args: args})
	return OID(strings.TrimSpace(string(out))), err
}

// TreeOf returns a commit's tree.
func (r *Repo) TreeOf(commit OID) (OID, error) {
	id, err := r.Git.Output(git.Args("rev-parse", "--verify", string(r.Objects.OrEmptyTree(commit))+"^{tree}"))
	return OID(id), err
}

// Trailer returns the value of a trailer in a commit's message, or "".
func (r *Repo) Trailer(commit OID, key string) (string, error) {
	out, err := r.Git.Output(git.Args("rev-list", "--max-count=1", "--no-commit-header", "--format=%(trailers:key="+key+",valueonly)", string(commit), "--"))
	return strings.TrimSpace(out), err
}
