package resolve_test

import (
	"testing"

	"gitgm/gates/resolve"
	"gitgm/gitops"
	"gitgm/gitops/gittest"
	"gitgm/gitops/merge"
	"strings"
)

func TestChangelog(t *testing.T) {
	repo := gittest.New(t)
	repo.Write("CHANGELOG.md", "- a\n")
	repo.Commit("base")
	var heads []gitops.OID
	for _, name := range []string{"search", "export"} {
		repo.Git("checkout", "-qb", name, "main")
		repo.Write("CHANGELOG.md", "- a\n- "+name+"\n")
		repo.Commit(name)
		heads = append(heads, gitops.OID(strings.TrimSpace(repo.Git("rev-parse", "HEAD"))))
	}
	r := repo.Open()
	result, err := merge.Merge(r, merge.Request{Ours: heads[0], Theirs: heads[1], Resolvers: resolve.Additions.List})
	if err != nil {
		t.Fatal(err)
	}
	got, err := r.FilesAt(result.Tree).Read("CHANGELOG.md")
	if err != nil || string(got) != "- a\n- search\n- export\n" {
		t.Fatalf("got %q, %v", got, err)
	}
}
