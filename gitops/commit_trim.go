package gitops

import "slices"

// trimCommits takes the unwanted changes out of what was just committed on parent, and returns what HEAD has gained.
// Env names the index that git and its hooks used. It runs no hook, which would only add them again.
func (r *Repo) trimCommits(parent OID, env []string, pick func(made []Change) []Change) ([]Change, error) {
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
	commits, err := r.Commits([]OID{head}, []OID{parent})
	if err != nil || !r.areOwn(commits, env) {
		return made, err
	}
	trimmed := parent
	for _, commit := range slices.Backward(commits) {
		trimmed, err = r.commitWithout(commit.ID, trimmed, unwanted)
		if err != nil {
			return nil, err
		}
	}
	move := []string{"HEAD", string(trimmed), string(head)}
	if trimmed == "" {
		move = []string{"-d", "HEAD", string(head)}
	}
	err = r.Git.Write(slices.Concat([]string{"update-ref", "-m", "commit (amend): without the files that were left out"}, move)...)
	if err != nil {
		return nil, err
	}
	return r.Diff(parent, trimmed)
}

// areOwn reports whether git and its hooks made all of the commits, newest first.
// Somebody else's, which must not be rewritten, has changes that the index in env lacks.
func (r *Repo) areOwn(commits []Commit, env []string) bool {
	if len(commits) <= 1 {
		return len(commits) == 1
	}
	if slices.ContainsFunc(commits, func(c Commit) bool { return len(c.Parents) > 1 }) {
		return false
	}
	differences, err := r.stagedIn(env, commits[0].ID)
	return err == nil && len(differences) == 0
}

// commitWithout stores a commit like the original on parent, less some changes. It returns parent if none is left.
func (r *Repo) commitWithout(original, parent OID, changes []Change) (OID, error) {
	tree, err := r.treeViaIndex(original, func(env []string) error { return r.applyToIndex(env, reversed(changes)) })
	if err != nil {
		return "", err
	}
	parentTree, err := r.TreeOf(parent)
	if err != nil || tree == parentTree {
		return parent, err
	}
	authorships, err := r.Authorships([]OID{original})
	if err != nil {
		return "", err
	}
	var parents []OID
	if parent != "" {
		parents = append(parents, parent)
	}
	return r.NewCommit(tree, authorships[original].Message, parents...)
}
