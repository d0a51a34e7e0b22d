package gitops

import (
	"slices"

	"gitgm/gitops/internal/git"
)

// MergeBase returns the best common ancestor of two commits, or "" when git sees none.
// With more, it is that of the first and a merge of all the others.
func (r *Repo) MergeBase(a, b OID, more ...OID) (OID, error) {
	return mergeBase(r.Git, append([]OID{a, b}, more...))
}

// CommonAncestor returns the best ancestor that all the commits share, or "" when git sees none.
func (r *Repo) CommonAncestor(first OID, others ...OID) (OID, error) {
	const batch = 200 // a command line has a limit on its length
	common := first
	for some := range slices.Chunk(others, batch) {
		var err error
		common, err = mergeBase(r.Git, append([]OID{common}, some...), "--octopus")
		if err != nil || common == "" {
			return "", err
		}
	}
	return common, nil
}

func mergeBase(runner *git.Runner, commits []OID, flags ...string) (OID, error) {
	id, err := runner.Output(mergeBaseCommand(commits, flags...))
	if git.ExitedWith(err, 1) {
		return "", nil
	}
	return OID(id), err
}

func mergeBaseCommand(commits []OID, flags ...string) git.Command {
	args := append([]string{"merge-base"}, flags...)
	for _, commit := range commits {
		args = append(args, string(commit))
	}
	return git.Args(args...)
}

// IsAncestor reports whether the second commit's history holds the first.
func (r *Repo) IsAncestor(ancestor, descendant OID) (bool, error) {
	if ancestor == descendant && r.Objects.isObjectName(string(ancestor)) {
		return true, nil
	}
	_, err := r.Git.Run(mergeBaseCommand([]OID{ancestor, descendant}, "--is-ancestor"))
	if git.ExitedWith(err, 1) {
		return false, nil
	}
	return err == nil, err
}

// Independent drops the commits that are empty, repeated, or in the history of another, and keeps the order.
func (r *Repo) Independent(commits ...OID) ([]OID, error) {
	var distinct []OID
	for _, id := range commits {
		if id != "" && !slices.Contains(distinct, id) {
			distinct = append(distinct, id)
		}
	}
	if len(distinct) < 2 {
		return distinct, nil
	}
	out, err := r.Git.Run(mergeBaseCommand(distinct, "--independent"))
	tips := git.Values[OID](out)
	return slices.DeleteFunc(distinct, func(id OID) bool { return !slices.Contains(tips, id) }), err
}
