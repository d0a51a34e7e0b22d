package merge_test

import (
	"strings"
	"testing"

	"gitgm/gitops"
	"gitgm/gitops/gittest"
	"gitgm/gitops/merge"
)

func TestRemainder(t *testing.T) {
	const middle = "1\n2\n3\n4\n"
	cases := map[string]struct {
		base, ours, theirs string
		want               []string // nil for none
	}{
		"clean": {"a\n" + middle, "b\n" + middle + "x\n}\n", "a\n" + middle + "y\n}\n",
			[]string{"b\n" + middle, "b\n" + middle + "x\n}\n", "b\n" + middle + "y\n}\n"}},
		"no-last-newline":  {"a", "a\nx", "a\ny\n", []string{"a", "a\nx", "a\ny\n"}},
		"heading-outside":  {"=======\n", "=======\nx\n", "=======\ny\n", []string{"=======\n", "=======\nx\n", "=======\ny\n"}},
		"heading-inside":   {"a\n", "a\nx\n=======\n", "a\ny\n", nil},
		"markers-as-text":  {"<<<<<<< a\n", "<<<<<<< a\nx\n", "<<<<<<< a\ny\n", nil},
		"too-large":        {"a\n", "a\n" + strings.Repeat("x\n", 100), "a\ny\n", nil},
		"marked-by-a-side": {"a\n", "a\nx\n", "a\ny\n", nil},
	}
	repo := gittest.New(t)
	var commits []gitops.OID
	for i, branch := range []string{"base", "ours", "theirs"} {
		if i > 0 {
			repo.Git("checkout", "-qb", branch, string(commits[0]))
		}
		if branch == "ours" {
			repo.Write(".gitattributes", "marked-by-a-side -merge\n")
		}
		for name, c := range cases {
			repo.Write(name, []string{c.base, c.ours, c.theirs}[i])
		}
		repo.Commit(branch)
		commits = append(commits, gitops.OID(strings.TrimSpace(repo.Git("rev-parse", "HEAD"))))
	}
	check := func(sides merge.Sides, conflict merge.Conflict) ([]gitops.File, error) {
		want := cases[conflict.Path].want
		for range 2 {
			left, err := sides.Remainder(conflict, 100)
			if err != nil {
				return nil, err
			}
			if (left == nil) != (want == nil) || left != nil && [3]string{left.Base, left.Ours, left.Theirs} != [3]string(want) {
				t.Errorf("%s: got %+v, want %q", conflict.Path, left, want)
			}
			conflict.Ours, conflict.Theirs = conflict.Theirs, conflict.Ours
			if want != nil {
				want = []string{want[0], want[2], want[1]}
			}
		}
		return nil, nil
	}
	result, err := merge.Merge(repo.Open(), merge.Request{Ours: commits[1], Theirs: commits[2], Resolvers: []merge.Resolver{check}})
	if err != nil || len(result.Conflicts) != len(cases) {
		t.Fatalf("%d conflicts, %v", len(result.Conflicts), err)
	}
}
