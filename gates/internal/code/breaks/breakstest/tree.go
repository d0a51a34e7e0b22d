package breakstest

import (
	"maps"
	"slices"
	"testing"

	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gitops"
)

// TreeOf makes a tree of some files, each of which counts as changed with every word. It suits a fuzz test.
func TreeOf(tb testing.TB, repo *gitops.Repo, texts map[string][]byte) *checker.Tree {
	tb.Helper()
	changes, err := repo.FilesAt("").Propose(texts)
	if err != nil {
		tb.Fatal(err)
	}
	paths := slices.Sorted(maps.Keys(texts))
	return checker.NewTree(newLibrary(repo), repo.FilesAt("").With(changes), func(string) []string { return paths })
}
