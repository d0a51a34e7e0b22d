package merge_test

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"gitgm/gitops"
	"gitgm/gitops/gittest"
	"gitgm/gitops/merge"
)

// conflict is a merge.Conflict with its three versions read.
type conflict struct {
	kind               merge.Kind
	unmerged           string // joined by "|", less the "~SIDE" of a file that git moved out of the way
	base, ours, theirs string
}

type mergeCase struct {
	history
	resolvers []merge.Resolver
	pinned    []string

	conflicts []conflict
	resolved  int
	// files is what some paths of the result hold, as fixture.show gives it.
	files map[string]string
}

var (
	ten       = text(nil)
	ourLine   = firstLine("ours")
	theirLine = firstLine("theirs")
	bothEdit  = history{ours: write("a", ourLine), theirs: write("a", theirLine)}
	inA       = conflict{merge.Content, "a", ten, ourLine, theirLine}
)

func keepOurs(paths ...string) merge.Resolver {
	return merge.KeepOurs(func(path string) bool { return slices.Contains(paths, path) })
}

// concatenate is a resolver that makes new content of both versions.
func concatenate(sides merge.Sides, c merge.Conflict) ([]gitops.File, error) {
	ours, errOurs := sides.Objects.ReadBlob(c.Ours.ID)
	theirs, errTheirs := sides.Objects.ReadBlob(c.Theirs.ID)
	blob := gitops.Blob{ID: sides.Objects.Hold(slices.Concat(ours, theirs)), Mode: c.Ours.Mode}
	return []gitops.File{{Path: c.Path, Blob: blob}}, errors.Join(errOurs, errTheirs)
}

func submodule(digit string) edit { return stage("160000", "sub", strings.Repeat(digit, 40)) }

var conflictCases = map[string]mergeCase{
	"clean": {
		history: history{ours: write("a", ourLine), theirs: write("a", text(map[int]string{10: "theirs"}), "d/new", "new")},
		files:   map[string]string{"a": text(map[int]string{1: "ours", 10: "theirs"}), "d/new": "new"},
	},
	"an edit follows a rename": {
		history: history{ours: git("mv", "a", "b"), theirs: write("a", theirLine)},
		files:   map[string]string{"a": "", "b": theirLine},
	},
	"content": {history: bothEdit, conflicts: []conflict{inA}},
	"add/add": {
		history:   history{ours: write("new", "ours"), theirs: write("new", "theirs")},
		conflicts: []conflict{{merge.AddAdd, "new", "", "ours", "theirs"}},
	},
	"modify/delete": {
		history:   history{ours: write("a", ourLine), theirs: git("rm", "-q", "a")},
		conflicts: []conflict{{merge.ModifyDelete, "a", ten, ourLine, ""}},
	},
	"rename/rename": {
		history:   history{ours: git("mv", "a", "b"), theirs: git("mv", "a", "c")},
		conflicts: []conflict{{merge.RenameRename, "a|b|c", ten, ten, ten}},
	},
	"rename/delete": {
		history:   history{ours: git("rm", "-q", "a"), theirs: git("mv", "a", "b")},
		conflicts: []conflict{{merge.RenameDelete, "b", ten, "", ten}},
	},
	"file/folder": {
		history:   history{ours: write("d", "file"), theirs: write("d/inside", "inside")},
		conflicts: []conflict{{merge.FileFolder, "d", "", "file", ""}},
		files:     map[string]string{"d/inside": "inside"},
	},
	"a renamed folder": {
		history:   history{base: write("old/x", ourLine), ours: git("mv", "old", "new"), theirs: write("old/y", "y")},
		conflicts: []conflict{{merge.FolderRename, "new/y", "", "", "y"}},
	},
	"a split folder leaves no file unmerged": {
		history: history{
			base:   write("old/x", "x", "old/y", "y"),
			ours:   all(git("rm", "-qr", "old"), write("left/x", "x", "right/y", "y")),
			theirs: write("old/z", "z"),
		},
		conflicts: []conflict{{kind: merge.FolderRename, unmerged: "old"}},
	},
	"binary": {
		history:   history{base: write("bin", "\x00base"), ours: write("bin", "\x00ours"), theirs: write("bin", "\x00theirs")},
		conflicts: []conflict{{merge.Binary, "bin", "\x00base", "\x00ours", "\x00theirs"}},
	},
	"a mode merges with an edit": {
		history: history{ours: stage("100755", "a", ten), theirs: write("a", theirLine)},
		files:   map[string]string{"a": "executable " + theirLine},
	},
	"a link against a file": {
		history:   history{ours: stage("120000", "a", "target"), theirs: write("a", theirLine)},
		conflicts: []conflict{{merge.Mode, "a|a", ten, "link target", theirLine}},
	},
	"submodule": {
		history:   history{base: submodule("1"), ours: submodule("2"), theirs: submodule("3")},
		conflicts: []conflict{{merge.Submodule, "sub", "submodule 11111111", "submodule 22222222", "submodule 33333333"}},
	},
	"a merge driver": {
		history: history{
			base: all(write(".gitattributes", "a merge=theirs\n"), git("config", "merge.theirs.driver", "cp %B %A")),
			ours: bothEdit.ours, theirs: bothEdit.theirs,
		},
		resolvers: []merge.Resolver{keepOurs("a")},
		files:     map[string]string{"a": theirLine},
	},
	"SHA-256": {
		history:   history{init: []string{"--object-format=sha256"}, ours: write("a", ourLine, "d/b", "1"), theirs: write("a", theirLine, "d/b", "2")},
		resolvers: []merge.Resolver{keepOurs("d/b")},
		conflicts: []conflict{inA},
		resolved:  1,
		files:     map[string]string{"d/b": "1"},
	},
}

