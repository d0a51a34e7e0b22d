package gitops

import (
	"slices"
	"strings"
)

// trimCommit takes the unwanted changes out of the commit that was just made on parent, and returns what HEAD has gained.
// It runs no hook, which would only add them again.
func (r *Repo) trimCommit(parent OID, pick func(made []Change) []Change) ([]Change, error) {
	head, err := r.ResolveCommit("HEAD")
	if err != nil {
		return nil, err
	}
	made, err := r.Diff(parent, head)
	if err != nil {
		return nil, err
	}
	unwanted := pick(made)
	if len(unwanted) == 0 {
		return made, nil
	}
	// A further commit may be somebody else's, and must not be rewritten.
	commits, err := r.Commits([]OID{head}, []OID{parent})
	if err != nil || len(commits) != 1 {
		return made, err
	}
	trimmed := parent
	if len(unwanted) < len(made) {
		trimmed, err = r.commitWithout(head, parent, unwanted)
	}
	if err != nil {
		return nil, err
	}
	move := []string{"HEAD", string(trimmed), string(head)}
	if trimmed == "" {
		move = []string{"-d", "HEAD", string(head)}
	}
	err = r.write(slices.Concat([]string{"update-ref", "-m", "commit (amend): without the files that were left out"}, move)...)
	if err != nil {
		return nil, err
	}
	return r.Diff(parent, trimmed)
}

// commitWithout stores a commit like head, less some of its changes.
func (r *Repo) commitWithout(head, parent OID, changes []Change) (OID, error) {
	tree, err := r.treeViaIndex(head, func(env []string) error { return r.applyToIndex(env, reversed(changes)) })
	if err != nil {
		return "", err
	}
	authorships, err := r.Authorships([]OID{head})
	if err != nil {
		return "", err
	}
	commit := command{stdin: []byte(authorships[head].Message), args: []string{"commit-tree", string(tree)}}
	if parent != "" {
		commit.args = append(commit.args, "-p", string(parent))
	}
	if config, _ := r.Config(); config.Bool("commit.gpgsign") {
		commit.args = append(commit.args, "--gpg-sign")
	}
	out, err := r.run(commit)
	return OID(strings.TrimSpace(string(out))), err
}
