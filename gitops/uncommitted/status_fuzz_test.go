package uncommitted

import (
	"slices"
	"testing"

	"gitgm/gitops"
	"gitgm/gitops/internal/git"
)

func FuzzStatus(f *testing.F) {
	f.Add("1 .M N... 100644 100644 100644 a1 a1 a b\x00? c/\x00u UU N... 100644 100644 100644 100644 a1 b2 c3 d\x00")
	f.Fuzz(func(t *testing.T, out string) {
		paths := gitops.UncommittedPaths(parseStatus(git.Records([]byte(out), "\x00")))
		if !slices.IsSorted(paths) || len(slices.Compact(slices.Clone(paths))) != len(paths) {
			t.Errorf("the status has the paths %q", paths)
		}
	})
}
