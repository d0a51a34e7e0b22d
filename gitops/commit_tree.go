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

// UserEmail is the address that the user's commits get, or "" if git knows none.
func (r *Repo) UserEmail() string {
	identity, _ := r.Git.Output(git.Args("var", "GIT_AUTHOR_IDENT")) // CheckIdentity reports a failure
	_, rest, _ := strings.Cut(identity, "<")
	email, _, _ := strings.Cut(rest, ">")
	return email
}

// NewCommit stores a commit that no branch holds yet. It is signed if the user's commits are, and runs no hook.
func (r *Repo) NewCommit(tree OID, message string, parents ...OID) (OID, error) {
	return r.NewCommitBy("", tree, message, parents...)
}

// NewCommitBy is NewCommit for another's work. The author is "Name <email>", or empty for the user.
func (r *Repo) NewCommitBy(author string, tree OID, message string, parents ...OID) (OID, error) {
	var env []string
	if name, email, _ := strings.Cut(author, " <"); name != "" {
		env = []string{"GIT_AUTHOR_NAME=" + name, "GIT_AUTHOR_EMAIL=" + strings.TrimSuffix(email, ">")}
	}
	args := []string{"commit-tree", string(tree)}
	if r.Config().Bool("commit.gpgsign") {
		args = append(args, "-S")
	}
	for _, parent := range parents {
		args = append(args, "-p", string(parent))
	}
	id, err := r.Git.Output(git.Command{Env: env, Stdin: []byte(message), Args: args})
	return OID(id), err
}
