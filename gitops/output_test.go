package gitops

import (
	"slices"
	"strings"
	"testing"

	"gitgm/gitops/internal/git"
)

// FuzzGitOutput reads one text as a diff and as a tree.
func FuzzGitOutput(f *testing.F) {
	f.Add(":100644 100755 a1 b2 M\x00a\x00")
	f.Add("100644 a\x0012")
	f.Fuzz(func(t *testing.T, out string) {
		fields := git.Records([]byte(out), "\x00")
		if changes, rest := parseRawDiff(fields); 2*len(changes)+len(rest) > len(fields) {
			t.Errorf("%d fields gave %d changes", len(fields), len(changes))
		}
		entries, _ := parseTree("a1b2", []byte(out))
		for _, entry := range entries {
			if !strings.Contains(out, " "+entry.Name+"\x00") {
				t.Errorf("the tree has no entry %q", entry.Name)
			}
		}
	})
}

func FuzzStatus(f *testing.F) {
	f.Add("1 .M N... 100644 100644 100644 a1 a1 a b\x00? c/\x00u UU N... 100644 100644 100644 100644 a1 b2 c3 d\x00")
	f.Fuzz(func(t *testing.T, out string) {
		paths := UncommittedPaths(parseStatus([]byte(out)).Uncommitted)
		if !slices.IsSorted(paths) || len(slices.Compact(slices.Clone(paths))) != len(paths) {
			t.Errorf("the status has the paths %q", paths)
		}
	})
}

func FuzzAttributes(f *testing.F) {
	f.Add("\ufeff*.go linguist-generated\n[attr]x -y\n\"a b\" z=1\nd/** !x\n", "d/a.go")
	f.Add("d/ linguist-generated\n\"\"\n", "d/a.go")
	f.Fuzz(func(t *testing.T, content, path string) {
		attributes := Attributes{read: func(string) ([]byte, error) { return []byte(content), nil }}
		if set, _ := attributes.IsSet(path, "linguist-generated"); set && !strings.Contains(content, "linguist-generated") {
			t.Error("an attribute that no line names is set")
		}
	})
}
