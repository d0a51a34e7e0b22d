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
	repo, head := openAtHead(t, git)
	blob := func(mode gitops.Mode, content string) gitops.Blob {
		return gitops.Blob{ID: repo.Objects.Hold([]byte(content)), Mode: mode}
	}
	changes := []gitops.Change{{Path: "d/edited", New: blob(gitops.ModeFile, "new")}, {Path: "d/gone"}, {Path: "e/f/added", New: blob(gitops.ModeFile, "new")}}
	if err := fstest.TestFS(repo.FilesAt(head).With(changes), "kept", "d/edited", "e/f/added"); err != nil {
		t.Error(err)
	}
	fsys := repo.FilesAt(head).With(append(changes,
		gitops.Change{Path: "in", New: blob(gitops.ModeSymlink, "d/edited")},
		gitops.Change{Path: "out", New: blob(gitops.ModeSymlink, "../kept")}))
	for name, want := range map[string]string{"kept": "old", "d/edited": "new", "in": "new", "d/gone": "", "out": ""} {
		if got, err := fs.ReadFile(fsys, name); string(got) != want || errors.Is(err, fs.ErrNotExist) != (want == "") {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
}

func TestFilesOfACommitInTheScratchStore(t *testing.T) {
	git := gittest.New(t)
	git.Write("d/kept", "old")
	git.Write("gone", "old")
	repo, head := openAtHead(t, git)
	changes, err := repo.FilesAt(head).Propose(map[string][]byte{"d/added": []byte("new"), "gone": nil})
	if err != nil {
		t.Fatal(err)
	}
	lane := (&gitops.Lane{Head: head}).With(changes)
	scratch, err := repo.Objects.ScratchCommit(lane, nil)
	if err != nil || repo.Objects.HasCommit(scratch) {
		t.Fatalf("the commit is not in the scratch store alone: %v", err)
	}
	for name, files := range map[string]gitops.Files{"lane": repo.FilesOf(lane), "scratch": repo.FilesAt(scratch)} {
		if err := fstest.TestFS(files, "d/added", "d/kept"); err != nil {
			t.Errorf("%s: %v", name, err)
		}
		list, err := files.List()
		if err != nil || len(list) != 2 || list[0].Path != "d/added" || list[1].Path != "d/kept" {
			t.Errorf("%s lists %v, %v", name, list, err)
		}
	}
}
