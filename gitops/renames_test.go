package gitops_test

import (
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"gitgm/gitops"
	"gitgm/gitops/gittest"
)

func TestRenamesWithContentMissing(t *testing.T) {
	t.Parallel()
	repo := gittest.New(t)
	lines := strings.Repeat("a line of the edited file\n", 10)
	repo.Write("same", "kept as it is\n")
	repo.Write("edited", lines)
	repo.Commit("start")
	repo.Git("mv", "same", "same-moved")
	repo.Git("mv", "edited", "edited-moved")
	repo.Write("edited-moved", lines+"more\n")
	repo.Commit("move")
	from := gitops.OID(repo.Git("rev-parse", "HEAD~"))
	to := gitops.OID(repo.Git("rev-parse", "HEAD"))
	check := func(want map[string]string) {
		t.Helper()
		got, err := repo.Open().Renames(from, to)
		if err != nil || !maps.Equal(got, want) {
			t.Errorf("got %v, %v; want %v", got, err, want)
		}
	}

	blob := repo.Git("rev-parse", "HEAD~:edited")
	object := filepath.Join(repo.Dir, ".git", "objects", blob[:2], blob[2:])
	if err := os.Remove(object); err != nil {
		t.Fatal(err)
	}
	check(map[string]string{"same": "same-moved"})

	if _, err := repo.Feed(lines, "hash-object", "-w", "--stdin"); err != nil {
		t.Fatal(err)
	}
	check(map[string]string{"same": "same-moved", "edited": "edited-moved"})
}
