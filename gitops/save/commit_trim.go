package save

import (
	"slices"

	"gitgm/gitops"
	"gitgm/gitops/internal/git"
)

// trimCommits takes the unwanted changes out of what was just committed on parent, and returns what HEAD has gained.
// The index is the one that git and its hooks used. It runs no hook, which would only add them again.
func trimCommits(r *gitops.Repo, parent gitops.OID, index gitops.Index, pick func(made []gitops.Change) []gitops.Change) ([]gitops.Change, error) {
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
	commits, err := r.Commits([]gitops.OID{head}, []gitops.OID{parent})
	if err != nil || !areOwn(commits, index) {
		return made, err
	}
	trimmed := parent
	for _, commit := range slices.Backward(commits) {
		trimmed, err = commitWithout(r, commit.ID, trimmed, unwanted)
		if err != nil {
			return nil, err
		}
	}
	move := []string{"HEAD", string(trimmed), string(head)}
	if trimmed == "" {
		move = []string{"-d", "HEAD", string(head)}
	}
	err = r.Git.Write(git.Args(slices.Concat([]string{"update-ref", "-m", "commit (amend): without the files that were left out"}, move)...))
	if err != nil {
		return nil, err
	}
	return r.Diff(parent, trimmed)
}

// areOwn reports whether git and its hooks made all of the commits, newest first.
// Somebody else's, which must not be rewritten, has changes that their index lacks.
func areOwn(commits []gitops.Commit, index gitops.Index) bool {
	if len(commits) <= 1 {
		return len(commits) == 1
	}
	if slices.ContainsFunc(commits, func(c gitops.Commit) bool { return len(c.Parents) > 1 }) {
		return false
	}
	differences, err := index.Staged(commits[0].ID)
	return err == nil && len(differences) == 0
}

// commitWithout stores a commit like the original on parent, less some changes. It returns parent if none is left.
func commitWithout(r *gitops.Repo, original, parent gitops.OID, changes []gitops.Change) (gitops.OID, error) {
	tree, err := r.WriteTree(original, func(index gitops.Index) error { return index.Apply(gitops.Reversed(changes)) })
	if err != nil {
		return "", err
	}
	parentTree, err := r.TreeOf(parent)
	if err != nil || tree == parentTree {
		return parent, err
	}
	authorships, err := r.Authorships([]gitops.OID{original})
	if err != nil {
		return "", err
	}
	var parents []gitops.OID
	if parent != "" {
		parents = append(parents, parent)
	}
	return r.NewCommit(tree, authorships[original].Message, parents...)
}
