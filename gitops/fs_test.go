package gitops_test

import (
	"errors"
	"io/fs"
	"testing"
	"testing/fstest"

	"gitgm/gitops"
	"gitgm/gitops/gittest"
)

func TestFSLaysChangesOverACommit(t *testing.T) {
	git := gittest.New(t)
	for _, name := range []string{"kept", "d/gone", "d/edited"} {
		git.Write(name, "old")
	}
	git.Commit("start")
	repo, err := gitops.Open(t.Context(), gitops.OpenOptions{Dir: git.Dir})
	if err != nil {
		t.Fatal(err)
	}
	defer repo.Close()
	head, err := repo.ResolveCommit("HEAD")
	if err != nil {
		t.Fatal(err)
	}
	blob := func(mode gitops.Mode, content string) gitops.Blob {
		return gitops.Blob{ID: repo.Objects.Hold([]byte(content)), Mode: mode}
	}
	changes := []gitops.Change{{Path: "d/edited", New: blob(gitops.ModeFile, "new")}, {Path: "d/gone"}, {Path: "e/f/added", New: blob(gitops.ModeFile, "new")}}
	if err := fstest.TestFS(repo.Objects.FS(head, changes), "kept", "d/edited", "e/f/added"); err != nil {
		t.Error(err)
	}
	fsys := repo.Objects.FS(head, append(changes,
		gitops.Change{Path: "in", New: blob(gitops.ModeSymlink, "d/edited")},
		gitops.Change{Path: "out", New: blob(gitops.ModeSymlink, "../kept")}))
	for name, want := range map[string]string{"kept": "old", "d/edited": "new", "in": "new", "d/gone": "", "out": ""} {
		if got, err := fs.ReadFile(fsys, name); string(got) != want || errors.Is(err, fs.ErrNotExist) != (want == "") {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
}
