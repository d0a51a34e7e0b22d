package merge_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gitgm/gitops"
	"gitgm/gitops/gittest"
)

// edit is what one commit does to a checkout.
type edit func(gittest.Repo)

// text is ten lines, with some replaced. They are enough for git to see a rename.
func text(replaced map[int]string) string {
	lines := strings.Fields("one two three four five six seven eight nine ten")
	for number, line := range replaced {
		lines[number-1] = line
	}
	return strings.Join(lines, "\n") + "\n"
}

func firstLine(line string) string { return text(map[int]string{1: line}) }

// write takes paths and contents in turn.
func write(pairs ...string) edit {
	return func(dir gittest.Repo) {
		for pair := range slices.Chunk(pairs, 2) {
			dir.Write(pair[0], pair[1])
			dir.Git("add", "--", ":(literal)"+pair[0])
		}
	}
}

func git(args ...string) edit { return func(dir gittest.Repo) { dir.Git(args...) } }

// stage records an entry that need not be on disk, so that modes and links work on any system.
func stage(mode, path, content string) edit {
	return func(dir gittest.Repo) {
		id := content
		if mode != "160000" {
			dir.Write(".git/content", content)
			id = dir.Git("hash-object", "-w", ".git/content")
		}
		dir.Git("update-index", "--add", "--cacheinfo", mode+","+id+","+path)
	}
}

func all(edits ...edit) edit {
	return func(dir gittest.Repo) {
		for _, e := range edits {
			e(dir)
		}
	}
}

// history is two branches from one commit, in which "a" holds ten lines.
type history struct {
	init               []string
	base, ours, theirs edit
}

// fixture is a history with our side checked out.
type fixture struct {
	dir          gittest.Repo
	repo         *gitops.Repo
	ours, theirs gitops.OID
}

func (h history) make(t *testing.T) fixture {
	t.Helper()
	dir := gittest.New(t, h.init...)
	commit := func(e edit) gitops.OID {
		if e != nil {
			e(dir)
		}
		dir.Git("commit", "-q", "--allow-empty", "-m", "edit")
		dir.Git("reset", "-q", "--hard")
		return gitops.OID(dir.Git("rev-parse", "HEAD"))
	}
	write("a", text(nil))(dir)
	commit(h.base)
	dir.Git("switch", "-q", "-c", "theirs")
	theirs := commit(h.theirs)
	dir.Git("switch", "-q", "main")
	ours := commit(h.ours)
	repo := dir.Open()
	return fixture{dir: dir, repo: repo, ours: ours, theirs: theirs}
}

// show gives a blob's content, after its mode unless it is a plain file. It is "" for none.
func (f fixture) show(t *testing.T, blob gitops.Blob) string {
	t.Helper()
	switch {
	case !blob.Exists():
		return ""
	case blob.Mode == gitops.ModeSubmodule:
		return "submodule " + blob.ID.Short()
	}
	content, err := f.repo.Objects.ReadBlob(blob.ID)
	if err != nil {
		t.Fatal(err)
	}
	return map[gitops.Mode]string{gitops.ModeExecutable: "executable ", gitops.ModeSymlink: "link "}[blob.Mode] + string(content)
}

func (f fixture) onDisk(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(f.dir.Dir, path))
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}