var resolverCases = map[string]mergeCase{
	"the first resolver that answers counts": {
		history:   bothEdit,
		resolvers: []merge.Resolver{keepOurs("other"), keepOurs("a"), concatenate},
		resolved:  1,
		files:     map[string]string{"a": ourLine},
	},
	"a resolver makes new content": {
		history:   history{ours: write("d/e/log", "ours\n"), theirs: write("d/e/log", "theirs\n", "d/more", "more")},
		resolvers: []merge.Resolver{concatenate},
		resolved:  1,
		files:     map[string]string{"d/e/log": "ours\ntheirs\n", "d/more": "more", "a": ten},
	},
	"keeping ours keeps a deletion, even of the last file": {
		history:   history{ours: git("rm", "-q", "a"), theirs: write("a", theirLine)},
		resolvers: []merge.Resolver{keepOurs("a")},
		resolved:  1,
		files:     map[string]string{"a": ""},
	},
	"keeping ours needs every unmerged path": {
		history:   history{ours: git("mv", "a", "b"), theirs: git("mv", "a", "c")},
		resolvers: []merge.Resolver{keepOurs("a", "b")},
		conflicts: []conflict{{merge.RenameRename, "a|b|c", ten, ten, ten}},
	},
	"keeping ours loses no file that git moved aside": {
		history:   history{ours: write("d", "file"), theirs: write("d/inside", "inside")},
		resolvers: []merge.Resolver{merge.KeepOurs(func(string) bool { return true })},
		resolved:  1,
		files:     map[string]string{"d": "file"},
	},
	"keeping ours keeps a mode and a link": {
		history: history{
			ours:   all(stage("100755", "a", ourLine), stage("120000", "link", "here")),
			theirs: all(write("a", theirLine), stage("120000", "link", "there")),
		},
		resolvers: []merge.Resolver{keepOurs("a", "link")},
		resolved:  2,
		files:     map[string]string{"a": "executable " + ourLine, "link": "link here"},
	},
	"pinned paths stay ours, in conflict or not": {
		history:  history{base: write("plan", "base"), ours: bothEdit.ours, theirs: write("a", theirLine, "plan", "theirs", "new", "new", "work", "work")},
		pinned:   []string{"a", "plan", "new"},
		resolved: 1,
		files:    map[string]string{"a": ourLine, "plan": "base", "new": "", "work": "work"},
	},
}

func TestConflicts(t *testing.T) { runCases(t, conflictCases) }

func TestResolvers(t *testing.T) { runCases(t, resolverCases) }

func TestOddNames(t *testing.T) {
	names := []string{"-dash", "1", "CONFLICT (contents)", "naïve 名"}
	if runtime.GOOS != "windows" {
		names = append(names, "quote\"\\*", "tab\tand\nline")
	}
	var ours, theirs []string
	var want []conflict
	for _, name := range names {
		ours = append(ours, name, "ours")
		theirs = append(theirs, name, "theirs")
		want = append(want, conflict{merge.AddAdd, name, "", "ours", "theirs"})
	}
	sides := history{ours: write(ours...), theirs: write(theirs...)}
	last := names[len(names)-1]
	runCases(t, map[string]mergeCase{
		"in conflict": {history: sides, conflicts: want},
		"resolved":    {history: sides, resolvers: []merge.Resolver{concatenate}, resolved: len(names), files: map[string]string{last: "ourstheirs"}},
	})
}

// runCases merges each case in both stores. The scratch store goes first, and must leave the repository as it was.
func runCases(t *testing.T, cases map[string]mergeCase) {
	for name, want := range cases {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			f := want.make(t)
			before := f.dir.Git("count-objects")
			want.check(t, f, merge.Scratch)
			if after := f.dir.Git("count-objects"); after != before {
				t.Errorf("a scratch merge took the repository from %s to %s", before, after)
			}
			tree := want.check(t, f, merge.Repository)
			f.dir.Git("rev-list", "--objects", string(tree)) // fails if the repository lacks any of it
		})
	}
}

