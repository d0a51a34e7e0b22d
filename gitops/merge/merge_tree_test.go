package merge

import (
	"testing"

	"gitgm/gitops/internal/git"
)

func FuzzMergeTree(f *testing.F) {
	f.Add("0\x00a1\x00100644 b2 1\ta\x00\x001\x00a\x00CONFLICT (contents)\x00CONFLICT (add/add)\x00\x00")
	f.Add("0\x00a1\x00\x00\x00")
	f.Fuzz(func(t *testing.T, out string) {
		fields := git.Records([]byte(out), "\x00")
		reader := fieldReader(fields)
		result := parseResult(&reader)
		if len(fields) > 1 && string(result.Tree) != fields[1] {
			t.Errorf("the merged tree is %q", result.Tree)
		}
		if len(fields) > 0 && result.Clean() != (fields[0] == "1") {
			t.Errorf("git's status is %q, and the conflicts are %v", fields[0], result.Conflicts)
		}
	})
}
