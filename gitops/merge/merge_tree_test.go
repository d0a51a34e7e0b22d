package merge

import (
	"testing"

	"gitgm/gitops/internal/git"
)

func FuzzMergeTree(f *testing.F) {
	f.Add("0\x00a1\x00100644 b2 1\ta\x00\x001\x00a\x00CONFLICT (contents)\x00CONFLICT (add/add)\x00\x00")
	f.Fuzz(func(t *testing.T, out string) {
		fields := git.Records([]byte(out), "\x00")
		reader := fieldReader(fields)
		if merged := parseMergedTree(&reader); len(fields) > 1 && string(merged.Tree) != fields[1] {
			t.Errorf("the merged tree is %q", merged.Tree)
		}
	})
}