func (want mergeCase) check(t *testing.T, f fixture, store merge.Store) gitops.OID {
	t.Helper()
	result, err := merge.Merge(f.repo, merge.Request{Ours: f.ours, Theirs: f.theirs, Store: store, Resolvers: want.resolvers, Pinned: want.pinned})
	if err != nil {
		t.Fatal(err)
	}
	var got []conflict
	for _, c := range result.Conflicts {
		unmerged := strings.NewReplacer("~"+string(f.ours), "", "~"+string(f.theirs), "").Replace(strings.Join(merge.Unmerged(c), "|"))
		got = append(got, conflict{c.Kind, unmerged, f.show(t, c.Base.Blob), f.show(t, c.Ours.Blob), f.show(t, c.Theirs.Blob)})
	}
	if !slices.Equal(got, want.conflicts) || len(result.Resolved) != want.resolved {
		t.Errorf("store %d: got %q and %d resolved, want %q and %d", store, got, len(result.Resolved), want.conflicts, want.resolved)
	}
	for path, content := range want.files {
		blob, err := f.repo.FilesAt(result.Tree).Blob(path)
		if got := f.show(t, blob); err != nil || got != content {
			t.Errorf("store %d: %s holds %q (%v), want %q", store, path, got, err, content)
		}
	}
	return result.Tree
}

func TestAResolversErrorNamesThePath(t *testing.T) {
	f := bothEdit.make(t)
	failure := errors.New("no parser")
	fails := func(merge.Sides, merge.Conflict) ([]gitops.File, error) { return nil, failure }
	_, err := merge.Merge(f.repo, merge.Request{Ours: f.ours, Theirs: f.theirs, Resolvers: []merge.Resolver{fails}})
	if !errors.Is(err, failure) || !strings.Contains(err.Error(), "conflict in a:") {
		t.Errorf("got %v", err)
	}
}

func TestABatchIsOneProcess(t *testing.T) {
	f := bothEdit.make(t)
	trace := filepath.Join(t.TempDir(), "trace")
	repo, err := gitops.Open(t.Context(), gitops.OpenOptions{Dir: f.dir.Dir, Env: append(gittest.Env(), "GIT_TRACE="+trace)})
	if err != nil {
		t.Fatal(err)
	}
	defer repo.Close()
	requests := slices.Repeat([]merge.Request{{Ours: f.ours, Theirs: f.theirs}, {Ours: f.ours, Theirs: f.ours}}, 5)
	results, errs := merge.Batch(repo, requests)
	for i, result := range results {
		if errs[i] != nil || result.Clean() != (i%2 == 1) {
			t.Errorf("merge %d: %+v, %v", i, result, errs[i])
		}
	}
	log, err := os.ReadFile(trace)
	if runs := strings.Count(string(log), "git merge-tree"); err != nil || runs != 1 {
		t.Errorf("git merge-tree ran %d times (%v)", runs, err)
	}
}

func TestUnrelatedHistoriesFailAlone(t *testing.T) {
	f := bothEdit.make(t)
	unrelated := gitops.OID(f.dir.Git("commit-tree", "-m", "root", "theirs^{tree}"))
	results, errs := merge.Batch(f.repo, []merge.Request{
		{Ours: f.ours, Theirs: f.theirs}, {Ours: f.ours, Theirs: unrelated}, {Ours: f.ours, Theirs: f.ours},
	})
	if errs[1] == nil || !strings.Contains(errs[1].Error(), "unrelated histories") {
		t.Errorf("the unrelated merge gave %v", errs[1])
	}
	if err := errors.Join(errs[0], errs[2]); err != nil || results[0].Clean() || results[2].Tree == "" {
		t.Errorf("the others gave %+v, %v", results, err)
	}
}

func TestJoinMakesACommitOnlyIfItMust(t *testing.T) {
	f := bothEdit.make(t)
	fork := gitops.OID(f.dir.Git("rev-parse", "main^"))
	for _, req := range []merge.Request{{Ours: f.ours, Theirs: fork}, {Ours: fork, Theirs: f.ours}} {
		if got, err := merge.Join(f.repo, req, "join"); err != nil || got != f.ours {
			t.Errorf("%+v gave %s, %v", req, got, err)
		}
	}
	req := merge.Request{Ours: f.ours, Theirs: f.theirs}
	_, err := merge.Join(f.repo, req, "join")
	if conflict, ok := errors.AsType[*merge.ConflictError](err); !ok || !slices.Equal(conflict.Paths(), []string{"a"}) {
		t.Errorf("a conflict gave %v", err)
	}
	req.Resolvers = []merge.Resolver{keepOurs("a")}
	joined, err := merge.Join(f.repo, req, "join")
	if err != nil {
		t.Fatal(err)
	}
	if got, want := f.dir.Git("log", "-1", "--format=%s %P", string(joined)), "join "+string(f.ours)+" "+string(f.theirs); got != want {
		t.Errorf("the commit is %q, want %q", got, want)
	}
}
