// Package breakstest runs a checker on small merges, and on real trees.
package breakstest

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"gitgm/gates/internal/code/breaks"
	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/code/source"
	"gitgm/gitops"
	"gitgm/gitops/gittest"

	"github.com/rogpeppe/go-internal/txtar"
)

// Run tries each case in the files that match a pattern, from both sides. A file is a txtar archive of cases:
//
//	-- CASE/base/PATH --     a file before either side
//	-- CASE/ours/PATH --     our version; with no content, it is deleted
//	-- CASE/theirs/PATH --   theirs
//	-- CASE/want --          the breaks, a line each, as describe writes them; empty for none
//
// The files of the case "all" are in the base of every case of that archive.
func Run(t *testing.T, c *checker.Checker, pattern string) {
	t.Helper()
	repo := gittest.New(t).Open()
	for _, tried := range readCases(t, pattern) {
		t.Run(tried.name, func(t *testing.T) {
			base := commitOf(t, repo, tried.files["base"])
			ours := laneOn(t, repo, base, tried.files["ours"])
			theirs := laneOn(t, repo, base, tried.files["theirs"])
			found := find(t, repo, c, ours, theirs)
			if got := describe(found); got != tried.want {
				t.Errorf("got:\n%s\nwant:\n%s", got, tried.want)
			}
			if got := describe(mirrored(find(t, repo, c, theirs, ours))); got != describe(found) {
				t.Errorf("from the other side, got:\n%s\nwant:\n%s", got, describe(found))
			}
		})
	}
}

type mergeCase struct {
	name  string
	files map[string]map[string][]byte // by side and path
	want  string
}

func readCases(t *testing.T, pattern string) []*mergeCase {
	t.Helper()
	var cases []*mergeCase
	for _, archive := range glob(t, pattern) {
		parsed, err := txtar.ParseFile(archive)
		if err != nil {
			t.Fatal(err)
		}
		shared := map[string][]byte{}
		byName := map[string]*mergeCase{"all": {files: map[string]map[string][]byte{"base": shared}}}
		for _, file := range parsed.Files {
			name, rest, _ := strings.Cut(file.Name, "/")
			side, path, _ := strings.Cut(rest, "/")
			if byName[name] == nil {
				sides := map[string]map[string][]byte{"base": maps.Clone(shared), "ours": {}, "theirs": {}}
				byName[name] = &mergeCase{name: name, files: sides, want: "(the case has no want)"}
				cases = append(cases, byName[name])
			}
			if side == "want" {
				byName[name].want = strings.TrimSpace(string(file.Data))
				continue
			}
			byName[name].files[side][path] = append([]byte(nil), file.Data...) // nil if it is empty
		}
	}
	return cases
}

func commitOf(t *testing.T, repo *gitops.Repo, files map[string][]byte) gitops.OID {
	t.Helper()
	commit, err := repo.Objects.ScratchCommit(laneOn(t, repo, "", files), nil)
	if err != nil {
		t.Fatal(err)
	}
	return commit
}

func laneOn(t *testing.T, repo *gitops.Repo, base gitops.OID, files map[string][]byte) *gitops.Lane {
	t.Helper()
	changes, err := repo.FilesAt(base).Propose(files)
	if err != nil {
		t.Fatal(err)
	}
	return (&gitops.Lane{Head: base, Fork: base}).With(changes)
}

func newLibrary(repo *gitops.Repo) *checker.Library {
	library := &checker.Library{Repo: repo}
	type parseKey struct{}
	library.Parse = func(path string, blob gitops.Blob) (*source.File, error) {
		file, err := library.File(path, blob)
		if file == nil {
			return nil, err
		}
		return checker.Derive(file, parseKey{}, func() *source.File { return source.Parse(path, []byte(file.Text)) }), nil
	}
	return library
}

func find(t *testing.T, repo *gitops.Repo, c *checker.Checker, ours, theirs *gitops.Lane) []breaks.Break {
	t.Helper()
	sideOf := func(lane *gitops.Lane) *breaks.Side {
		files := func() (gitops.Files, error) { return repo.FilesOf(lane), nil }
		return breaks.NewSide(fmt.Sprint(lane.Changes), lane.Changes, files, func(gitops.Change) bool { return true })
	}
	finder := breaks.Finder{Library: newLibrary(repo), Checkers: []*checker.Checker{c}}
	merged := func() ([]gitops.Files, error) { return breaks.Merge(repo, ours, theirs, nil) }
	found, err := finder.Find(breaks.Request{Ours: sideOf(ours), Theirs: sideOf(theirs), Merged: merged})
	if err != nil {
		t.Fatal(err)
	}
	return found
}

var (
	kinds = map[checker.FaultKind]string{
		checker.Unresolved: "unresolved", checker.Mismatch: "mismatch", checker.Incomplete: "incomplete",
		checker.Doubled: "doubled", checker.Unused: "unused", checker.Cycle: "cycle", checker.Taken: "taken",
	}
	actions = map[breaks.Action]string{
		breaks.Edited: "edited", breaks.Removed: "removed", breaks.Renamed: "renamed", breaks.Moved: "moved",
		breaks.Unexported: "unexported", breaks.ImportDropped: "dropped", breaks.SignatureChanged: "changed",
		breaks.TypeChanged: "changed", breaks.Added: "added", breaks.ImportChanged: "changed", breaks.ImportedForTypes: "types-only",
	}
)

// describe writes "unresolved Load in b.go: renamed Load to Read in a.go", or "doubled Load in a.go and b.go".
func describe(found []breaks.Break) string {
	var lines []string
	for _, b := range found {
		line := kinds[b.Kind] + " " + b.Symbol + " in "
		change := actions[b.Change.Action] + " " + b.Change.Symbol
		if b.Change.To != "" {
			change += " to " + b.Change.To
		}
		switch b.User {
		case breaks.We:
			line += fmt.Sprintf("%s: %s in %s", b.Ours.Path, change, b.Theirs.Path)
		case breaks.They:
			line += fmt.Sprintf("%s: %s in %s", b.Theirs.Path, change, b.Ours.Path)
		case breaks.Both:
			line += b.Ours.Path + " and " + b.Theirs.Path
		}
		lines = append(lines, line)
	}
	slices.Sort(lines)
	return strings.Join(lines, "\n")
}

// mirrored gives the breaks that the other side found as ours would find them.
func mirrored(found []breaks.Break) []breaks.Break {
	users := map[breaks.User]breaks.User{breaks.We: breaks.They, breaks.They: breaks.We}
	for i, b := range found {
		found[i].Ours = b.Theirs
		found[i].Theirs = b.Ours
		found[i].User = users[b.User]
	}
	return found
}
